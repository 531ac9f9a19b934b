import { messageOf } from "../../../core/errors.ts";
import { MAX_COLUMNS } from "../formats.ts";
import type { Field, Note, Progress, Reader, TableSpec } from "../table.ts";
import { isEmpty, setting, textOf, tooLarge, unreadable } from "../table.ts";
import { MISSING } from "../typing/evidence.ts";
import { isValue } from "./header.ts";
import { type Item, lineItems, UNWRAP_HINT, valueItems } from "./json_items.ts";
import { isObject, isRawJSON, rawJSON, type Records } from "./json_layouts.ts";
import { unwrap } from "./json_unwrap.ts";
import { textChunks, wrongEncoding } from "./text.ts";

/** A number that might not survive as a JavaScript one: long, huge, or whole but written as a real. */
const DELICATE = /[\d.]{16}|\d[eE][-+]?\d{3}|\.0+\s*[,}\]]/;
/** Each part of a parsed value takes a few hundred bytes, however short it is. */
const MAX_PARTS = 1_000_000;
const SAMPLE_ROWS = 20;

export function open(spec: TableSpec, progress: Progress): Reader {
  const [start = ""] = textChunks(spec, () => {});
  if (start.slice(0, 2).includes("\0")) throw wrongEncoding(spec);
  // No rows are no bytes in JSON Lines, but "[]" in JSON.
  if (!start && spec.format === "json") throw unreadable(spec, "it is empty");
  // Either kind of file is often saved under the other's extension.
  const isArray = (spec.format === "json" ? /^\s*\[/ : /^\s*\[\s*[{\r\n]/).test(start);
  const items = () =>
    spec.format === "json" || isArray ? valueItems(spec, progress, isArray) : lineItems(spec, progress);
  return () => {
    const names: string[] = [], notes: Note[] = [];
    const values = items().map((item) => parse(spec, item));
    const records = spec.format === "json" && !isArray ? recordsIn(spec, values, notes) : { rows: values };
    return { names, notes, typed: true, batches: rowsOf(withHeader(spec, records, notes), names, notes) };
  };
}

function parse(spec: TableSpec, { text, line }: Item): unknown {
  if (text.length > MAX_PARTS && !text.matchAll(/[,[{]/g).drop(MAX_PARTS).next().done) {
    throw tooLarge(spec, `the JSON value on line ${line} has over a million parts`, UNWRAP_HINT);
  }
  try {
    return JSON.parse(text, DELICATE.test(text) ? keepDigits : undefined);
  } catch (error) {
    const [, reason, lineInItem = 1] = /^(.*?)(?: at position.*line (\d+).*)?$/s.exec(messageOf(error))!;
    throw unreadable(spec, `line ${line + Number(lineInItem) - 1} is not valid JSON (${reason.slice(0, 120)})`);
  }
}

function keepDigits(_key: string, value: unknown, context?: { source: string }): unknown {
  if (typeof value !== "number") return value;
  return Math.abs(value) < 2 ** 53 && String(value) === context!.source ? value : rawJSON(context!.source);
}

/** The first `count` items, and all of them still to be read. */
function peek(items: Iterable<unknown>, count: number): [unknown[], Generator<unknown>] {
  const rest = Iterator.from(items), first: unknown[] = [];
  for (let next; first.length < count && !(next = rest.next()).done;) first.push(next.value);
  function* all() {
    yield* first;
    yield* rest;
  }
  return [first, all()];
}

function recordsIn(spec: TableSpec, values: Iterable<unknown>, notes: Note[]): Records {
  const [first, rows] = peek(values, 2);
  return first.length === 1 && isObject(first[0]) ? unwrap(spec, first[0], notes) : { rows };
}

/** Where the rows are arrays, one of them may hold the names. */
function withHeader(spec: TableSpec, records: Records, notes: Note[]): Records {
  const { headerRow } = spec.options;
  if (records.header || headerRow === 0) return records;
  const [[first], rows] = peek(headerRow ? Iterator.from(records.rows).drop(headerRow - 1) : records.rows, 1);
  if (!Array.isArray(first)) {
    if (!headerRow) return { rows };
    throw unreadable(spec, `headerRow is ${headerRow}, but that item is not an array of names`, {
      hint: "Leave it out: the keys of objects name their columns",
    });
  }
  const header = first.map((name) => textOf(toField(name)));
  if (headerRow) return { header, rows: rows.drop(1) };
  if (!first.some((name) => typeof name === "string") || header.some(isValue)) return { rows };

  const [[, ...below], all] = peek(rows, SAMPLE_ROWS);
  const isHeader = header.some((name, at) => {
    const under = below.map((row) => Array.isArray(row) ? toField(row[at]) : null).filter((field) => !isEmpty(field));
    const isOverValues = under.length && under.every((field) => typeof field === "number" || isValue(field));
    return typeof first[at] === "string" && !MISSING.test(name) && isOverValues;
  });
  const text = isHeader ? "The first array names the columns. If it is data" : "If the first array names the columns";
  notes.push({ text: `${text}: ${setting(spec, `"headerRow": ${isHeader ? 0 : 1}`)}` });
  return isHeader ? { header, rows: all.drop(1) } : { rows: all };
}

function* rowsOf({ header = [], rows }: Records, names: string[], notes: Note[]): Generator<Field[][]> {
  const places = new Map(header.map((name, at) => [`column_${at + 1}`, names.push(name) - 1]));
  for (const record of rows) {
    const members = isObject(record)
      ? record
      : Array.isArray(record)
      ? Object.fromEntries(record.slice(0, MAX_COLUMNS + 1).map((value, at) => [`column_${at + 1}`, value]))
      : { value: record };
    const fields: Field[] = [];
    for (const key of Object.keys(members)) {
      if (!places.has(key)) places.set(key, names.push(key) - 1);
      fields[places.get(key)!] = toField(members[key]);
    }
    if (!fields.every(isEmpty)) yield [fields];
  }
  if (names.length) return;
  // An export of no rows is a fair answer, but SQLite has no table without a column.
  names.push("value");
  notes.push({ text: 'It has no rows, so its columns are not known. "value" stands in for them' });
}

function toField(value: unknown): Field {
  if (typeof value === "boolean") return Number(value);
  return typeof value === "object" && value !== null && !isRawJSON(value) ? JSON.stringify(value) : value as Field;
}
