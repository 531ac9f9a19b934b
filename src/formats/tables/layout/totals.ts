// Decides which likely totals are left out: those that add up, and that nobody would miss. One that may be either a
// total or data stays, and is in doubt.
import { isEmpty, textOf } from "../fields.ts";
import { numberIn } from "../typing/numbers.ts";
import { isNumeric } from "../typing/plan.ts";
import { lookalikesIn } from "./lookalikes.ts";
import { YEAR } from "./rows.ts";
import { type Stop, tryRuns } from "./runs.ts";
import { combine, type Examined, Fit, SLOTS, type Sums, sumsOfRow } from "./sums.ts";
import { isUnprovable } from "./suspects.ts";

/** A label that comes this often and seldom adds up is a value. */
const OFTEN = 4;

/** Gives each suspect its verdict. The first and last stop are the file's ends. */
export function judgeTotals(stops: Stop[], columns: Examined): void {
  const suspects = stops.filter(({ suspect }) => suspect && !isUnprovable(suspect));
  for (const stop of lookalikesIn(stops, columns)) stop.verdict = "data";
  tryRuns(stops, columns);
  if (!columns.some((evidence) => evidence && isNumeric(evidence))) {
    // Nothing can be added up here, but a timesheet's hours may still end in a total.
    for (const stop of suspects) {
      stop.verdict = stop.suspect!.kind === "total" && isLast(stop, stops) ? "doubt" : "data";
    }
    return;
  }
  const labelOf = ({ suspect }: Stop) => `${suspect!.at} ${textOf(suspect!.fields[suspect!.at]).toLowerCase()}`;
  // The first and last row may share a word, and that is no label.
  const labelled = suspects.filter(({ suspect }) => suspect!.kind !== "edge");
  for (const group of Map.groupBy(labelled, labelOf).values()) judgeLabel(group, stops, columns);
  keepWanted(stops);
  const end = suspects.findIndex((stop) => isGrandTotal(stop, stops) && isLast(stop, stops));
  for (const [at, stop] of suspects.entries()) {
    const { kind, isApart } = stop.suspect!, isBelowTable = isApart || (end >= 0 && at > end);
    // The total includes a tax, but the sum of the items may not be meant to.
    if (kind === "charge") stop.verdict = "doubt";
    else if (isBelowTable && stop.verdict === "data") {
      [stop.verdict, stop.suspect] = ["doubt", { ...stop.suspect!, kind: "summary" }];
    }
  }
}

const isLast = (stop: Stop, stops: Stop[]) => stop.rowsAbove === stops.at(-1)!.rowsAbove;

/** Whether it adds up the whole file, from below or from above. */
function isGrandTotal(stop: Stop, stops: Stop[]): boolean {
  const isFirst = stop.rowsAbove === stops[0].rowsAbove;
  return stop.verdict === "total" &&
    (isFirst ? stop.covers === stops.length - 1 : stop.covers === 0 && isLast(stop, stops));
}

/** The rows of one label are totals together, or not at all. */
function judgeLabel(group: Stop[], stops: Stop[], columns: Examined): void {
  const { kind } = group[0].suspect!, addUp = group.filter(({ verdict }) => verdict === "total").length;
  const isChance = group.length >= OFTEN && addUp * 2 < group.length;
  const isValue = (stop: Stop) => !stop.suspect!.isSparse && (hasKey(stop) || (isChance && stop.suspect!.at > 0));
  // "Total" beside "Men" and "Women" is a value to select by, though no sum should hold both.
  if (group.length > 1 && kind !== "subtotal" && group.every(isValue)) {
    const isTotal = (addUp && !isChance) || mirrorsRest(group, stops, columns);
    for (const stop of group) stop.verdict = isTotal ? "doubt" : "data";
  } else if (isChance && (kind === "bare" || kind === "loose")) {
    for (const stop of group) if (!isGrandTotal(stop, stops)) stop.verdict = "data";
  }
}

/** "Total revenue" in a statement of profit may be the very figure wanted, and rows below a total may be no data. */
function keepWanted(stops: Stop[]): void {
  const hasGrandTotal = stops.some((stop) => isGrandTotal(stop, stops));
  const endsInTotal = stops.some((stop) => stop.verdict === "total" && isLast(stop, stops));
  for (const [at, stop] of stops.entries()) {
    if (stop.verdict !== "total" || hasGrandTotal) continue;
    const { kind } = stop.suspect!, next = stops[at + 1], hasName = ["named", "group", "loose"].includes(kind);
    // A page or a joined export has a total of its own.
    const isWholeSection = !stops[stop.covers!].suspect && !next.suspect && next.rowsAbove === stop.rowsAbove;
    if (!isWholeSection && (hasName || (kind !== "subtotal" && !endsInTotal))) stop.verdict = "doubt";
  }
}

/** Whether a row says which total it is, in a field beside its label. */
function hasKey({ figures }: Stop): boolean {
  return figures!.some((field) => !isEmpty(field) && (!numberIn(field) || YEAR.test(textOf(field))));
}

/** Whether the rows of one label, wherever they stand, come to about as much as all the others. */
function mirrorsRest(group: Stop[], stops: Stop[], columns: Examined): boolean {
  const own = group.reduce((sums, { figures }) => combine(sums, sumsOfRow(figures!), 1), new Float64Array() as Sums);
  const figures = columns.map((_, at) => own[at * SLOTS]);
  return new Fit(figures, columns, combine(stops.at(-1)!.sums, stops[0].sums, -1)).count("sum", "rounded", "near") > 0;
}
