// The headings and subtotals of a report in sections, which no label gives away.
import { isEmpty, type Row, textOf } from "../fields.ts";
import type { Grid } from "../reading.ts";
import { numberIn } from "../typing/numbers.ts";
import { filled, firstText, isLoneText, isNames, isValue } from "./rows.ts";
import type { Stretch } from "./stretch.ts";
import { plainSubtotals, type Subtotals, subtotalsAmong } from "./subtotals.ts";
import type { Suspects } from "./suspects.ts";

/** So many columns of figures are tried, and so many of the others. */
const [MAX_FIGURES, MAX_KEYS] = [4, 8];

export interface Sections {
  headings: Row[];
  subtotals: Row[];
  /** False where the subtotals go on in rows that could not be told apart. */
  areAll: boolean;
}

export function sectionsIn(stretch: Stretch, { sample, isRecords }: Grid, suspects: Suspects): Sections {
  const { first, valueColumns, alwaysFilled } = suspects;
  const figures = valueColumns.filter((at) => sample.slice(0, 8).some(({ fields }) => numberIn(fields[at])));
  const keys = [...Array(Math.max(0, ...sample.map(({ fields }) => fields.length))).keys()]
    .filter((at) => !figures.includes(at));

  const full = isRecords ? undefined : alwaysFilled.findLast((at) => at !== first);
  const blanks = full === undefined ? [] : stretch.where(full, isEmpty);
  const lone = blanks.length * 2 > stretch.length ? [] : blanks.filter((row) => isLoneText(stretch.row(row)));
  const names = new Set(lone.map((row) => firstText(stretch.row(row))));

  // A subtotal often leaves empty the name of what it adds up, or repeats its heading.
  const candidates = keys.slice(0, MAX_KEYS).map((at) => stretch.where(at, isEmpty));
  const namesakes = names.size ? stretch.where(first, (field) => names.has(textOf(field))) : [];
  candidates.push(namesakes);
  const columns = figures.slice(-MAX_FIGURES).map((at) => stretch.figures(at));
  const { rows = [], areAll = true } = subtotalsIn(stretch, columns, candidates, names) ?? {};
  const headings = areHeadings(lone, blanks, namesakes, stretch, new Set(rows)) ? lone : [];
  return { headings: headings.map(stretch.row), subtotals: rows.map(stretch.row), areAll };
}

function subtotalsIn(
  stretch: Stretch,
  columns: Float64Array[],
  candidates: number[][],
  headings: Set<string>,
): Subtotals | undefined {
  const { settled, length } = stretch;
  const nameOf = (row: number) => row >= 0 && row < length ? firstText(stretch.row(row)) : "";
  const isNamed = (row: number) => headings.has(nameOf(row)) || [row - 1, row + 1].map(nameOf).includes(nameOf(row));
  const rows = candidates.filter((some) => some.length && some.length * 3 <= length * 2).flatMap((some) =>
    columns.values().map((values) => subtotalsAmong(new Set(some), values, settled, isNamed)).find(({ length }) =>
      length
    ) ?? []
  );
  if (rows.length) return { rows: [...new Set(rows)], areAll: true };
  const found = columns.flatMap((values) => plainSubtotals(values, settled) ?? []);
  return found.find(({ areAll }) => areAll) ?? found[0];
}

/** A row of data whose figures are all missing looks like a heading, so where the `lone` ones stand must tell. */
function areHeadings(
  lone: number[],
  blanks: number[],
  namesakes: number[],
  stretch: Stretch,
  subtotals: Set<number>,
): boolean {
  // A heading may have another straight below it.
  const later = lone.filter((row, at) => row > 0 && lone[at - 1] !== row - 1), next = lone.at(-1)! + 1;
  if (!later.length || next === stretch.length || isNames(stretch.row(next))) return false;
  // A row with no name may be a subtotal, or data that lacks one.
  const isTotal = (row: number) => stretch.settled.has(row) && (lone[0] === 0 || !isValue(filled(stretch.row(row))[0]));
  const isSetOff = (row: number) =>
    isTotal(row - 1) || subtotals.has(row - 1) || stretch.row(row).line > stretch.row(row - 1).line + 1;
  if (later.every(isSetOff)) return true;
  // With nothing to set them off, the first section needs a heading too, and most hold more than a row. Data that lacks
  // all of one row's figures would lack some of another's.
  const withRows = lone.filter((row, at) => (lone[at + 1] ?? stretch.length) - row > 2);
  const areAllBlanks = blanks.filter((row) => !subtotals.has(row)).length === lone.length;
  if (lone[0] !== 0 || !areAllBlanks || withRows.length * 3 < lone.length * 2) return false;
  return !isOneList(stretch, lone[1]) && !areValues(lone, namesakes.filter((row) => !subtotals.has(row)), stretch);
}

/** Whether rows of data bear the `lone` ones' names too, other than each section's rows its own. */
function areValues(lone: number[], namesakes: number[], stretch: Stretch): boolean {
  if (namesakes.length === lone.length) return false;
  const names = namesakes.map((row) => firstText(stretch.row(row)));
  const starts = namesakes.filter((_, at) => names[at] !== names[at - 1]);
  return namesakes.length + stretch.settled.size < stretch.length || String(starts) !== String(lone);
}

/** Whether the first rows, to well past the `second` lone one, are ids that are spelt alike or names in order. */
function isOneList(stretch: Stretch, second: number): boolean {
  const length = Math.min(stretch.length, second + 50);
  const names = Array.from({ length }, (_, row) => firstText(stretch.row(row)).toLowerCase());
  if (new Set(names.map((name) => name.replace(/\d+/g, "0"))).size === 1) return true;
  // Numbered headings are in order too.
  return !/^\d/.test(names[0]) && names.every((name, row) => !row || names[row - 1] <= name);
}
