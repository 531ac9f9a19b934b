// What a row or a field looks like, before any column has a type.
import { type Field, filledIn, type Row, textOf } from "../fields.ts";
import { nameKey } from "../names.ts";
import { readDate } from "../typing/dates.ts";
import { monthNumber } from "../typing/months.ts";
import { numberIn } from "../typing/numbers.ts";

/** So many first rows show how a table is laid out. */
export const SAMPLE_ROWS = 60;
export const YEAR = /^(19|20)\d\d$/;

export const filled = ({ fields }: Row) => filledIn(fields);

/** A year is neither, since it is as likely to name a column. */
export function kindOf(field: Field): "number" | "date" | undefined {
  const text = textOf(field).trim();
  return YEAR.test(text) ? undefined : numberIn(field) ? "number" : readDate(text) && "date";
}

export function isValue(field: Field): boolean {
  return Boolean(kindOf(field));
}

export function isNames(row: Row): boolean {
  return !filled(row).some(isValue);
}

/** A line drawn with dashes or the like, as under the header of a printed table. */
export function isRule(field: Field): boolean {
  return typeof field === "string" && field.length < 200 && /^[:+]?[-=_*]{3}[-=_*+]*:?$/.test(field);
}

/** A row of rules. Stars in one cell are a rating, or a value that is withheld. */
export function isLine(row: Row): boolean {
  return filled(row).every(isRule) && (filled(row).length > 1 || !firstText(row).startsWith("*"));
}

/** A title, a heading or a remark. */
export function isLoneText(row: Row): boolean {
  const fields = filled(row);
  return fields.length === 1 && /\p{L}/u.test(textOf(fields[0])) && !isValue(fields[0]);
}

/** The start of the first field that holds anything. */
export function firstText(row: Row): string {
  return textOf(filled(row)[0]).slice(0, 100);
}

/** Whatever their case and spacing. */
export function isSame(row: Row, other: Row): boolean {
  const keyOf = ({ fields }: Row) => Array.from(fields, (field) => nameKey(textOf(field))).join("\n").trim();
  return keyOf(row) === keyOf(other);
}

/** The same for rows that differ only in their dates and page numbers. */
export function rowKey(row: Row): string {
  const text = filled(row).map(textOf).join("\n").replace(/\p{L}+/gu, (word) => monthNumber(word) ? "0" : word);
  return nameKey(text.replace(/\d+/g, "0"));
}
