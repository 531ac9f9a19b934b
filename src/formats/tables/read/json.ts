import { messageOf } from "../../../core/errors.ts";
import { Block } from "../block.ts";
import { type Field, isEmpty, textOf } from "../fields.ts";
import { MAX_COLUMNS } from "../formats.ts";
import { isValue } from "../layout/rows.ts";
import { close, type Input, type Reading, type Remarks, takeFirst } from "../reading.ts";
import { type Note, tooLarge, unreadable } from "../table.ts";
import { isMissing } from "../typing/words.ts";
import { textChunks, wrongEncoding } from "./bytes.ts";
import { type Item, lineItems, UNWRAP_HINT, valueItems } from "./json_items.ts";
import { isObject, isRawJSON, rawJSON, type Records } from "./json_layouts.ts";
import { unwrap } from "./json_unwrap.ts";
import { markedInJson } from "./marked_text.ts";

/**
 * A number that might not survive as a JavaScript one: long, huge, or whole but written as a real. Apart and spelt out,
 * these are matched several times faster than one pattern with a count.
 */
const DELICATE = [new RegExp("[\\d.]".repeat(16), "g"), /[eE][-+]?\d\d\d+\s*(?:[,}\]]|$)/g, /\.0+\s*[,}\]]/g];
/** Each part of a parsed value takes a few hundred bytes, however short it is. */
const MAX_PARTS = 1_000_000;
/** A string, or what Python writes outside one though JSON has no such number. */
const NOT_FINITE = /"[^"\\]*(?:\\.[^"\\]*)*"|NaN|Infinity/g;
const SAMPLE_ROWS = 20;
const BLOCK_ROWS = 4096;

export async function read(input: Input): Promise<Reading> {
  const [[start = ""], unread] = await takeFirst(textChunks(input));
  await close(unread);
  if (start.slice(0, 2).includes("\0")) throw wrongEncoding(input);
  // No rows are no bytes in JSON Lines, but "[]" in JSON.
  const isJson = input.format === "json";
  if (!start && isJson) throw unreadable(input, "it is empty");
  // Either kind of file is often saved under the other's extension.
  const isArray = (isJson ? /^\s*\[/ : /^\s*\[\s*[{\r\n]/).test(start);
  const needed = SAMPLE_ROWS + (input.options.headerRow ?? 0);
  const items = isJson || isArray ? valueItems(input, isArray) : lineItems(input);
  const [first, rest] = await takeFirst(items, (first) => first.flat().length > needed);
  const rows = first.flat().map((item) => parse(input, item)), remarks: Remarks = { notes: [], doubts: [] };
  const isWrapped = isJson && !isArray && rows.length === 1 && isObject(rows[0]);
  const records = isWrapped ? unwrap(input, rows[0] as Record<string, unknown>, remarks.notes) : { rows };
  const { header = [], rows: head } = withHeader(input, records, remarks), names = [...header];
  async function* values() {
    yield head;
    for await (const items of rest) yield parseAll(input, items);
  }
  const marked = markedInJson(start), isMarked = (at: number) => marked.has(JSON.stringify(names[at]));
  return { ...remarks, names, isMarked, mayHaveTotals: true, blocks: blocksOf(values(), names, remarks.notes) };
}

/** One pass over many items is quicker than one over each. Those that need more care are then parsed alone. */
function parseAll(input: Input, items: Item[]): unknown[] {
  const text = `[${items.map(({ text }) => text).join()}]`;
  let values: unknown[] = [];
  try {
    if (text.length < MAX_PARTS) values = JSON.parse(text);
  } catch { /* The item at fault will name its line. */ }
  if (values.length !== items.length) return items.map((item) => parse(input, item));
  for (const pattern of DELICATE) {
    pattern.lastIndex = 0;
    for (let at = -1, end = 0; pattern.test(text); pattern.lastIndex = end) {
      while (end < pattern.lastIndex - 1) end += items[++at].text.length + 1;
      values[at] = parse(input, items[at]);
    }
  }
  return values;
}

function parse(input: Input, { text, line }: Item): unknown {
  if (text.length > MAX_PARTS && !text.matchAll(/[,[{]/g).drop(MAX_PARTS).next().done) {
    throw tooLarge(input, `the JSON value on line ${line} has over a million parts`, UNWRAP_HINT);
  }
  try {
    return JSON.parse(text, DELICATE.some((pattern) => text.search(pattern) >= 0) ? keepDigits : undefined);
  } catch (error) {
    const mended = text.replace(
      NOT_FINITE,
      (found) => found === "NaN" ? "null" : found === "Infinity" ? "9e999" : found,
    );
    if (mended !== text) return parse(input, { text: mended, line });
    const [, reason, lineInItem = 1] = /^(.*?)(?: at position.*line (\d+).*)?$/s.exec(messageOf(error))!;
    throw unreadable(input, `line ${line + Number(lineInItem) - 1} is not valid JSON (${reason.slice(0, 120)})`);
  }
}

function keepDigits(_key: string, value: unknown, context?: { source: string }): unknown {
  if (typeof value !== "number") return value;
  return Math.abs(value) < 2 ** 53 && String(value) === context!.source ? value : rawJSON(context!.source);
}

/** Where the rows are arrays, one of them may hold the names. */
function withHeader(input: Input, records: Records, { notes, doubts }: Remarks): Records {
  const { headerRow } = input.options;
  if (records.header || headerRow === 0) return records;
  const rows = [...records.rows].slice((headerRow ?? 1) - 1), [first] = rows;
  if (!Array.isArray(first)) {
    if (!headerRow) return { rows };
    throw unreadable(input, `headerRow is ${headerRow}, but that item is not an array of names`, {
      hint: "Leave it out: the keys of objects name their columns",
    });
  }
  const header = first.map((name) => textOf(toField(name)));
  if (headerRow) return { header, rows: rows.slice(1) };
  if (!first.some((name) => typeof name === "string") || header.some(isValue)) return { rows };

  const isHeader = header.some((name, at) => {
    const under = rows.slice(1, SAMPLE_ROWS).map((row) => Array.isArray(row) ? toField(row[at]) : null)
      .filter((field) => !isEmpty(field));
    const isOverValues = under.length && under.every((field) => typeof field === "number" || isValue(field));
    return typeof first[at] === "string" && !isMissing(name) && isOverValues;
  });
  if (isHeader) notes.push({ text: "The first array names the columns. If it is data", options: { headerRow: 0 } });
  else {
    const fixes = [{ when: "If so", options: { headerRow: 1 } }, { when: "If it is data", options: { headerRow: 0 } }];
    doubts.push({ reason: "the first array may name the columns", fixes });
  }
  return isHeader ? { header, rows: rows.slice(1) } : { rows };
}

async function* blocksOf(
  pieces: AsyncIterable<Iterable<unknown>>,
  names: string[],
  notes: Note[],
): AsyncGenerator<Block> {
  /** For each column, its key in a row. */
  const keys = names.map((_, at) => `column_${at + 1}`), known = new Set(keys);
  let rowCount = 0;
  const blockOf = (rows: Record<string, unknown>[]) => {
    const first = (rowCount += rows.length) - rows.length + 1;
    const field = (row: number, at: number) => {
      const value = rows[row][keys[at]];
      // A row that lacks the key "constructor" inherits one.
      const isPlain = typeof value !== "object" && typeof value !== "function";
      return isPlain ? value as Field : Object.hasOwn(rows[row], keys[at]) ? toField(value) : null;
    };
    return Block.over({ field, width: () => keys.length, line: (row) => first + row }, rows.length);
  };
  for await (const records of pieces) {
    const rows = [];
    for (const record of records) {
      const members = isObject(record)
        ? record
        : Array.isArray(record)
        ? Object.fromEntries(record.slice(0, MAX_COLUMNS + 1).map((value, at) => [`column_${at + 1}`, value]))
        : { value: record };
      let at = 0, isFilled = false;
      for (const key in members) {
        isFilled ||= !isEmpty(members[key] as Field);
        if (key === keys[at++] || known.has(key)) continue;
        known.add(key);
        keys.push(key);
        names.push(key);
      }
      if (isFilled && rows.push(members) === BLOCK_ROWS) yield blockOf(rows.splice(0));
    }
    if (rows.length) yield blockOf(rows);
  }
  if (names.length) return;
  // An export of no rows is a fair answer, but a table needs a column.
  names.push("value");
  notes.push({ text: 'It has no rows, so its columns are not known. "value" stands in for them' });
}

function toField(value: unknown): Field {
  return typeof value === "object" && value !== null && !isRawJSON(value) ? JSON.stringify(value) : value as Field;
}
