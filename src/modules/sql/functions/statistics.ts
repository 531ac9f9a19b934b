import type { DatabaseSync } from "node:sqlite";
import { invalid, ToolError } from "../../../core/errors.ts";
import { guarded } from "../engines/sqlite/faults.ts";
import { orNull, type SqlValue, toNumber } from "../values.ts";
import { correlation, percentile, type Statistic, variance } from "./sliding.ts";

/** These values lie outside SQLite's heap, and so outside its limit. */
const MAX_HELD = 12_000_000;

interface Sample {
  values: number[];
  /** The second of each pair. */
  others: number[];
  /** How many have left the window. */
  gone: number;
  /** Of a percentile, from 0 to 1. */
  fraction: number;
  statistic?: Statistic;
  /** How many it has added to the count of held values. */
  counted: number;
  /** A step cannot fail a statement, so its error waits for the result. */
  fault?: Error;
}

interface Definition {
  follow(sample: Sample): Statistic;
  /** Its second argument: the other of a pair, or a position from 0 to this number. */
  second?: "pair" | number;
}

const between = ({ values, fraction }: Sample) => percentile(values, fraction);
const spread = (correction: number, finish = (variance: number) => variance): Definition => ({
  follow({ values }) {
    const statistic = variance(values, correction);
    return (gone) => finish(statistic(gone));
  },
});

const STATISTICS: Record<string, Definition> = {
  median: { follow: ({ values }) => percentile(values, 0.5) },
  percentile: { follow: between, second: 100 },
  percentile_cont: { follow: between, second: 1 },
  // As SQLite's own does, it takes the lower of the two values that `percentile` would lie between.
  percentile_disc: { follow: ({ values, fraction }) => percentile(values, fraction, Math.floor), second: 1 },
  stddev: spread(1, Math.sqrt),
  stdev: spread(1, Math.sqrt),
  stddev_samp: spread(1, Math.sqrt),
  stddev_pop: spread(0, Math.sqrt),
  variance: spread(1),
  var_samp: spread(1),
  var_pop: spread(0),
  corr: { follow: ({ values, others }) => correlation(values, others), second: "pair" },
};

/** Each is also a window function. */
export function addStatistics(db: DatabaseSync, most = MAX_HELD): void {
  // Shared, since one query may work out many statistics at once.
  let held = 0;
  for (const [name, { follow, second }] of Object.entries(STATISTICS)) {
    const hold = (sample: Sample, list: number[], value: SqlValue) => {
      const number = toNumber(value);
      if (!Number.isFinite(number)) {
        sample.fault = new Error(`${name}() met a value that is not a number, or is infinite`);
      }
      list.push(number);
      sample.counted++;
      if (++held <= most) return;
      const message = `Statistics such as ${name}() hold at most ${most} values at once`;
      sample.fault = new ToolError("too_large", message, { hint: "Ask for one at a time, or use fewer rows" });
    };
    const counts = (value: SqlValue, other?: SqlValue) => value !== null && (second !== "pair" || other !== null);
    const step = (sample: Sample, value: SqlValue, other: SqlValue) => {
      if (typeof second === "number") sample.fault ??= takePosition(sample, name, toNumber(other), second);
      if (sample.fault || !counts(value, other)) return sample;
      hold(sample, sample.values, value);
      if (second === "pair") hold(sample, sample.others, other);
      return sample;
    };
    const inverse = (sample: Sample, value: SqlValue, other: SqlValue) => {
      if (counts(value, other)) sample.gone++;
      return sample;
    };
    const result = (sample: Sample) => {
      const { values, gone, fault } = sample;
      held -= sample.counted;
      sample.counted = 0;
      if (fault) throw fault;
      return gone === values.length ? null : orNull((sample.statistic ??= follow(sample))(gone));
    };
    // SQLite learns the number of arguments from these functions' lengths.
    const length = { value: second ? 3 : 2 };
    db.aggregate(name, {
      deterministic: true,
      useBigIntArguments: true,
      start: (): Sample => ({ values: [], others: [], gone: 0, fraction: NaN, counted: 0 }),
      step: Object.defineProperty(step, "length", length),
      inverse: Object.defineProperty(inverse, "length", length),
      result: (sample: Sample) => guarded(() => result(sample)),
    } as never);
  }
}

/** Gives what is wrong with it. */
function takePosition(sample: Sample, name: string, position: number, scale: number): Error | undefined {
  if (scale > 1 && position > 0 && position < 1) {
    const hint = `For the fraction ${position}, write percentile_cont(x, ${position})`;
    return invalid(`${name}() counts from 0 to ${scale}, so ${position} would be near the least value`, hint);
  }
  if (Number.isNaN(sample.fraction)) sample.fraction = position / scale;
  if (position >= 0 && position <= scale && position / scale === sample.fraction) return;
  return new Error(`${name}() takes a position from 0 to ${scale}, the same for every row`);
}
