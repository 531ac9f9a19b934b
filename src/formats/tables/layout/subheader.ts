// The rows that may stand between a header's first row and the data.
import { type Field, isEmpty, type Row, textOf } from "../fields.ts";
import { isMissing, isPlaceholder } from "../typing/words.ts";
import { filled, isValue, YEAR } from "./rows.ts";

const MAX_WORDY_ROWS = 4;
const UNIT =
  /^(?:[[(][^\d\])][^\])]{0,14}[\])]|\p{Sc}|%|°[CF]?|USD|EUR|GBP|[kcmµ]?[gmlsVAW]|kWh|h|min|pcs|km\/h|m\/s)$/u;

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
  const [above, below] = [rows.slice(0, count), rows.slice(count)];
  const columns = below[0].fields.flatMap((field, at) =>
    isValue(field) && below.every(({ fields }) => isValue(fields[at]) || isMissing(fields[at])) ? [at] : []
  );
  const isWord = (field: Field) => !isMissing(field) && !isPlaceholder(field) && !/^[-+]?\d/.test(textOf(field));
  // A word over one column is a stray value, which puts that column in doubt.
  return columns.length > 1 && above.every(({ fields }) => columns.every((at) => isWord(fields[at]))) ? count : 0;
}

/** The names of a header in two rows, such as "Q1" across "Target" and "Actual", if that is what these rows start with. */
export function joinedHeader([upper, lower, ...below]: Row[]): string[] | undefined {
  if (!below.length || lower.line !== upper.line + 1 || filled(lower).some(isValue)) return undefined;
  const [groups, parts] = [upper, lower].map(({ fields }) => Array.from(fields, (field) => textOf(field).trim()));
  const isOverValues = (at: number) =>
    parts[at] && !isMissing(parts[at]) && !YEAR.test(parts[at]) &&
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
