// Trino sends rows as JSON, and takes parameters as literals.
import { Decimal, type Value } from "../../engine.ts";
import type { Bound } from "../server/session.ts";
import { fitsIn, type Param } from "../server/values.ts";

/** JSON with the digits of every integer that a float would round. */
const exactJson = JSON as unknown as {
  parse(text: string, revive: (key: string, value: unknown, context: { source: string }) => unknown): unknown;
  rawJSON(text: string): unknown;
};

export function parseExactly(text: string): unknown {
  // A reviver makes parsing many times slower, and few pages need one.
  if (!/[[,:]-?\d{16,}[,\]}]/.test(text)) return JSON.parse(text);
  return exactJson.parse(
    text,
    (_, value, { source }) =>
      typeof value === "number" && !Number.isSafeInteger(value) ? exactJson.rawJSON(source) : value,
  );
}

const textOf = (json: unknown) => typeof json === "string" ? json : JSON.stringify(json);

/** Trino ends a moment with its zone: UTC, Europe/Paris or +05:30. */
function withOffset(json: unknown): string {
  const [day, time, zone] = textOf(json).split(" ");
  return `${day} ${time}${Temporal.PlainDateTime.from(`${day}T${time.slice(0, 8)}`).toZonedDateTime(zone).offset}`;
}

function readerOf(type: string, fullOffsets?: boolean): (json: unknown) => Value {
  if (/^(tinyint|smallint|integer|bigint)$/.test(type)) return (json) => BigInt(textOf(json));
  if (type === "real" || type === "double") return (json) => Number(textOf(json));
  if (type.startsWith("decimal")) return (json) => new Decimal(textOf(json));
  if (fullOffsets && /^timestamp.* with time zone$/.test(type)) return withOffset;
  if (type === "varbinary") return (json) => Uint8Array.fromBase64(textOf(json));
  return type === "boolean" ? Boolean : textOf;
}

export function rowReader(types: string[], fullOffsets?: boolean): (row: unknown[]) => Value[] {
  const readers = types.map((type) => readerOf(type, fullOffsets));
  return (row) => row.map((json, at) => json === null ? null : readers[at](json));
}

/** The server binds the values, so none is ever part of the caller's statement. */
export function withParams({ text, params }: Bound): string {
  return params.length ? `EXECUTE IMMEDIATE ${literal(text)} USING ${params.map(literal).join(", ")}` : text;
}

function literal(param: Param): string {
  if (typeof param === "string") return `'${param.replaceAll("'", "''")}'`;
  if (typeof param === "number") return `DOUBLE '${param}'`;
  if (typeof param === "bigint" && !fitsIn(64, param)) return `DECIMAL '${param}'`;
  if (param instanceof Decimal) return `DECIMAL '${param.digits}'`;
  return param instanceof Uint8Array ? `X'${param.toHex()}'` : String(param);
}
