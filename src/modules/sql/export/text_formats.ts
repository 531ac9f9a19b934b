import { guardFormula } from "../../../formats/tables/read/formula_guard.ts";
import { NEEDS_QUOTES, needsMark } from "../../../formats/tables/read/marked_text.ts";
import { distinctNames } from "../../../formats/tables/names.ts";
import { numberText, type SqlValue } from "../values.ts";
import type { Writer } from "./output.ts";

/** Tells of each value whether it is text in a column that is marked. */
function marker(): (value: SqlValue, at: number) => boolean | undefined {
  const marked: (boolean | undefined)[] = [];
  return (value, at) => typeof value === "string" && (marked[at] ??= needsMark(value));
}

function field(value: SqlValue, isMarked = false): string {
  if (value === null) return "";
  if (typeof value === "number" || typeof value === "bigint") return numberText(value);
  const text = guardFormula(typeof value === "string" ? value : value.toBase64());
  return isMarked || !text || NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function delimited(separator: string): Writer {
  return ({ tables: [rows], output: { text } }) =>
    rows.read((columns) => {
      const isMarked = marker(), line = (fields: string[]) => text.add(`${fields.join(separator)}\r\n`);
      // Without the mark, Excel reads the file in the system's own code page.
      text.add("\ufeff");
      line(columns.map((name) => field(name)));
      return (row) => line(row.map((value, at) => field(value, isMarked(value, at))));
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
  const keys = distinctNames(columns).map((name) => JSON.stringify(name)), isMarked = marker();
  const member = (value: SqlValue, at: number) => `${keys[at]}:${jsonValue(value)}${isMarked(value, at) ? " " : ""}`;
  return (row) => `{${row.map(member).join(",")}}`;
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
