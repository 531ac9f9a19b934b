import { guardFormula } from "../../../formats/tables/read/formula_guard.ts";
import { distinctNames } from "../../../formats/tables/names.ts";
import { numberText, type SqlValue } from "../values.ts";
import type { Writer } from "./output.ts";

/** Any separator that a reader might pick, and spaces that it might trim. */
const NEEDS_QUOTES = /[",;|\p{Cc}]|^\s|\s$|^sep=|^```/iu;

function field(value: SqlValue): string {
  if (value === null) return "";
  if (typeof value === "number" || typeof value === "bigint") return numberText(value);
  const text = guardFormula(typeof value === "string" ? value : value.toBase64());
  return !text || NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function delimited(separator: string): Writer {
  return ({ tables: [rows], output: { text } }) =>
    rows.read((columns) => {
      const add = (row: SqlValue[]) => text.add(`${row.map(field).join(separator)}\r\n`);
      // Without the mark, Excel reads the file in the system's own code page.
      text.add("\ufeff");
      add(columns);
      return add;
    });
}

export const csv = delimited(",");
export const tsv = delimited("\t");

function jsonValue(value: SqlValue): string {
  // JSON has no infinity. SQLite too writes a number that every reader rounds to it.
  if (typeof value === "number" || typeof value === "bigint") return numberText(value).replace("Infinity", "9e999");
  return JSON.stringify(value instanceof Uint8Array ? value.toBase64() : value);
}

function objectWriter(columns: string[]): (row: SqlValue[]) => string {
  const keys = distinctNames(columns).map((name) => JSON.stringify(name));
  return (row) => `{${row.map((value, at) => `${keys[at]}:${jsonValue(value)}`).join(",")}}`;
}

export const jsonLines: Writer = ({ tables: [rows], output: { text } }) =>
  rows.read((columns) => {
    const object = objectWriter(columns);
    return (row) => text.add(`${object(row)}\n`);
  });

export const json: Writer = async ({ tables: [rows], output: { text } }) => {
  let count = 0;
  text.add("[");
  await rows.read((columns) => {
    const object = objectWriter(columns);
    return (row) => text.add(`${count++ ? "," : ""}\n${object(row)}`);
  });
  text.add("\n]\n");
};
