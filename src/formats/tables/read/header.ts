// Finds the header among the first rows of a text file or a sheet.
import { type Field, isEmpty, textOf } from "../table.ts";
import { readDate } from "../typing/dates.ts";
import { MISSING } from "../typing/evidence.ts";
import { canonicalNumber } from "../typing/numbers.ts";

export interface Row {
  fields: Field[];
  /** Its line in a text file, or its number in a sheet. */
  line: number;
}

export interface HeaderChoice {
  /** The table's first row, as an index into the sample. */
  at: number;
  /** Whether that row holds names, holds values, or might hold either. */
  holds: "names" | "values" | "either";
}

const MAX_WORDY_ROWS = 4;
const YEAR = /^(19|20)\d\d$/;

const UNIT =
  /^(?:[[(][^\d\])][^\])]{0,14}[\])]|\p{Sc}|%|°[CF]?|USD|EUR|GBP|[kcmµ]?[gmlsVAW]|kWh|h|min|pcs|km\/h|m\/s)$/u;

const filled = ({ fields }: Row) => fields.filter((field) => !isEmpty(field));

/** A number or a date. A year is as likely to name a column. */
export function isValue(field: Field): boolean {
  const text = textOf(field).trim();
  return !YEAR.test(text) && Boolean(canonicalNumber(text, ".") ?? canonicalNumber(text, ",") ?? readDate(text));
}

/** `sample` is the first rows that hold anything. */
export function findHeader(sample: Row[]): HeaderChoice {
  const at = skipPreamble(sample);
  const [{ fields }, ...below] = sample.slice(at);
  const overValues = fields.filter((_, column) => {
    const under = below.map((row) => row.fields[column]).filter((field) => !isEmpty(field));
    return under.length && under.every(isValue);
  });
  if (!overValues.length || !overValues.every(isValue)) return { at, holds: "names" };
  // Months and sizes may name columns 1, 2 and 3, but prices do not.
  const hasFraction = overValues.some((field) => /^-?\d+[.,]\d+$/.test(textOf(field)));
  return { at, holds: hasFraction && isValue(fields[0]) ? "values" : "either" };
}

/** Whether the row under the header only gives units, which would turn every column of numbers into text. */
export function isUnitsRow([row, ...below]: Row[]): boolean {
  if (!below.length) return false;
  // A dash stands for no unit.
  const places = row.fields.flatMap((field, column) => isEmpty(field) || field === "-" ? [] : [column]);
  if (!places.length || !places.every((at) => UNIT.test(textOf(row.fields[at]).trim()))) return false;
  const isOverValues = (column: number) => below.some(({ fields }) => isValue(fields[column]));

  return places.every(isOverValues) && !below.some(({ fields }) => places.some((at) => UNIT.test(textOf(fields[at]))));
}

/** How many rows under the header are Qualtrics' own: the questions, and then an id for each. */
export function surveyRows(below: Row[]): number {
  return below.slice(0, 2).findIndex((row) => filled(row).every((field) => textOf(field).startsWith('{"ImportId":'))) +
    1;
}

/** How many rows under the header have words wherever the rest have values, as more rows of a header would. */
export function wordyRows(rows: Row[]): number {
  const count = rows.findIndex((row) => filled(row).some(isValue));
  if (count < 1 || count > MAX_WORDY_ROWS || rows.length < count + 2) return 0;
  const isMissing = (field: Field) => MISSING.test(textOf(field));
  const [above, below] = [rows.slice(0, count), rows.slice(count)];
  const columns = below[0].fields.flatMap((field, at) =>
    isValue(field) && below.every(({ fields }) => isValue(fields[at]) || isMissing(fields[at])) ? [at] : []
  );
  const isWord = (field: Field) => !isMissing(field) && !/^[-+]?\d/.test(textOf(field));
  return above.every(({ fields }) => columns.some((at) => isWord(fields[at]))) ? count : 0;
}

/** The names of a header in two rows, such as "Q1" across "Target" and "Actual", if that is what these rows start with. */
export function joinedHeader([upper, lower, ...below]: Row[]): string[] | undefined {
  if (!below.length || lower.line !== upper.line + 1 || filled(lower).some(isValue)) return undefined;
  const [groups, parts] = [upper, lower].map(({ fields }) => Array.from(fields, (field) => textOf(field).trim()));
  const isOverValues = (at: number) =>
    parts[at] && !MISSING.test(parts[at]) && !YEAR.test(parts[at]) &&
    below.filter(({ fields }) => isValue(fields[at])).length * 2 > below.length;
  // One field alone is a title.
  const spans = groups.some((group, at) => group && !groups[at + 1] && isOverValues(at) && isOverValues(at + 1));
  if (!spans || filled(upper).length < 2 || groups.some((group) => group.endsWith(":"))) return undefined;
  // Groups repeat their parts, or else the upper row names some columns by itself.
  const repeats = new Set(filled(lower)).size < filled(lower).length;
  if (!repeats && !groups.some((group, at) => group && (!parts[at] || parts[at] === group))) return undefined;

  let group = "";
  const names = Array.from({ length: Math.max(groups.length, parts.length) }, (_, at) => {
    group = groups[at] || (parts[at] ? group : "");
    return group === parts[at] ? group : `${group} ${parts[at] ?? ""}`.trim();
  });
  // A first row of data, such as "tbd" twice, does not tell the columns apart.
  return new Set(names.filter(Boolean)).size === names.filter(Boolean).length ? names : undefined;
}

/** Passes over titles, export details and group names: rows much narrower than the table below them. */
function skipPreamble(sample: Row[]): number {
  const columns = usedColumns(sample);
  const width = columns.length;
  const gapAfter = (at: number) => at + 1 < sample.length && sample[at + 1].line > sample[at].line + 1;
  const isPreamble = (row: Row) => {
    const count = filled(row).length;
    // Tables of row labels leave the corner empty.
    if (count === width - 1 && isEmpty(row.fields[columns[0]])) return false;
    if (count <= 2 && width > 1 && isLabel(row)) return count < width || !isAllKeys(row);
    return count < width && (count <= 2 || count <= width / 2);
  };
  const at = sample.findIndex((row) => !isPreamble(row));
  if (at < 0) return 0;
  const isNames = (row: Row) => !filled(row).some(isValue);

  // Details such as "Exported, 2025-01-31" are as wide as a table of two columns, but a gap sets them off.
  const gap = sample.findIndex((_, index) => index >= at && gapAfter(index));
  if (width <= 2 && gap >= 0 && gap < 10 && isNames(sample[gap + 1]) && filled(sample[gap + 1]).length === width) {
    const isDetails = width === 2 && sample.slice(at, at + 1).some((row) => !isNames(row) && !isValue(row.fields[0]));
    const isTitle = width === 1 && gap === 0 && sample.length > 2 && sample.slice(2).every((row) => !isNames(row));
    if (isDetails || isTitle) return gap + 1;
  }
  if (at === 0) return at;
  if (isNames(sample[at])) {
    // Over rows of words alone, a row that reaches from edge to edge is a header with a name left out, and no title.
    const above = sample[at - 1];
    const spans = [columns[0], columns.at(-1)!].every((edge) => !isEmpty(above.fields[edge]));
    const isHeader = spans && !gapAfter(at - 1) && !isLabel(above) && sample.slice(at - 1).every(isNames);
    return isHeader ? at - 1 : at;
  }

  // The first full row holds values, so the names may be a sparse row above it.
  const names = sample.slice(0, at).findLastIndex((row) => isNames(row) && filled(row).length > Math.min(1, width - 2));
  const top = sample.findIndex((row) => filled(row).length === filled(sample[Math.max(names, 0)]).length);
  return names < 0 || gapAfter(at - 1) ? at : isNames(sample[top]) ? top : names;
}

/** A comment, or a detail such as "Owner:". */
function isLabel(row: Row): boolean {
  return /^#\s|:$/.test(textOf(filled(row)[0]));
}

/** A header may end every name with a colon. */
function isAllKeys(row: Row): boolean {
  return filled(row).every((field) => textOf(field).endsWith(":"));
}

/** The columns that more than one row fills, so that a stray field does not widen the table. */
function usedColumns(sample: Row[]): number[] {
  const uses: number[] = [];
  for (const { fields } of sample) fields.forEach((field, at) => uses[at] = (uses[at] ?? 0) + (isEmpty(field) ? 0 : 1));
  return uses.flatMap((count, at) => count > 1 ? [at] : []);
}
