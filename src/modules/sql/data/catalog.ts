// Every table that one call can see beside its database, by name.
import { ToolError } from "../../../core/errors.ts";
import { quote } from "../../../core/json.ts";
import { statOrExplain } from "../engines/sqlite/connection.ts";
import { MEMORY, type Source, type Surroundings } from "../source.ts";
import { foldCase } from "../engines/sqlite/sql_text.ts";
import { parseEntry } from "./entries.ts";
import { type Table, tablesAt } from "./file_tables.ts";
import { formatOf } from "../../../formats/tables/formats.ts";
import { setting } from "../../../formats/tables/table.ts";

export interface Catalog {
  /** The real path of the database, if `dbPath` is one. */
  database?: string;
  /** By `foldCase` of the name. */
  tables: Map<string, Table>;
}

/** `path` is the real path of `dbPath`. */
export async function readCatalog(source: Source, path: string, ctx: Surroundings): Promise<Catalog> {
  const { dbPath, files = [], encoding } = source;
  const entries = files.map(parseEntry).map((entry) => ({
    entry: { encoding, ...entry },
    real: ctx.paths.read(entry.path),
  }));
  const isGiven = (file: string) => entries.some(({ real }) => real === file);
  const isText = entries.some(({ real, entry }) => real === path && entry.delimiter);
  const isData = path !== MEMORY &&
    (isText || formatOf(path) || formatOf(dbPath) || statOrExplain(path, dbPath).isDirectory);
  const tables = new Map<string, Table>();

  const added: Table[] = [];
  for (const { entry, real } of entries) added.push(...await tablesAt(real, entry, ctx));
  // An entry for a file that `dbPath` holds says how to read it, so it takes that file's place.
  for (const table of isData && !isGiven(path) ? await tablesAt(path, { path: dbPath, encoding }, ctx) : []) {
    if (isGiven(table.path)) continue;
    const other = tables.get(foldCase(table.name));
    tables.set(foldCase(table.name), other ? { ...table, failure: clash(table, other.shown) } : table);
  }
  for (const table of added) {
    const other = tables.get(foldCase(table.name));
    if (other) throw clash(table, other.shown);
    tables.set(foldCase(table.name), table);
  }
  return { database: isData || path === MEMORY ? undefined : path, tables };
}

export function clash(table: Table, other: string): ToolError {
  const message = `Both ${quote(other)} and ${quote(table.shown)} have a table named ${quote(table.name)}`;
  return new ToolError("invalid_input", message, { hint: `Rename one: ${setting(table, '"as": "other"')}` });
}
