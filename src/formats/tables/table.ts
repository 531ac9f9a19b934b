// The words that the catalog, the readers and the loader share.
import { ToolError } from "../../core/errors.ts";
import { quote } from "../../core/json.ts";
import type { Format } from "./formats.ts";

export type Decimal = "." | ",";
export type DateOrder = "dmy" | "mdy";
/** In pandas' words: each key of a JSON object is a row, or a column. */
export type Orient = "index" | "columns";

export interface ReadOptions {
  sheet?: string;
  /** The header's line, from 1, or 0 for none. */
  headerRow?: number;
  /** The first line of data, from 1. */
  dataRow?: number;
  delimiter?: string;
  /** False where a quote is a character like any other. */
  quotes?: boolean;
  orient?: Orient;
  decimal?: Decimal;
  dateOrder?: DateOrder;
  /** Reads a last row of totals, and remarks, as data. */
  keepFooter?: boolean;
  encoding?: string;
}

/** One table, and where its rows come from. It crosses to the loader as JSON. */
export interface TableSpec {
  name: string;
  /** The file's real path. */
  path: string;
  /** The path as the caller knows it. */
  shown: string;
  /** For a database, `options.sheet` is the table's name there. */
  format: Format | "database";
  options: ReadOptions;
  /** Changes whenever the file does. */
  version: string;
  /** Set where the version cannot be trusted: see `onceMark`. */
  once?: string;
  bytes: number;
}

/** A number as JSON or a workbook spells it, where a JavaScript number might lose something. */
export interface Literal {
  rawJSON: string;
}

export type Field = null | undefined | string | number | Literal;

export type Value = null | number | bigint | string;

/** A judgement that the caller should know of. One on a column is shown only to queries that may use it. */
export interface Note {
  text: string;
  column?: string;
}

/** One pass over a file. `names` and `notes` may grow until the batches end. */
export interface Reading {
  names: string[];
  /** Rows come many at a time, since resuming a generator costs as much as reading a short row. */
  batches: Iterable<Field[][]> | AsyncIterable<Field[][]>;
  notes: Note[];
  /** The separator of a text file, which is evidence of how it writes numbers. */
  delimiter?: string;
  /** Set for JSON, where quotes make a value text. */
  typed?: boolean;
}

export type Progress = (done: number, total: number) => void;

/** Starts a pass from the top of the file. */
export type Reader = () => Reading;

export function unreadable(
  { shown }: Pick<TableSpec, "shown">,
  reason: string,
  { hint, code = "invalid_input" }: { hint?: string; code?: string } = {},
): ToolError {
  return new ToolError(code, `Cannot read ${quote(shown)}: ${reason}`, { hint });
}

export function tooLarge(file: Pick<TableSpec, "shown">, reason: string, hint?: string): ToolError {
  return unreadable(file, reason, { code: "too_large", hint });
}

/** How to pass a read option, for a note or a hint. */
export function setting(table: Pick<TableSpec, "shown"> & Partial<TableSpec>, option: string): string {
  const { shown, name = "", format, options } = table;
  // Without this, the option would change how every other sheet is read.
  const isOneOfSheets = format === "xlsx" && name.endsWith(`_${options?.sheet}`) && !option.startsWith('"as"');
  const sheet = isOneOfSheets ? `"sheet": ${quote(options!.sheet!)}, "as": ${quote(name)}, ` : "";
  return `files: [{"path": ${quote(shown)}, ${sheet}${option}}]`;
}

export function isEmpty(field: Field): boolean {
  return field === null || field === undefined || field === "";
}

export function textOf(field: Field): string {
  return typeof field === "object" ? field?.rawJSON ?? "" : String(field ?? "");
}
