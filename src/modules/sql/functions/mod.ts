// Functions that models expect of SQLite, and that Deno's build leaves out.
import type { DatabaseSync } from "node:sqlite";
import { guarded } from "../engines/sqlite/faults.ts";
import { addStatistics } from "./statistics.ts";
import { numberText, orNull, type SqlValue, toNumber } from "../values.ts";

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

export function addFunctions(db: DatabaseSync): void {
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
  addRegexp(db);
  addStatistics(db);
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

function toText(value: NonNullable<SqlValue>): string {
  if (typeof value === "string") return value;
  return value instanceof Uint8Array ? new TextDecoder().decode(value) : numberText(value);
}

function addRegexp(db: DatabaseSync): void {
  let last: { source: string; pattern: RegExp } | undefined;
  db.function("regexp", OPTIONS, (source, text) =>
    guarded(() => {
      if (source === null || text === null) return null;
      if (last?.source !== String(source)) last = { source: String(source), pattern: compile(String(source)) };
      return last.pattern.test(toText(text)) ? 1n : 0n;
    }));
}

/** Takes a leading `(?i)`, and the needless escapes such as `\-` that Unicode mode refuses. */
function compile(source: string): RegExp {
  const [, flags = "", body] = /^(?:\(\?([ims]+)\))?(.*)$/s.exec(source)!;
  if (/\[:\w+:\]/.test(body)) throw new Error("REGEXP has no POSIX classes such as [:alpha:]; write \\p{L} or \\d");
  const escape = (whole: string, char: string) =>
    /[^\p{ASCII}]|[a-z0-9]/iu.test(char) ? whole : `\\x${char.charCodeAt(0).toString(16).padStart(2, "0")}`;
  return new RegExp(body.replace(/\\(.)/gs, escape), flags + "u");
}
