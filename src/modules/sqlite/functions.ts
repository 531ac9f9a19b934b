// Functions that models expect of SQLite, and that Deno's build leaves out.
import type { DatabaseSync } from "node:sqlite";
import { guarded } from "./faults.ts";
import { addStatistics } from "./statistics.ts";
import { orNull, toNumber } from "./values.ts";

const OPTIONS = { deterministic: true, useBigIntArguments: true };

const positive = (log: (x: number) => number) => (x: number) => x > 0 ? log(x) : NaN;
const AS_IN_JAVASCRIPT = "sqrt exp sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh".split(" ");
const OF_ONE: Record<string, (x: number) => number> = {
  ...Object.fromEntries(AS_IN_JAVASCRIPT.map((name) => [name, Math[name as "sqrt"]])),
  ln: positive(Math.log),
  log: positive(Math.log10),
  log10: positive(Math.log10),
  log2: positive(Math.log2),
  degrees: (x) => x * 180 / Math.PI,
  radians: (x) => x * Math.PI / 180,
};
const OF_TWO: Record<string, (x: number, y: number) => number> = {
  pow: Math.pow,
  power: Math.pow,
  atan2: Math.atan2,
  log: (base, x) => base > 0 && base !== 1 && x > 0 ? Math.log10(x) / Math.log10(base) : NaN,
};
const ROUNDINGS = { floor: Math.floor, ceil: Math.ceil, ceiling: Math.ceil, trunc: Math.trunc };

export function addFunctions(db: DatabaseSync): void {
  for (const [name, apply] of Object.entries(OF_ONE)) db.function(name, OPTIONS, (x) => orNull(apply(toNumber(x))));
  for (const [name, apply] of Object.entries(OF_TWO)) {
    db.function(name, OPTIONS, (x, y) => x === null || y === null ? null : orNull(apply(toNumber(x), toNumber(y))));
  }
  for (const [name, apply] of Object.entries(ROUNDINGS)) {
    db.function(name, OPTIONS, (x) => typeof x === "bigint" ? x : orNull(apply(toNumber(x))));
  }
  db.function("mod", OPTIONS, (x, y) => {
    if (typeof x === "bigint" && typeof y === "bigint") return y ? x % y : null;
    return orNull(toNumber(x) % toNumber(y));
  });
  db.function("pi", OPTIONS, () => Math.PI);
  addRegexp(db);
  addStatistics(db);
}

function addRegexp(db: DatabaseSync): void {
  let last: { source: string; pattern: RegExp } | undefined;
  db.function("regexp", OPTIONS, (source, text) =>
    guarded(() => {
      if (source === null || text === null) return null;
      if (last?.source !== String(source)) last = { source: String(source), pattern: compile(String(source)) };
      return last.pattern.test(text instanceof Uint8Array ? new TextDecoder().decode(text) : String(text)) ? 1n : 0n;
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
