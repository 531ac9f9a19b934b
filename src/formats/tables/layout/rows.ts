// What a row or a field looks like, before any column has a type.
import { type Field, filledIn, type Row, textOf } from "../fields.ts";
import { readDate } from "../typing/dates.ts";
import { numberIn } from "../typing/numbers.ts";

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

/** A title, a heading or a remark. */
export function isLoneText(row: Row): boolean {
  const fields = filled(row);
  return fields.length === 1 && /\p{L}/u.test(textOf(fields[0])) && !isValue(fields[0]);
}

export function firstText(row: Row): string {
  return textOf(filled(row)[0]);
}
