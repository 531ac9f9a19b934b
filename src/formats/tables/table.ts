// What goes into `readTable` and what comes out. All but the batches is plain JSON.
import { ToolError } from "../../core/errors.ts";
import { quote } from "../../core/json.ts";
import { type Format, MAX_COLUMNS } from "./formats.ts";

export type Decimal = "." | ",";
export type DateOrder = "dmy" | "mdy" | "ymd";
/** In pandas' words: each key of a JSON object is a row, or a column. */
export type Orient = "index" | "columns";

export interface ReadOptions {
  sheet?: string;
  /** Such as `A10:D40`. */
  range?: string;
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
  types?: Record<string, "number" | "date" | "text">;
  /** True reads totals and remarks as data. False also leaves out the rows that only may be totals. */
  keepFooter?: boolean;
  encoding?: string;
}

export interface DataFile {
  /** The real path. */
  path: string;
  /** The path as the caller knows it. */
  shown: string;
  bytes: number;
  format: Format;
}

/** An entry of `files`, which a hint repeats with one more option. */
export interface Entry {
  shown: string;
  as?: string;
  options: ReadOptions;
}

export interface TableSource extends Entry {
  files: DataFile[];
  /** Adds the column `_file`. */
  pattern?: boolean;
}

export interface Fix {
  /** Such as "If the day comes first". */
  when: string;
  options: ReadOptions;
}

/** Why a column gives no figure. */
export interface Doubt {
  kind: "number" | "date";
  /** A clause that quotes an offending value. */
  reason: string;
  /** The likeliest comes first. */
  fixes: Fix[];
  /** What is right all the same, where only order and comparison are not. */
  allows?: "arithmetic" | "dates";
}

/** Why some rows may not belong in a sum. */
export interface RowDoubt extends Pick<Doubt, "reason" | "fixes"> {
  /** The first and last row of each run, counted from 1 among the rows that were delivered. */
  rows: [number, number][];
}

export interface Column {
  name: string;
  type: "INTEGER" | "REAL" | "TEXT" | "BLOB";
  /** A currency, or `%` where the values are fractions. */
  unit?: string;
  /** True and false have become 1 and 0. */
  boolean?: true;
  /** The values have become ISO dates. */
  date?: true;
  /** In text that is in no doubt, a value that arithmetic would misread: SQLite takes `2025-03-04` for 2025. */
  nonNumber?: string;
  doubt?: Doubt;
}

/** A fact that the caller should know, and the options that would overrule it. */
export interface Note {
  text: string;
  column?: string;
  options?: ReadOptions;
}

export interface Table {
  /** Of every column. */
  names: string[];
  /** Those that were asked for. */
  columns: Column[];
  rowCount: number;
  notes: Note[];
  rowDoubts: RowDoubt[];
}

export type Value = null | number | bigint | string | Uint8Array;

/** A column of a batch. NaN is NULL, and a value that repeats is held once. */
export type Vector = Float64Array | { values: Value[]; codes: Int32Array };

export interface Batch {
  length: number;
  vectors: Vector[];
}

export interface Sink {
  /** Comes again, and undoes the batches so far, if later rows overturn what the first ones showed. */
  start(columns: Column[], names: string[]): void | Promise<void>;
  add(batch: Batch): void | Promise<void>;
}

export type Progress = (done: number, total: number) => void;

export function valueAt(vector: Vector, row: number): Value {
  if (!(vector instanceof Float64Array)) return vector.values[vector.codes[row]];
  return Number.isNaN(vector[row]) ? null : vector[row];
}

export function unreadable(
  { shown }: { shown: string },
  reason: string,
  { hint, code = "invalid_input" }: { hint?: string; code?: string } = {},
): ToolError {
  return new ToolError(code, `Cannot read ${quote(shown)}: ${reason}`, { hint });
}

export function tooLarge(file: { shown: string }, reason: string, hint?: string): ToolError {
  return unreadable(file, reason, { code: "too_large", hint });
}

export const unpacksTooLarge = (file: { shown: string }) => tooLarge(file, "it unpacks to more than the limit of 1 GB");
export const tooWide = (file: { shown: string }) => tooLarge(file, `it has over ${MAX_COLUMNS} columns`);

/** The entry of `files` that adds these options to the caller's own. */
export function setting({ shown, as, options }: Entry, added: ReadOptions & { as?: string }): string {
  const types = (options.types || added.types) && { ...options.types, ...added.types };
  const spaced = JSON.stringify({ path: shown, as, ...options, ...added, types }, null, 1);
  return `files: [${spaced.replace(/,\n */g, ", ").replace(/\n */g, "")}]`;
}

export function advice(entry: Entry, fixes: Fix[]): string {
  return fixes.map(({ when, options }) => `${when}: ${setting(entry, options)}`).join(". ");
}
