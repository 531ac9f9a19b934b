// Subtotals that only their figures give away, as a row "North" does below the towns of the north, or above them.
import type { Stretch } from "./stretch.ts";
import { digitsOf } from "./sums.ts";

/** So many columns of figures are tried, and so many of the others. */
const [MAX_FIGURES, MAX_KEYS] = [4, 8];
/** A total of totals is tried against the runs from so many earlier ones. */
const MAX_RUNS = 64;
/** The search ends once so many more runs have had no total than have had one. */
const MAX_MISSES = 8;

export interface Subtotals {
  rows: number[];
  /** False where they go on in rows that could not be told apart. */
  areAll: boolean;
}

/** What adds up in one column, from one end of it. */
interface Chain {
  rows: number[];
  /** The sum of each run of several terms. A group of one shows nothing. */
  sums: number[];
  /** Whether a total closes the last run too. */
  isClosed: boolean;
}

/** `figures` and `keys` are the columns of numbers and the others. */
export function subtotalsIn(stretch: Stretch, figures: number[], keys: number[]): Subtotals | undefined {
  const columns = figures.slice(-MAX_FIGURES).map((at) => stretch.figures(at));
  if (!columns.length) return undefined;
  // A subtotal often leaves empty the name of what it adds up. Then one that is wrong hides no other.
  const byBlanks = keys.slice(0, MAX_KEYS).flatMap((at) => {
    const blanks = new Set(stretch.blanks(at));
    if (!blanks.size || blanks.size * 3 > stretch.length * 2) return [];
    return columns.values().map((values) => addingUp(blanks, values, stretch)).find(({ length }) => length) ?? [];
  });
  if (byBlanks.length) return { rows: [...new Set(byBlanks)], areAll: true };

  let some: Subtotals | undefined;
  for (const values of columns) {
    const [least, most] = rangeOf(values);
    // A sum that both rises and falls meets its next term by chance. Any other is soon past every figure.
    const isSigned = least < 0 && most > 0, limit = isSigned ? Infinity : (most - least) * 1.001;
    for (const { rows, sums, isClosed } of chainsIn(values, stretch, undefined, limit)) {
      if (sums.length * 2 < rows.length) continue;
      const [count, long] = [unlikely(sums, 1), unlikely(sums, 4)];
      if (isClosed && (isSigned ? long : count) > 1) return { rows, areAll: true };
      if (!isSigned && count + long > 3) some ??= { rows, areAll: false };
    }
  }
  return some;
}

/** With 0 in it. */
function rangeOf(values: Float64Array): [number, number] {
  let least = 0, most = 0;
  for (let row = 0; row < values.length; row++) {
    if (values[row] < least) least = values[row];
    if (values[row] > most) most = values[row];
  }
  return [least, most];
}

/** How many different sums have at least so many digits. Those below 10 come about by chance. */
function unlikely(sums: number[], digits: number): number {
  return new Set(sums.filter((sum) => Math.abs(sum) >= 10 && digitsOf(sum) >= digits)).size;
}

/** Those of the `blanks` that have a figure, if most of them add up. */
function addingUp(blanks: Set<number>, values: Float64Array, stretch: Stretch): number[] {
  const chains = chainsIn(values, stretch, blanks).filter(({ sums }) => sums.length);
  const all = chains.length ? [...blanks].filter((row) => !Number.isNaN(values[row])) : [];
  const isProof = ({ rows, sums }: Chain) =>
    rows.length * 2 >= all.length &&
    (unlikely(sums, 1) > 1 || unlikely(sums, rows.length * 2 > all.length ? 2 : 3) > 0);
  return chains.some(isProof) ? all : [];
}

/**
 * From the top and from the bottom, until a run passes the `limit`. Where there are `candidates`, only they can be
 * totals, and none is a term.
 */
function chainsIn(values: Float64Array, { settled }: Stretch, candidates?: Set<number>, limit = Infinity): Chain[] {
  return [false, true].map((isUpward) => {
    const rows: number[] = [], sums: number[] = [], starts = [{ sum: 0, terms: 0 }];
    let sum = 0, terms = 0, [last] = starts;
    const addsUp = (value: number, from: typeof last) => agrees(value, sum - from.sum, terms - from.terms);
    for (let step = 0; step < values.length && Math.abs(sum - last.sum) <= limit; step++) {
      if (starts.length - rows.length * 2 > MAX_MISSES) break;
      const row = isUpward ? values.length - 1 - step : step, value = values[row], run = terms - last.terms;
      if (!settled.has(row)) {
        if (!value) continue;
        // A total of totals comes straight after one of them.
        const isTotal = candidates?.has(row) !== false &&
          (run
            ? addsUp(value, last) && Boolean(run > 1 || candidates || rows.length)
            : [starts[0], ...starts.slice(-MAX_RUNS)].some((start) => addsUp(value, start)));
        if (isTotal) rows.push(row);
        if (isTotal && run > 1) sums.push(value);
        if (!isTotal && !candidates?.has(row)) {
          sum += value;
          terms++;
          continue;
        }
      }
      if (run) starts.push(last = { sum, terms });
    }
    return { rows, sums, isClosed: terms === last.terms };
  });
}

/** Each term may have been rounded to cents, where that is a small part of the whole. */
function agrees(total: number, sum: number, terms: number): boolean {
  return Math.abs(total - sum) <= Math.min(terms * 0.005, Math.abs(total) * 1e-4) + Math.abs(total) * 1e-12;
}
