// The ways in which one JSON value holds a table.
import { isRecord } from "../../../core/json.ts";
import { MAX_COLUMNS } from "../formats.ts";
import type { Orient } from "../table.ts";

/** TypeScript does not declare these yet. */
export const { rawJSON, isRawJSON } = JSON as unknown as {
  rawJSON(text: string): unknown;
  isRawJSON(value: unknown): boolean;
};

type Members = Record<string, unknown>;

export const isObject = (value: unknown): value is Members => isRecord(value) && !isRawJSON(value);
export const isNested = (value: unknown): value is Members | unknown[] => isObject(value) || Array.isArray(value);

export interface Records {
  rows: Iterable<unknown>;
  /** The names for rows that are arrays. */
  header?: string[];
}

const isWhole = (key: string) => /^(?:0|-?[1-9]\d{0,14})$/.test(key);
const member = (value: unknown, key: string) =>
  isNested(value) && Object.hasOwn(value, key) ? (value as Members)[key] : null;
/** Labels that only count the rows, as pandas writes them by default. */
const isCounter = (labels: unknown[]) => labels.every((label, at) => String(label) === String(at));
const asLabels = (keys: string[]) => keys.every(isWhole) ? keys.map(Number) : keys;

/** A list of names beside a list of rows, such as pandas' `split`. */
export function splitTable({ columns, index, data, rows = data }: Members): Records | undefined {
  if (!Array.isArray(columns) || columns.some(isNested) || !Array.isArray(rows)) return undefined;
  if (!rows.every((row) => Array.isArray(row) && row.length === columns.length)) return undefined;
  const header = columns.map(String);
  if (!Array.isArray(index) || isCounter(index)) return { header, rows };
  return { header: ["key", ...header], rows: rows.map((row, at) => [index[at], ...row]) };
}

/** Whether the members of an object are alike enough to be a table's rows or its columns, and which. */
export function orientOf(object: Members): Orient | undefined {
  const members = Object.values(object), [first] = members;
  if (Array.isArray(first)) {
    const isColumn = (one: unknown) => Array.isArray(one) && one.length === first.length && !one.some(isNested);
    return members.every(isColumn) ? "columns" : undefined;
  }
  if (!isObject(first) || !members.every(isObject)) return undefined;
  const keys = Object.keys(first);
  const isAlike = (one: Members) =>
    Object.keys(one).filter((key) => Object.hasOwn(first, key)).length * 2 >= keys.length;
  if (!keys.length || members.filter(isAlike).length * 2 <= members.length) return undefined;
  if (members.length > MAX_COLUMNS) return "index";
  if (keys.every(isWhole) && !Object.keys(object).every(isWhole)) return "columns";
  return members.length > 1 ? "index" : undefined;
}

/** An object with a row, or a column, for each of its keys. */
export function orientedTable(object: Members, orient: Orient): Records {
  const outer = Object.keys(object);
  const members = Object.values(object).map((one) => isNested(one) ? one : { value: one });
  const inner = [...new Set(members.flatMap((one) => Object.keys(one)))];
  if (orient === "index") {
    const rows = asLabels(outer).values().map((label, at) => [label, ...inner.map((key) => member(members[at], key))]);
    return { header: ["key", ...inner], rows };
  }
  const rows = inner.values().map((key) => members.map((one) => member(one, key)));
  if (isCounter(inner)) return { header: outer, rows };
  const labels = asLabels(inner);
  return { header: ["key", ...outer], rows: rows.map((row, at) => [labels[at], ...row]) };
}
