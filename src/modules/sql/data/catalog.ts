// Every table that one call can see beside its database, by name.
import { invalid, type ToolError } from "../../../core/errors.ts";
import { quote } from "../../../core/json.ts";
import { formatOf, isWorkbook } from "../../../formats/tables/formats.ts";
import { setting } from "../../../formats/tables/table.ts";
import { statOrExplain } from "../engines/sqlite/connection.ts";
import { foldCase } from "../engines/sqlite/sql_text.ts";
import { MEMORY, type Source, type Surroundings } from "../source.ts";
import { type Listed, tablesAt } from "./file_tables.ts";
import { isPattern } from "./patterns.ts";
import type { FileEntry } from "./spec.ts";

export interface Catalog {
  /** The real path of the database, if `dbPath` is one. */
  database?: string;
  /** By `foldCase` of the name. */
  tables: Map<string, Listed>;
}

/** `path` is the real path of `dbPath`. */
export async function readCatalog(source: Source, path: string, ctx: Surroundings): Promise<Catalog> {
  const { dbPath, files = [], encoding, served = [] } = source;
  const added: Listed[] = [...served], given = new Map<string, FileEntry>();
  for (const one of files) {
    const own = typeof one === "string" ? { path: one } : (await import("./entries.ts")).parseFileEntry(one);
    const entry: FileEntry = { encoding, ...own }, real = ctx.paths.read(entry.path);
    given.set(real, entry);
    added.push(...await tablesAt(real, entry, ctx));
  }
  const isData = path !== MEMORY && Boolean(
    given.get(path)?.delimiter || formatOf(path) || formatOf(dbPath) || isPattern(path) ||
      statOrExplain(path, dbPath).isDirectory,
  );
  // An entry for a file that `dbPath` holds says how to read it, so it takes that file's place, or one sheet's.
  const isReplaced = (file: string) => {
    const entry = given.get(file);
    return entry && !(isWorkbook(formatOf(file)) && entry.sheet && entry.as);
  };
  const tables = new Map<string, Listed>();
  for (const table of isData && !isReplaced(path) ? await tablesAt(path, { path: dbPath, encoding }, ctx) : []) {
    if (!isPattern(path) && Object.keys(table.versions).some(isReplaced)) continue;
    if (added.some((one) => isSameSheet(table, one))) continue;
    const other = tables.get(foldCase(table.name));
    tables.set(foldCase(table.name), other ? { ...table, failure: clash(table, other.shown) } : table);
  }
  for (const table of added) {
    const other = tables.get(foldCase(table.name));
    if (other && !refines(table, other)) throw clash(table, other.shown);
    tables.set(foldCase(table.name), table);
  }
  return { database: isData || path === MEMORY ? undefined : path, tables };
}

export function clash(table: Listed, other: string): ToolError {
  const message = `Both ${quote(other)} and ${quote(table.shown)} have a table named ${quote(table.name)}`;
  if ("about" in table) return invalid(message, 'Give the query another name in "as"');
  const entry = "source" in table ? table.source : { shown: table.shown, options: {} };
  return invalid(message, `Rename one: ${setting(entry, { as: "other" })}`);
}

function isSameSheet(a: Listed, b: Listed): boolean {
  return "source" in a && "source" in b && a.source.pattern === b.source.pattern &&
    a.source.options.sheet === b.source.options.sheet && JSON.stringify(a.versions) === JSON.stringify(b.versions);
}

/** Whether it is the same table with more options, as when a caller adds the entry that a hint gave. */
function refines(later: Listed, earlier: Listed): boolean {
  if (!("source" in later && "source" in earlier && isSameSheet(later, earlier))) return false;
  const settings = ({ source: { options: { types, ...options } } }: typeof later) =>
    new Set(
      [...Object.entries(options), ...Object.entries(types ?? {})].filter(([, value]) => value !== undefined).map(
        String,
      ),
    );
  const [more, fewer] = [settings(later), settings(earlier)];
  return more.size > fewer.size && more.isSupersetOf(fewer);
}
