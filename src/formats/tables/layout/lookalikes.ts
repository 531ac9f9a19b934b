// Rows of data that bear the label of a balance or a statistic. Their figures give them away.
import { textOf } from "../fields.ts";
import { numberIn } from "../typing/numbers.ts";
import { MARKS } from "../typing/number_evidence.ts";
import type { Stop } from "./runs.ts";
import { combine, type Examined, SLOTS, sumsOfRow } from "./sums.ts";
import type { Suspect } from "./suspects.ts";

/** These also name a kind of entry, a way to pay or a status. */
const ENTRY = /^(?:saldo|(?:opening|beginning|starting|final) balance|(?:brought|carried) forward)$/i;
const EXTREME = /^\s*m(?:in|ax)/i;

const labelOf = ({ suspect }: Stop) => textOf(suspect!.fields[suspect!.at]);

export function mayBeEntry({ fields, at, isSparse }: Suspect): boolean {
  return !isSparse && ENTRY.test(textOf(fields[at]));
}

export function lookalikesIn(stops: Stop[], columns: Examined): Stop[] {
  const [balances, statistics] = ["balance", "statistic"].map((kind) =>
    stops.filter(({ suspect }) => suspect?.kind === kind)
  );
  // People are named Max and Min, and a list of metrics may end so.
  const areNames = statistics.some((stop) => EXTREME.test(labelOf(stop))) &&
    !statistics.some((stop) => stop.suspect!.isSparse || describes(stop, columns));
  return [
    ...areEntries(balances) ? balances : [],
    ...areNames ? statistics : [],
  ];
}

/** Whether one such label comes again and again, and its figures do not move by the rows between them. */
function areEntries(group: Stop[]): boolean {
  if (group.length < 2 || !group.every((stop) => mayBeEntry(stop.suspect!) && labelOf(stop) === labelOf(group[0]))) {
    return false;
  }
  const moves = group.slice(1).filter((stop, at) => {
    const change = combine(sumsOfRow(stop.figures!), sumsOfRow(group[at].figures!), -1);
    // The newest row may come first, so the sign does not count.
    return combine(stop.sums, group[at].sums, -1).some((sum, slot) =>
      sum && slot % SLOTS < MARKS.length && Math.abs(Math.abs(sum) - Math.abs(change[slot])) < 0.005
    );
  });
  return moves.length * 2 < group.length - 1;
}

/** Whether a figure is the least or the most of its column, or about its mean. */
function describes({ figures }: Stop, columns: Examined): boolean {
  return figures!.some((field, at) => {
    const readings = numberIn(field), numbers = columns[at]?.numbers;
    return readings && numbers && MARKS.some((mark) => {
      const figure = Number(readings[mark]), mean = numbers.sum[mark] / numbers.count;
      return figure === numbers.least || figure === numbers.most || Math.abs(figure - mean) <= Math.abs(mean) / 100;
    });
  });
}
