// Finds the rows in a JSON file that is one object, such as `{"result": {"items": [{…}]}}`.
import { quote } from "../../../core/json.ts";
import { didYouMean } from "../../../core/near.ts";
import type { Input } from "../reading.ts";
import { type Note, type ReadOptions, unreadable } from "../table.ts";
import { isNested, isObject, orientedTable, orientOf, type Records, splitTable } from "./json_layouts.ts";

const WHOLE_FILE = "$";
const MAX_DEPTH = 6;

/** A list or an object inside the file, by its keys joined with points. */
interface Part {
  path: string;
  value: Record<string, unknown> | unknown[];
  depth: number;
}

export function unwrap(input: Input, whole: Record<string, unknown>, notes: Note[]): Records {
  const { sheet, orient } = input.options;
  const note = (text: string, options: ReadOptions) => notes.push({ text, options });
  const tableIn = (value: Part["value"]): Records | undefined => {
    if (Array.isArray(value)) return { rows: value };
    if (orient) return orientedTable(value, orient);
    const split = splitTable(value), seen = !split && orientOf(value);
    if (!seen) return split;
    const [taken, other, option] = seen === "index"
      ? ["row", "column", "columns"] as const
      : ["column", "row", "index"] as const;
    note(`Each key of the object is a ${taken}. To make each a ${other}`, { orient: option });
    return orientedTable(value, seen);
  };
  const oneRow = (value: Part["value"], tables: Part[]): Records => {
    const paths = tables.slice(0, 5).map(({ path }) => quote(path));
    if (paths.length) {
      note(`It is one object, so one row. For the rows in ${paths.join(" or ")}`, { sheet: tables[0].path });
    } else if (Object.values(value).some(isNested)) {
      note("It is one object, so one row. For a row for each key", { orient: "index" });
    }
    return { rows: [value] };
  };

  if (sheet === WHOLE_FILE) return { rows: [whole] };
  if (sheet !== undefined) {
    const { value } = partNamed(input, partsOf(whole), sheet);
    return tableIn(value) ?? oneRow(value, []);
  }
  const table = tableIn(whole);
  if (table) return table;

  const parts = partsOf(whole);
  const lists = parts.filter(({ value }) => Array.isArray(value) ? isNested(value[0]) : splitTable(value));
  const [list, rival] = lists;
  if (!list) return oneRow(whole, parts.filter(({ value }) => Array.isArray(value) || orientOf(value)));
  if (rival?.depth === list.depth) return oneRow(whole, lists);
  if (list.depth > 1 || Object.keys(whole).length > 1) {
    note(`The rows are the list ${quote(list.path, 80)}. For the keys beside it`, { sheet: WHOLE_FILE });
  }
  return tableIn(list.value)!;
}

/** The shallowest come first. */
function partsOf(whole: Record<string, unknown>): Part[] {
  const parts: Part[] = [{ path: "", value: whole, depth: 0 }];
  for (const { path, value, depth } of parts) {
    if (!isObject(value) || depth === MAX_DEPTH) continue;
    for (const [key, inner] of Object.entries(value)) {
      if (isNested(inner)) parts.push({ path: depth ? `${path}.${key}` : key, value: inner, depth: depth + 1 });
    }
  }
  return parts.slice(1);
}

function partNamed(input: Input, parts: Part[], sheet: string): Part {
  const part = parts.find(({ path }) => path === sheet || `${WHOLE_FILE}.${path}` === sheet);
  if (part) return part;
  const paths = parts.slice(0, 1000).map(({ path }) => path);
  const hint = didYouMean(sheet, paths, `"sheet" is a path of keys, such as "result.items", or "${WHOLE_FILE}"`);
  throw unreadable(input, `it has no list or object ${quote(sheet)}`, { code: "not_found", hint });
}
