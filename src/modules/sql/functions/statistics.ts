import type { DatabaseSync } from "node:sqlite";
import { ToolError } from "../../../core/errors.ts";
import { guarded } from "../engines/sqlite/faults.ts";
import { percentile, type Statistic, variance } from "./sliding.ts";
import { orNull, type SqlValue, toNumber } from "../values.ts";

/** These values lie outside SQLite's heap, and so outside its limit. */
const MAX_HELD = 12_000_000;

export function addStatistics(db: DatabaseSync, most = MAX_HELD): void {
  // Shared, since one query may work out many statistics at once.
  const held = { count: 0, most };
  addStatistic(db, held, "median", (values) => percentile(values, 0.5));
  addStatistic(db, held, "percentile", percentile, 100);
  addStatistic(db, held, "percentile_cont", percentile, 1);
  addStatistic(db, held, "percentile_disc", (values, fraction) => percentile(values, fraction, Math.floor), 1);
  for (const name of ["stddev", "stdev", "stddev_samp"]) {
    addStatistic(db, held, name, (values) => root(variance(values, 1)));
  }
  addStatistic(db, held, "stddev_pop", (values) => root(variance(values, 0)));
  for (const name of ["variance", "var_samp"]) addStatistic(db, held, name, (values) => variance(values, 1));
  addStatistic(db, held, "var_pop", (values) => variance(values, 0));
}

const root = (statistic: Statistic): Statistic => (gone) => Math.sqrt(statistic(gone));

interface Sample {
  values: number[];
  /** How many have left the window. */
  gone: number;
  fraction?: number;
  statistic?: Statistic;
  /** How many it has added to the count of held values. */
  counted: number;
  /** A step cannot fail a statement, so its error waits for the result. */
  fault?: Error;
}

/** Also a window function. With `scale` it takes a second argument, from 0 to that. */
function addStatistic(
  db: DatabaseSync,
  held: { count: number; most: number },
  name: string,
  follow: (values: number[], fraction: number) => Statistic,
  scale?: number,
): void {
  const add = (sample: Sample, value: SqlValue) => {
    if (value === null || sample.fault) return sample;
    const number = toNumber(value);
    if (!Number.isFinite(number)) {
      sample.fault = new Error(`${name}() met a value that is not a number, or is infinite`);
    }
    sample.values.push(number);
    sample.counted++;
    if (++held.count > held.most) {
      const message = `Statistics such as ${name}() hold at most ${held.most} values at once`;
      sample.fault = new ToolError("too_large", message, { hint: "Ask for one at a time, or use fewer rows" });
    }
    return sample;
  };
  const addAt = (sample: Sample, value: SqlValue, at: SqlValue) => {
    const fraction = toNumber(at) / scale!;
    sample.fraction ??= fraction;
    if (!(fraction >= 0 && fraction <= 1 && fraction === sample.fraction)) {
      sample.fault ??= new Error(`${name}() takes a position from 0 to ${scale}, the same for every row`);
    }
    return add(sample, value);
  };
  const remove = (sample: Sample, value: SqlValue) => {
    if (value !== null) sample.gone++;
    return sample;
  };
  // SQLite learns the number of arguments from these functions' lengths.
  db.aggregate(name, {
    deterministic: true,
    useBigIntArguments: true,
    start: () => ({ values: [], gone: 0, counted: 0 }),
    step: scale ? addAt : add,
    inverse: scale ? (sample: Sample, value: SqlValue, _at: SqlValue) => remove(sample, value) : remove,
    result: (sample: Sample) =>
      guarded(() => {
        const { values, gone, fraction = 0, fault } = sample;
        held.count -= sample.counted;
        sample.counted = 0;
        if (fault) throw fault;
        return gone === values.length ? null : orNull((sample.statistic ??= follow(values, fraction))(gone));
      }),
  } as never);
}
