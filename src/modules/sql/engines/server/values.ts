// Values on their way to a server and back, with no digit lost.
import { invalid } from "../../../../core/errors.ts";
import { isRecord } from "../../../../core/json.ts";
import { Decimal, type Value } from "../../engine.ts";
import { fromJson } from "../../values.ts";

export type Param = Value | Param[];

const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)$/;

/** PostgreSQL's numeric also has NaN and infinities. */
export function readDecimal(text: string): Decimal | number {
  return DECIMAL.test(text) ? new Decimal(text) : Number(text);
}

/** The shortest number that is the same 32-bit float: 0.1, and not 0.10000000149011612. */
export function shortestFloat(float: number): number {
  for (let digits = 6; digits < 10; digits++) {
    const short = Number(float.toPrecision(digits));
    if (Math.fround(short) === Math.fround(float)) return short;
  }
  return float;
}

/** A JSON fraction binds as the decimal that was written, as it would in the SQL itself. Only `$real` is a float. */
export function readParam(json: unknown, label: string): Param {
  if (typeof json === "boolean") return json;
  if (Array.isArray(json)) return json.map((item) => readParam(item, label));
  if (typeof json === "number" && !Number.isInteger(json) && DECIMAL.test(`${json}`)) return new Decimal(`${json}`);
  if (!isRecord(json)) return fromJson(json, label);
  const [tag, text] = Object.keys(json).length === 1 ? Object.entries(json)[0] : [];
  if (tag === "$real" && text === "NaN") return NaN;
  if (tag === "$real" || tag === "$base64") return fromJson(json, label);
  if (tag === "$int" && typeof text === "string" && /^[-+]?\d{1,100}$/.test(text)) return BigInt(text);
  if (tag === "$decimal" && typeof text === "string" && DECIMAL.test(text)) return new Decimal(text);
  throw invalid(
    `Cannot bind parameter ${label}: an object must be {"$int"}, {"$decimal"}, {"$real"} or {"$base64"}, with such text inside`,
    "Pass JSON as its text",
  );
}

export function fitsIn(bits: number, integer: bigint): boolean {
  return BigInt.asIntN(bits, integer) === integer;
}
