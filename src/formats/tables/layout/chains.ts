// Walks a column of figures, and finds the rows that add up the run of rows before them.

/** A total of totals is tried against the runs from so many earlier ones. */
const MAX_RUNS = 64;
/** The walk ends once so many more runs have had no total than have had one. */
const MAX_MISSES = 8;

export interface Walk {
  isUpward: boolean;
  /** Whether a figure that repeats the one before it closes a group of one. */
  hasLoneTotals: boolean;
  /** The rows that end a run and are no term of it, such as labelled totals. */
  settled: Set<number>;
  /** If given, only these rows can be totals, and none is a term. */
  candidates?: Set<number>;
  /** The walk ends at a run that passes this. */
  limit?: number;
}

export interface Chain {
  rows: number[];
  /** The total of each run of several terms, by its figures. Runs that repeat show no more than one does. */
  sums: Map<string, number>;
  /** How many of the rows add up several terms. */
  fullRuns: number;
  /** Of all the terms. */
  sum: number;
  /** How many terms follow the last total, and the most that one adds up. */
  left: number;
  longest: number;
}

export function chainOf(values: Float64Array, walk: Walk): Chain {
  const { isUpward, hasLoneTotals, settled, candidates, limit = Infinity } = walk;
  const rows: number[] = [], sums: Chain["sums"] = new Map(), starts = [{ sum: 0, terms: 0 }];
  let sum = 0, terms = 0, term = 0, fullRuns = 0, longest = 0, step = 0, [last] = starts;
  const addsUp = (value: number, from: typeof last) => agrees(value, sum - from.sum, terms - from.terms);
  for (; step < values.length; step++) {
    if (Math.abs(sum - last.sum) > limit || starts.length - rows.length * 2 > MAX_MISSES) break;
    const row = isUpward ? values.length - 1 - step : step, value = values[row], run = terms - last.terms;
    if (!settled.has(row)) {
      if (!value) continue;
      // A total of totals comes straight after one of them.
      const isTotal = candidates?.has(row) !== false &&
        (run
          ? (run > 1 || hasLoneTotals) && addsUp(value, last)
          : [starts[0], ...starts.slice(-MAX_RUNS)].some((start) => addsUp(value, start)));
      if (isTotal) rows.push(row);
      else if (!candidates?.has(row)) {
        sum += term = value;
        terms++;
        continue;
      }
      if (isTotal && run > 1) {
        sums.set(`${term} ${value}`, value);
        fullRuns++;
        longest = Math.max(longest, run);
      }
    }
    if (run) starts.push(last = { sum, terms });
  }
  return { rows, sums, fullRuns, sum, left: terms - last.terms + values.length - step, longest };
}

/** Several terms may each have been rounded, where that is a small part of the whole. */
export function agrees(total: number, sum: number, terms: number): boolean {
  const size = Math.abs(total), areWhole = Number.isInteger(total) && Number.isInteger(sum);
  // Such large numbers are ids, whose sums are not exact.
  if (size > Number.MAX_SAFE_INTEGER) return false;
  const rounding = terms < 2 ? 0 : Math.min(terms / (areWhole ? 2 : 200), size / 2000);
  return Math.abs(total - sum) <= rounding + (areWhole ? 0 : size * 1e-12);
}
