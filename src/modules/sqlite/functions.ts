// Functions that models expect of SQLite, and that Deno's build leaves out.
import type { DatabaseSync } from "node:sqlite";
import { guarded } from "./faults.ts";
import type { SqlValue } from "./values.ts";

const OPTIONS = { deterministic: true, useBigIntArguments: true };
const NUMERIC = /^\s*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?\s*$/i;

const positive = (log: (x: number) => number) => (x: number) => x > 0 ? log(x) : NaN;
const OF_ONE: Record<string, (x: number) => number> = {
  ...Object.fromEntries(
    ([
      "sqrt",
      "exp",
      "sin",
      "cos",
      "tan",
      "asin",
      "acos",
      "atan",
      "sinh",
      "cosh",
      "tanh",
      "asinh",
      "acosh",
      "atanh",
    ] as const)
      .map((name) => [name, Math[name]]),
  ),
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

/** As in SQLite's own math functions, what is no number gives NULL, which is what NaN becomes. */
function toNumber(value: SqlValue): number {
  if (typeof value === "string") return NUMERIC.test(value) ? Number(value) : NaN;
  return typeof value === "number" || typeof value === "bigint" ? Number(value) : NaN;
}

const orNull = (x: number) => Number.isNaN(x) ? null : x;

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

  addStatistic(db, "median", (values) => percentile(values, 0.5));
  addStatistic(db, "percentile", percentile, 100);
  addStatistic(db, "percentile_cont", percentile, 1);
  for (const name of ["stddev", "stdev", "stddev_samp"]) addStatistic(db, name, (all) => Math.sqrt(variance(all, 1)));
  addStatistic(db, "stddev_pop", (values) => Math.sqrt(variance(values, 0)));
  for (const name of ["variance", "var_samp"]) addStatistic(db, name, (values) => variance(values, 1));
  addStatistic(db, "var_pop", (values) => variance(values, 0));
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

interface Sample {
  values: number[];
  /** How many have left the window. */
  gone: number;
  fraction: number;
  fault?: string;
}

/** Also a window function. With `scale` it takes a second argument, from 0 to that. */
function addStatistic(
  db: DatabaseSync,
  name: string,
  compute: (values: number[], fraction: number) => number,
  scale?: number,
): void {
  const add = (sample: Sample, value: SqlValue) => {
    if (value === null) return sample;
    if (Number.isNaN(toNumber(value))) sample.fault = `${name}() met a value that is not a number`;
    sample.values.push(toNumber(value));
    return sample;
  };
  const addAt = (sample: Sample, value: SqlValue, at: SqlValue) => {
    sample.fraction = toNumber(at) / scale!;
    if (!(sample.fraction >= 0 && sample.fraction <= 1)) {
      sample.fault = `${name}() takes a position from 0 to ${scale}`;
    }
    return add(sample, value);
  };
  const remove = (sample: Sample, value: SqlValue) => (sample.gone += value === null ? 0 : 1, sample);
  // SQLite learns the number of arguments from these functions' lengths.
  db.aggregate(name, {
    ...OPTIONS,
    start: () => ({ values: [], gone: 0, fraction: 0 }),
    step: scale ? addAt : add,
    inverse: scale ? (sample: Sample, value: SqlValue, _at: SqlValue) => remove(sample, value) : remove,
    result: ({ values, gone, fraction, fault }: Sample) =>
      guarded(() => {
        if (fault) throw new Error(fault);
        return orNull(compute(gone ? values.slice(gone) : values, fraction));
      }),
  } as never);
}

function percentile(values: number[], fraction: number): number {
  const sorted = Float64Array.from(values).sort();
  const at = fraction * (sorted.length - 1);
  const [low, high] = [sorted[Math.floor(at)], sorted[Math.ceil(at)]];
  return low === high ? low ?? NaN : low + (high - low) * (at - Math.floor(at));
}

/** Two passes, since a sum of squares loses everything when the values are large and close. */
function variance(values: number[], correction: number): number {
  if (values.length <= correction) return NaN;
  const mean = values.reduce((sum, value) => sum + (value - values[0]), 0) / values.length;
  return values.reduce((sum, value) => sum + (value - values[0] - mean) ** 2, 0) / (values.length - correction);
}
