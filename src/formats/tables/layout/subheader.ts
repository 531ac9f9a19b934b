// The rows that may stand between a header's first row and the data.
import { type Field, isEmpty, type Row, textOf } from "../fields.ts";
import { isMissing, isPlaceholder } from "../typing/words.ts";
import { filled, firstText, isValue, kindOf, YEAR } from "./rows.ts";

const MAX_WORDY_ROWS = 4;
const UNIT =
  /^(?:[[(][^\d\])][^\])]{0,14}[\])]|\p{Sc}(?:[km]|bn)?|(?:\p{Sc} ?['’]?|['’])000s?|%|°[CF]?|USD|EUR|GBP|[kcmµ]?[gmlsVAW]|kWh|h|min|pcs|km\/h|m\/s)$/u;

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

/** Whether the row under the header numbers the columns, as official tables do. Its first field is unlike the names below. */
export function isNumbering([row, ...below]: Row[]): boolean {
  if (below.length < 2 || below.some(({ fields }) => isEmpty(fields[0]) || isValue(fields[0]))) return false;
  const [label, ...others] = Array.from(row.fields, (field) => textOf(field).replace(/^\((\d+)\)$/, "$1"));
  const start = label === "1" ? 2 : 1;
  const isLabel = /^1?$/.test(label) || (/^[AАa]$/.test(label) && firstText(below[0]).length > 1);
  // Among scores and ranks, 1, 2 and 3 are data.
  const areSmall = below.every(({ fields }) => fields.slice(1).every((field) => /^\d?$/.test(textOf(field))));
  return isLabel && !areSmall && others.length + start > 3 && others.every((text, at) => text === String(start + at));
}

/** The names of a header in two rows, such as "Q1" across "Target" and "Actual", if that is what these rows start with. */
export function joinedHeader([upper, lower, ...below]: Row[]): string[] | undefined {
  if (!below.length || lower.line !== upper.line + 1) return undefined;
  const [groups, parts] = [upper, lower].map(({ fields }) => Array.from(fields, (field) => textOf(field).trim()));
  const isOver = (at: number, test: (field: Field) => boolean) =>
    below.filter(({ fields }) => test(fields[at])).length * 2 > below.length;
  const isOverValues = (at: number) => !isMissing(parts[at]) && !YEAR.test(parts[at]) && isOver(at, isValue);
  const figures = [...parts.keys()].filter((at) => parts[at] && isOver(at, (field) => kindOf(field) === "number"));
  // Years or days below "Actual" and "Plan" would be added to the figures. But "Desk, 1999, 1950" has prices.
  const isEntry = parts.some((part, at) => part && groups[at] && part !== groups[at] && !figures.includes(at)) &&
    figures.every((at) => groups[at]);
  const arePeriods = !isEntry && figures.length > 1 &&
    figures.every((at) => YEAR.test(parts[at]) || kindOf(parts[at]) === "date");
  const spans = !filled(lower).some(isValue) &&
    groups.some((group, at) => group && !groups[at + 1] && isOverValues(at) && isOverValues(at + 1));
  // One field alone is a title.
  if (!(spans || arePeriods) || filled(upper).length < 2 || groups.some((group) => group.endsWith(":"))) {
    return undefined;
  }
  // Groups repeat their parts, or else the upper row names some columns by itself.
  const repeats = new Set(filled(lower)).size < filled(lower).length;
  if (!repeats && !groups.some((group, at) => group && (!parts[at] || parts[at] === group))) return undefined;
  // Two details such as "Sales, 2025" are no groups, where the lower row names every column by itself.
  if (!spans && figures.some((at) => !groups.slice(1, at + 1).some(Boolean))) return undefined;

  let group = "";
  const names = Array.from({ length: Math.max(groups.length, parts.length) }, (_, at) => {
    group = groups[at] || (parts[at] ? group : "");
    return group === parts[at] ? group : `${group} ${parts[at] ?? ""}`.trim();
  });
  // A first row of data, such as "tbd" twice, does not tell the columns apart.
  return new Set(names.filter(Boolean)).size === names.filter(Boolean).length ? names : undefined;
}
