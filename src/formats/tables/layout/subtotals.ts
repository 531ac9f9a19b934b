// Subtotals that only their figures give away, as a row "North" does below the towns of the north, or above them.
import { agrees, type Chain, chainOf } from "./chains.ts";
import { digitsOf } from "./sums.ts";

export interface Subtotals {
  rows: number[];
  /** False where they go on in rows that could not be told apart. */
  areAll: boolean;
}

const DIRECTIONS = [false, true];

/**
 * Those of the `candidates` that have a figure, if most of them add up. Then one that is wrong hides no other.
 * `isNamed` tells whether a row bears the name of its group, which makes up for a round sum.
 */
export function subtotalsAmong(
  candidates: Set<number>,
  values: Float64Array,
  settled: Set<number>,
  isNamed: (row: number) => boolean,
): number[] {
  const chains = DIRECTIONS.map((isUpward) => chainOf(values, { isUpward, hasLoneTotals: true, settled, candidates }))
    .filter(({ fullRuns }) => fullRuns);
  const all = chains.length ? [...candidates].filter((row) => !Number.isNaN(values[row])) : [];
  const isProof = (chain: Chain) =>
    chain.rows.length * 2 > all.length
      ? unlikely(chain, 1) > 1 || unlikely(chain, 2) > 0 || chain.rows.every(isNamed)
      : chain.rows.length * 2 === all.length && unlikely(chain, 3) > 0;
  return chains.some(isProof) ? all : [];
}

/** Where the subtotals look like any other row. */
export function plainSubtotals(values: Float64Array, settled: Set<number>): Subtotals | undefined {
  const [least, most] = rangeOf(values);
  // A sum that both rises and falls meets its next term by chance. Any other is soon past every figure.
  const isSigned = least < 0 && most > 0, limit = isSigned ? Infinity : (most - least) * 1.001;
  const chains = [true, false]
    .flatMap((hasLoneTotals) =>
      DIRECTIONS.map((isUpward) => chainOf(values, { isUpward, hasLoneTotals, settled, limit }))
    )
    .filter(({ rows, fullRuns }) => fullRuns && fullRuns * 3 >= rows.length);
  const isWhole = (chain: Chain) => {
    if (isSigned) return !chain.left && unlikely(chain, 4) > 1;
    // The last group may not have its total yet.
    if (chain.left) return chain.left <= chain.longest && unlikely(chain, 2) > 1;
    // Among zeros, a few round discounts or fees add up by chance.
    return unlikely(chain, values.includes(0) ? 2 : 1) + unlikely(chain, 4) > 1 ||
      settled.values().some((row) => agrees(values[row], chain.sum, 2));
  };
  const whole = chains.find(isWhole);
  if (whole || isSigned) return whole && { rows: whole.rows, areAll: true };
  const rows = chains.find((chain) => unlikely(chain, 1) + unlikely(chain, 4) > 3)?.rows ?? topTotal(values, settled);
  return rows && { rows, areAll: false };
}

/** A country's row may stand above its regions, and those above their states. */
function topTotal(values: Float64Array, settled: Set<number>): number[] | undefined {
  const top = values.findIndex(Boolean), total = Math.abs(values[top]);
  if (settled.has(top) || digitsOf(total) < 5) return undefined;
  let row = top + 1, sum = 0, terms = 0;
  for (; row < values.length && sum < total * (1 - 1e-12); row++) {
    sum += Math.abs(values[row] || 0);
    if (values[row]) terms++;
  }
  return terms > 1 && agrees(total, sum, 1) ? [top] : undefined;
}

/** How many sums have at least so many digits. Those below 10 come about by chance. */
function unlikely({ sums }: Chain, digits: number): number {
  return [...sums.values()].filter((sum) => Math.abs(sum) >= 10 && digitsOf(sum) >= digits).length;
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
