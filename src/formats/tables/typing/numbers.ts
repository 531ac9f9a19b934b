// Numbers as people write them.
import type { Decimal } from "../table.ts";

const SPELLINGS: Record<Decimal, RegExp> = {
  // The last form of the whole part is India's: 12,34,567.
  ".": /^(0|[1-9]\d*|[1-9]\d{0,2}([, '’])\d{3}(?:\2\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})?(?:\.(\d+))?(e[-+]?\d{1,3})?$/i,
  ",": /^(0|[1-9]\d*|[1-9]\d{0,2}([. '’])\d{3}(?:\2\d{3})*)?(?:,(\d+))?(e[-+]?\d{1,3})?$/i,
};
/** Phone numbers, network addresses, and part numbers such as 2310009E13. */
const CODE = /^\+[\d ]{7,}$|^\d{1,3}(?:\.(?:1\d\d|2[0-4]\d|25[0-5])){3}$|^\d{2,}e\d+$/i;
const INFINITY = /^(?:inf|infinity|9e999)$/i;

const [MINUS, POINT, ZERO] = [..."-.0"].map((character) => character.charCodeAt(0));
const POWERS_OF_TEN = Array.from({ length: 15 }, (_, power) => Number(`1e${power}`));

/**
 * The value of a number such as `-12` or `3.25`, or NaN for any that takes more thought. Nearly every number in a file
 * is plain, and this loop is several times faster than the patterns. Fifteen digits are exact, and so is the division.
 */
export function plainNumber(text: string): number {
  const { length } = text;
  const start = text.charCodeAt(0) === MINUS ? 1 : 0;
  if (length === start || length - start > 15) return NaN;
  let digits = 0, point = length;
  for (let at = start; at < length; at++) {
    const code = text.charCodeAt(at);
    if (code >= ZERO && code <= ZERO + 9) digits = digits * 10 + (code - ZERO);
    else if (code === POINT && point === length && at > start && at < length - 1) point = at;
    else return NaN;
  }
  const places = point === length ? 0 : length - point - 1;
  const startsWithZero = text.charCodeAt(start) === ZERO;
  // 007 is a code, and the point in 1.234 may mark thousands.
  if (startsWithZero ? point - start > 1 : places === 3 && point - start <= 3) return NaN;
  return (start ? -digits : digits) / POWERS_OF_TEN[places];
}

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
