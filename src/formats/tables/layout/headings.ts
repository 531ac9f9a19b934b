// Rows that only name the section below them. A row of data whose figures are all missing looks the same, so where it
// stands must tell.
import { isLoneText, isNames } from "./rows.ts";
import type { Stretch } from "./stretch.ts";

/** `column` is one that the rows of data fill, and `subtotals` are the rows that end sections. */
export function headingsIn(stretch: Stretch, column: number, subtotals: Set<number>): number[] {
  const blanks = stretch.blanks(column);
  if (blanks.length * 2 > stretch.length || blanks.at(-1) === stretch.length - 1) return [];
  const lone = blanks.filter((row) => isLoneText(stretch.row(row)));
  // A heading may have another straight below it.
  const later = lone.filter((row, at) => row > 0 && lone[at - 1] !== row - 1);
  if (!later.length || isNames(stretch.row(lone.at(-1)! + 1))) return [];

  const isSetOff = (row: number) =>
    stretch.settled.has(row - 1) || subtotals.has(row - 1) || stretch.row(row).line > stretch.row(row - 1).line + 1;
  if (later.every(isSetOff)) return lone;
  // With nothing to set them off, the first section needs a heading too, and most hold more than a row. Data that lacks
  // all of one row's figures would lack some of another's.
  const withRows = lone.filter((row, at) => (lone[at + 1] ?? stretch.length) - row > 2);
  const areAllBlanks = blanks.filter((row) => !subtotals.has(row)).length === lone.length;
  return lone[0] === 0 && areAllBlanks && withRows.length * 3 >= lone.length * 2 ? lone : [];
}
