// Numbers as people write them.
import type { Decimal } from "../table.ts";

/** Whole, and short enough to be exact. Nearly every number in a file is this or the next. */
export const PLAIN_INTEGER = /^-?(?:0|[1-9]\d{0,14})$/;
/** A fraction that no thousands point could explain. */
export const PLAIN_FRACTION = /^-?(?:0|[1-9]\d{0,7})\.(?:\d\d?|\d{4,7})$/;

const SPELLINGS: Record<Decimal, RegExp> = {
  // The last form of the whole part is India's: 12,34,567.
  ".": /^(0|[1-9]\d*|[1-9]\d{0,2}([, '’])\d{3}(?:\2\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})?(?:\.(\d+))?(e[-+]?\d{1,3})?$/i,
  ",": /^(0|[1-9]\d*|[1-9]\d{0,2}([. '’])\d{3}(?:\2\d{3})*)?(?:,(\d+))?(e[-+]?\d{1,3})?$/i,
};
/** Phone numbers, network addresses, and part numbers such as 2310009E13. */
const CODE = /^\+[\d ]{7,}$|^(?:(?:1?\d?\d|2[0-5]\d)\.){3}\d{1,3}$|^\d{2,}e\d+$/i;
const INFINITY = /^(?:inf|infinity|9e999)$/i;

/** `text` as `-1234.50` or `1e-7`, if it is a number with this decimal mark and SQLite can hold it without loss. */
export function canonicalNumber(text: string, decimal: Decimal): string | undefined {
  if (text.length > 64) return undefined;
  if (/[^ -~]/.test(text)) text = text.replace(/[\u00a0\u2009\u202f\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC"));
  text = text.trim();
  if (CODE.test(text)) return undefined;
  const negative = /^[-−–](.*)$|^\((.*)\)$|^(.*)-$/.exec(text);
  const size = negative ? negative[1] ?? negative[2] ?? negative[3] : text.replace(/^\+/, "");
  const sign = negative ? "-" : "";
  if (INFINITY.test(size)) return `${sign}Infinity`;
  const [, whole, , fraction, exponent = ""] = SPELLINGS[decimal].exec(size) ?? [];
  if (whole === undefined && (fraction === undefined || decimal === ",")) return undefined;
  const canonical = sign + (whole?.replace(/\D/g, "") ?? "0") + (fraction ? `.${fraction}` : "") + exponent;
  return isLossless(canonical) ? canonical : undefined;
}

export function isWhole(canonical: string): boolean {
  return /^-?\d+$/.test(canonical);
}

function isLossless(canonical: string): boolean {
  if (isWhole(canonical)) return canonical.length < 19 || BigInt.asIntN(64, BigInt(canonical)) === BigInt(canonical);
  const digits = significant(canonical), value = Number(canonical);
  if (!digits || !Number.isFinite(value)) return !digits;
  return digits === significant(String(value)) || digits === significant(value.toPrecision(digits.length));
}

function significant(number: string): string {
  return number.replace(/e.*|\D/gi, "").replace(/^0+|0+$/g, "");
}

export function valueOf(canonical: string): number | bigint {
  const value = Number(canonical);
  return Number.isSafeInteger(value) || !isWhole(canonical) ? value : BigInt(canonical);
}

/** A spelling that is a number among other numbers, and something else alone: `555 123 456`, `(1)`, `Inf`. */
export function isDoubtful(text: string): boolean {
  return /^\d+( \d{3})+$|^\(\d+\)$|^\d+-$|inf/i.test(text);
}
