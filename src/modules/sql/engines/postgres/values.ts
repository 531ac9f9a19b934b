// Rows arrive as the server's own text, and only numbers, booleans and bytes are read out of it.
import { Decimal, type Value } from "../../engine.ts";
import type { Bound } from "../server/session.ts";
import { fill } from "../server/statements.ts";
import { fitsIn, type Param, readDecimal } from "../server/values.ts";

const OID = {
  unknown: 0,
  bool: 16,
  bytea: 17,
  int8: 20,
  int2: 21,
  int4: 23,
  oid: 26,
  float4: 700,
  float8: 701,
  timestamptz: 1184,
  timetz: 1266,
  numeric: 1700,
};
const READERS: Record<number, (text: string) => Value> = {
  [OID.bool]: (text) => text === "t",
  [OID.bytea]: (text) => text.startsWith("\\x") ? Uint8Array.fromHex(text.slice(2)) : text,
  [OID.int8]: BigInt,
  [OID.int2]: BigInt,
  [OID.int4]: BigInt,
  [OID.oid]: BigInt,
  [OID.float4]: Number,
  [OID.float8]: Number,
  [OID.numeric]: readDecimal,
};

const withMinutes = (text: string) => text.replace(/[-+]\d\d$/, "$&:00");
const FULL_OFFSETS: typeof READERS = { ...READERS, [OID.timestamptz]: withMinutes, [OID.timetz]: withMinutes };

export function rowReader(types: number[], fullOffsets?: boolean): (texts: (string | null)[]) => Value[] {
  const readers = types.map((type) => (fullOffsets ? FULL_OFFSETS : READERS)[type] ?? String);
  return (texts) => texts.map((text, at) => text === null ? null : readers[at](text));
}

/** Numbers the placeholders afresh, since the server refuses a statement that skips one of the call's. */
export function withParams(statement: Bound): { text: string; types: number[]; values: (string | null)[] } {
  const params: Param[] = [], numbers = new Map<number, number>();
  const text = fill(statement, (placeholder) => {
    const at = Number(placeholder.slice(1)) - 1;
    if (!numbers.has(at)) numbers.set(at, params.push(statement.params[at]));
    return `$${numbers.get(at)}`;
  });
  return { text, types: params.map(typeOf), values: params.map(textOf) };
}

/** The type that the value would have as a literal. Text takes whichever its place needs. */
function typeOf(param: Param): number {
  if (typeof param === "bigint") return fitsIn(32, param) ? OID.int4 : fitsIn(64, param) ? OID.int8 : OID.numeric;
  if (typeof param === "boolean") return OID.bool;
  if (typeof param === "number") return OID.float8;
  return param instanceof Decimal ? OID.numeric : param instanceof Uint8Array ? OID.bytea : OID.unknown;
}

function textOf(param: Param): string | null {
  if (param === null) return null;
  if (param instanceof Decimal) return param.digits;
  if (param instanceof Uint8Array) return `\\x${param.toHex()}`;
  if (!Array.isArray(param)) return String(param);
  const item = (one: Param) =>
    one === null ? "NULL" : Array.isArray(one) ? textOf(one) : `"${textOf(one)!.replace(/["\\]/g, "\\$&")}"`;
  return `{${param.map(item).join(",")}}`;
}
