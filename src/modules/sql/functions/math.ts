import type { DatabaseSync } from "node:sqlite";
import { orNull, type SqlValue, toNumber } from "../values.ts";

const OPTIONS = { deterministic: true, useBigIntArguments: true };

const positive = (log: (x: number) => number) => (x: number) => x > 0 ? log(x) : NaN;
const AS_IN_JAVASCRIPT = "sqrt exp sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh".split(" ");
const OF_ONE: Record<string, (x: number) => number> = {
  ...Object.fromEntries(AS_IN_JAVASCRIPT.map((name) => [name, Math[name as "sqrt"]])),
  ln: positive(Math.log),
  log: positive(Math.log10),
  log10: positive(Math.log10),
  log2: positive(Math.log2),
  degrees: (x) => x * (180 / Math.PI),
  radians: (x) => x * (Math.PI / 180),
};
const OF_TWO: Record<string, (x: number, y: number) => number> = {
  pow: power,
  power,
  atan2: Math.atan2,
  log: logarithm,
};
const ROUNDINGS = { floor: Math.floor, ceil: Math.ceil, ceiling: Math.ceil, trunc: Math.trunc };

export const MATH_FUNCTIONS = [...Object.keys({ ...OF_ONE, ...OF_TWO, ...ROUNDINGS }), "mod"];

export function addMath(db: DatabaseSync): void {
  for (const [name, apply] of Object.entries(OF_ONE)) db.function(name, OPTIONS, (x) => orNull(apply(toNumber(x))));
  for (const [name, apply] of Object.entries(OF_TWO)) {
    db.function(name, OPTIONS, (first, second) => {
      const x = toNumber(first), y = toNumber(second);
      return Number.isNaN(x) || Number.isNaN(y) ? null : orNull(apply(x, y));
    });
  }
  for (const [name, apply] of Object.entries(ROUNDINGS)) {
    db.function(name, OPTIONS, (x) => toInteger(x) ?? orNull(apply(toNumber(x))));
  }
  // A REAL, as SQLite's is, but worked out before a large integer is rounded.
  db.function("mod", OPTIONS, (x, y) => {
    if (typeof x === "bigint" && typeof y === "bigint") return y ? Number(x % y) : null;
    return orNull(toNumber(x) % toNumber(y));
  });
  db.function("pi", OPTIONS, () => Math.PI);
}

/** C gives 1 where JavaScript gives NaN. */
function power(x: number, y: number): number {
  return Math.abs(x) === 1 && !Number.isFinite(y) ? 1 : x ** y;
}

/** Exact for a whole power, where the quotient may fall just short and `floor` would lose one. */
function logarithm(base: number, x: number): number {
  if (base <= 0 || base === 1 || x <= 0) return NaN;
  const quotient = Math.log(x) / Math.log(base), whole = Math.round(quotient);
  return base ** whole === x ? whole : quotient;
}

/** An integer, or text that SQLite reads as one. */
function toInteger(value: SqlValue): bigint | undefined {
  if (typeof value === "bigint") return value;
  if (typeof value !== "string" || Number.isNaN(toNumber(value)) || /[.e]/i.test(value)) return undefined;
  const integer = BigInt(value);
  return BigInt.asIntN(64, integer) === integer ? integer : undefined;
}
