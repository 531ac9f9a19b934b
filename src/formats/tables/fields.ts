// One value of a row, as its file holds it.

/** A number as its file spells it, where a JavaScript number might lose something. */
export interface Literal {
  rawJSON: string;
}

/** A number that a sheet shows with decimals, a currency or a percent sign. */
export interface Styled {
  value: number;
  unit?: string;
}

/** A formula that was never computed is its text, from the `=` on. */
export type Field = null | undefined | string | number | boolean | Literal | Styled | Uint8Array;

export interface Row {
  fields: Field[];
  /** Its line in a text file, or its number in a sheet. */
  line: number;
}

export function isEmpty(field: Field): boolean {
  return field === null || field === undefined || field === "";
}

export function filledIn(fields: Field[]): Field[] {
  return fields.filter((field) => !isEmpty(field));
}

export function textOf(field: Field): string {
  if (typeof field !== "object" || field === null) return String(field ?? "");
  if (field instanceof Uint8Array) return field.toBase64();
  if ("rawJSON" in field) return field.rawJSON;
  const { value, unit = "" } = field;
  if (unit === "%") return `${Number((value * 100).toPrecision(15))}%`;
  return /\w$/.test(unit) ? `${unit} ${value}` : unit + value;
}
