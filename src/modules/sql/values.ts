// SQLite's values: read from JSON with nothing rounded, and converted as SQLite converts them.
import { invalid } from "../../core/errors.ts";
import { isRecord } from "../../core/json.ts";

export type SqlValue = null | bigint | number | string | Uint8Array;

/** `label` names the parameter in an error. */
export function fromJson(value: unknown, label: string): SqlValue {
  const cannot = (reason: string, hint?: string) => invalid(`Cannot bind parameter ${label}: ${reason}`, hint);
  if (value === null || typeof value === "string") return value;
  if (typeof value === "boolean") return value ? 1n : 0n;
  if (typeof value === "number") {
    if (Number.isSafeInteger(value)) return BigInt(value);
    if (!Number.isInteger(value) || Math.abs(value) > 2 ** 63) return value;
    throw cannot("a JSON number this large may have lost digits", 'Send {"$int":"digits"}, or {"$real":"digits"}');
  }
  const entries = isRecord(value) ? Object.entries(value) : [];
  const [tag, text] = entries.length === 1 && typeof entries[0][1] === "string" ? entries[0] as string[] : [];
  if (tag === "$int") {
    if (/^[-+]?\d{1,30}$/.test(text) && BigInt.asIntN(64, BigInt(text)) === BigInt(text)) return BigInt(text);
    throw cannot("$int takes a whole number that fits in 64 bits");
  }
  if (tag === "$real") {
    if (text.trim() && !Number.isNaN(Number(text))) return Number(text);
    throw cannot("$real takes a number, Infinity or -Infinity");
  }
  if (tag === "$base64") {
    try {
      return Uint8Array.fromBase64(text);
    } catch {
      throw cannot("$base64 holds text that is not base64");
    }
  }
  throw cannot(
    'it must be text, a number, a boolean, null, or one of {"$int"}, {"$real"} and {"$base64"} with text inside',
    "For a list, pass its JSON as text and write: IN (SELECT value FROM json_each(?))",
  );
}

const NUMERIC = /^[ \t-\r]*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?[ \t-\r]*$/i;

/** As in SQLite's own math functions, what is no number gives NULL, which is what NaN becomes. */
export function toNumber(value: SqlValue): number {
  if (typeof value === "string") return NUMERIC.test(value) ? Number(value) : NaN;
  return typeof value === "number" || typeof value === "bigint" ? Number(value) : NaN;
}

export const orNull = (x: number) => Number.isNaN(x) ? null : x;

/** A REAL keeps its point, so that it reads back as one. */
export function numberText(value: number | bigint): string {
  const text = String(value);
  return typeof value === "number" && /^-?\d+$/.test(text) ? `${text}.0` : text;
}
