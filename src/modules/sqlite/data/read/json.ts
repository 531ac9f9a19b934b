import { messageOf } from "../../../../core/errors.ts";
import { isRecord, quote } from "../../../../core/json.ts";
import { didYouMean } from "../../../../core/near.ts";
import { MAX_COLUMNS } from "../formats.ts";
import {
  type Cell,
  isEmpty,
  type Note,
  type Progress,
  type Reader,
  setting,
  type TableSpec,
  unreadable,
} from "../table.ts";
import { type Item, lineItems, UNWRAP_HINT, valueItems } from "./json_items.ts";
import { textChunks, wrongEncoding } from "./text.ts";

/** TypeScript does not declare these yet. */
const { rawJSON, isRawJSON } = JSON as unknown as {
  rawJSON(text: string): unknown;
  isRawJSON(value: unknown): boolean;
};
/** A number that might not survive as a JavaScript one: long, huge, or whole but written as a real. */
const DELICATE = /[\d.]{16}|\d[eE][-+]?\d{3}|\.0+\s*[,}\]]/;
/** Each part of a parsed value takes a few hundred bytes, however short it is. */
const MAX_PARTS = 1_000_000;
const WHOLE_FILE = "$";

const isObject = (value: unknown): value is Record<string, unknown> => isRecord(value) && !isRawJSON(value);

export function open(spec: TableSpec, progress: Progress): Reader {
  const [start = ""] = textChunks(spec, () => {});
  if (start.slice(0, 2).includes("\0")) throw wrongEncoding(spec);
  // Either kind of file is often saved under the other's extension.
  const isArray = (spec.format === "json" ? /^\s*\[/ : /^\s*\[\s*[{\r\n]/).test(start);
  const items = () =>
    spec.format === "json" || isArray ? valueItems(spec, progress, isArray) : lineItems(spec, progress);
  return () => {
    const names: string[] = [], notes: Note[] = [];
    const values = items().map((item) => parse(spec, item));
    const records = spec.format === "json" && !isArray ? unwrap(spec, values, notes) : values;
    return { names, notes, typed: true, batches: rowsOf(records, names) };
  };
}

function parse(spec: TableSpec, { text, line }: Item): unknown {
  if (text.length > MAX_PARTS && !text.matchAll(/[,[{]/g).drop(MAX_PARTS).next().done) {
    throw unreadable(spec, `the JSON value on line ${line} has over a million parts`, {
      code: "too_large",
      hint: UNWRAP_HINT,
    });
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

/** A file that is one object, such as `{"data": [{…}]}`, has its rows in its list of objects. */
function* unwrap(spec: TableSpec, values: IteratorObject<unknown>, notes: Note[]): Generator<unknown> {
  const first = [values.next(), values.next()].filter(({ done }) => !done).map(({ value }) => value);
  const [whole] = first, { sheet } = spec.options;
  if (first.length !== 1 || !isObject(whole) || sheet === WHOLE_FILE) {
    yield* first;
    return yield* values;
  }
  const lists = Object.keys(whole).filter((key) => Array.isArray(whole[key]));
  if (sheet !== undefined && !lists.includes(sheet)) {
    const hint = didYouMean(sheet, lists, `"sheet" names a key that holds a list, or is "${WHOLE_FILE}"`);
    throw unreadable(spec, `it has no list ${quote(sheet)}`, { code: "not_found", hint });
  }
  const tables = sheet === undefined ? lists.filter((key) => isObject((whole[key] as unknown[])[0])) : [sheet];
  if (tables.length !== 1) {
    const how = setting(spec, `"sheet": ${quote(tables[0] ?? "")}`);
    if (tables.length) notes.push({ text: `It is one object, so one row. For the rows of one of its lists: ${how}` });
    return yield whole;
  }
  if (sheet === undefined && Object.keys(whole).length > 1) {
    const how = setting(spec, `"sheet": "${WHOLE_FILE}"`);
    notes.push({ text: `The rows are the list ${quote(tables[0], 40)}. For the keys beside it: ${how}` });
  }
  yield* whole[tables[0]] as unknown[];
}

function* rowsOf(records: Iterable<unknown>, names: string[]): Generator<Cell[][]> {
  const places = new Map<string, number>();
  for (const record of records) {
    const fields = isObject(record)
      ? record
      : Array.isArray(record)
      ? Object.fromEntries(record.slice(0, MAX_COLUMNS + 1).map((value, at) => [`column_${at + 1}`, value]))
      : { value: record };
    const cells: Cell[] = [];
    for (const key of Object.keys(fields)) {
      if (!places.has(key)) places.set(key, names.push(key) - 1);
      cells[places.get(key)!] = toCell(fields[key]);
    }
    if (!cells.every(isEmpty)) yield [cells];
  }
}

function toCell(value: unknown): Cell {
  if (typeof value === "boolean") return Number(value);
  return typeof value === "object" && value !== null && !isRawJSON(value) ? JSON.stringify(value) : value as Cell;
}
