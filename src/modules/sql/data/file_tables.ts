// Which tables a file or a folder holds. Nothing is loaded here.
import { join, parse } from "node:path";
import { invalid, isToolError, type ToolError } from "../../../core/errors.ts";
import { quote } from "../../../core/json.ts";
import { didYouMean } from "../../../core/near.ts";
import { connect, statOrExplain } from "../engines/sqlite/connection.ts";
import { explain } from "../engines/sqlite/explain.ts";
import { listRelations } from "../engines/sqlite/schema.ts";
import type { Surroundings } from "../source.ts";
import { attempt } from "./cache.ts";
import type { FileEntry } from "./entries.ts";
import { formatOf, MAX_FILE_BYTES, refuseUnreadFormat } from "../../../formats/tables/formats.ts";
import { setting, type TableSpec, unreadable } from "../../../formats/tables/table.ts";
import { fileVersion, mayHaveLog, onceMark } from "./version.ts";

/** In a folder, a file that cannot be read keeps its name and its error, and costs the other files nothing. */
export type Table = TableSpec | { name: string; path: string; shown: string; failure: ToolError };

const MAX_REMEMBERED = 200;
const sheetsByVersion = new Map<string, { all: string[]; used: string[] }>();

/** `path` is the real path of `entry.path`. */
export async function tablesAt(path: string, entry: FileEntry, ctx: Surroundings): Promise<Table[]> {
  const info = statOrExplain(path, entry.path);
  const tables = info.isDirectory ? await folderTables(path, entry, ctx) : await fileTables(path, entry, ctx);
  const { as } = entry;
  if (!as) return tables;
  if (tables.length === 1) return [{ ...tables[0], name: usable(as) }];
  return tables.map((table) => {
    const part = info.isDirectory || "failure" in table ? table.name : table.options.sheet;
    return { ...table, name: usable(`${as}_${part}`) };
  });
}

async function folderTables(folder: string, entry: FileEntry, ctx: Surroundings): Promise<Table[]> {
  const tables: Table[] = [];
  for (const { name, isFile } of [...Deno.readDirSync(folder)].sort((a, b) => a.name < b.name ? -1 : 1)) {
    const path = join(folder, name);
    // Excel marks an open workbook with a "~$" file. A link is no `isFile`, so none is followed.
    if (!isFile || !formatOf(name) || /^(\.|~\$)/.test(name) || !ctx.paths.mayRead(path)) continue;
    const shown = ctx.paths.show(path);
    try {
      tables.push(...await fileTables(path, { ...entry, path: shown }, ctx));
    } catch (error) {
      if (!isToolError(error)) throw error;
      tables.push({ name: usable(parse(name).name), path, shown, failure: error });
    }
  }
  if (tables.length) return tables;
  throw unreadable({ shown: entry.path }, "it is a folder with no csv, tsv, json, jsonl or xlsx file directly in it", {
    hint: "Name a database or a data file. With nothing open, sqlite_status lists them",
  });
}

async function fileTables(path: string, entry: FileEntry, ctx: Surroundings): Promise<TableSpec[]> {
  const { path: typed, as: _, ...options } = entry;
  refuseUnreadFormat(typed);
  const info = statOrExplain(path, typed);
  const shown = typed === path ? ctx.paths.show(path) : typed;
  const file = { path, shown, options, version: fileVersion(path, info), once: onceMark(info), bytes: info.size };
  if (!info.isFile) throw unreadable(file, "it is not a regular file");
  const format = formatOf(path) ?? formatOf(typed) ?? (options.delimiter && "csv");
  if (!format) return databaseTables(file, ctx);
  if (info.size > MAX_FILE_BYTES) {
    throw unreadable(file, "it is over the limit of 1 GB", { code: "too_large", hint: "Import it into a database" });
  }
  // A cached table must not outlive the right to read its file.
  if (Deno.build.os !== "windows" && !attempt(() => (Deno.openSync(path).close(), true))) {
    throw unreadable(file, "the system will not open it", { code: "permission_denied", hint: "Check its rights" });
  }
  const stem = usable(parse(formatOf(typed) ? typed : path).name);
  if (format !== "xlsx") return [{ ...file, format, name: stem }];

  const { all, used } = await sheetsOf(file);
  const sheets = options.sheet === undefined ? used : [pick(file, "sheet", options.sheet, all)];
  if (!sheets.length) throw unreadable(file, "every sheet is empty");
  const nameOf = (sheet: string) => sheets.length > 1 ? usable(`${stem}_${sheet}`) : stem;
  return sheets.map((sheet) => ({ ...file, format, name: nameOf(sheet), options: { ...options, sheet } }));
}

type File = Omit<TableSpec, "name" | "format">;

async function sheetsOf(file: File): Promise<{ all: string[]; used: string[] }> {
  const key = file.once ?? file.version;
  if (!sheetsByVersion.has(key)) {
    const { Workbook } = await import("../../../formats/tables/xlsx/workbook.ts");
    const workbook = await Workbook.open(file);
    if (sheetsByVersion.size >= MAX_REMEMBERED) sheetsByVersion.clear();
    sheetsByVersion.set(key, { all: [...workbook.sheets.keys()], used: await workbook.usedSheets() });
  }
  return sheetsByVersion.get(key)!;
}

function databaseTables(file: File, { policy }: Surroundings): TableSpec[] {
  const once = mayHaveLog(file.path) ? crypto.randomUUID() : file.once;
  let names;
  try {
    using db = connect(file.path);
    names = listRelations(db).map(({ name }) => name);
  } catch (thrown) {
    const error = explain(thrown, { shown: file.shown, policy });
    if (!isToolError(error) || error.code !== "invalid_input" || error.hint) throw error;
    throw invalid(error.message, `For delimited text: ${setting(file, '"delimiter": ","')}`);
  }
  const { sheet } = file.options;
  return (sheet === undefined ? names : [pick(file, "table", sheet, names)])
    .map((name) => ({ ...file, once, name, format: "database", options: { sheet: name } }));
}

function pick(file: File, kind: "sheet" | "table", wanted: string, names: string[]): string {
  const found = names.find((name) => name.toLowerCase() === wanted.toLowerCase()) ?? names[Number(wanted) - 1];
  if (found !== undefined) return found;
  const hint = didYouMean(wanted, names, `It has: ${names.slice(0, 30).map((name) => quote(name)).join(", ")}`);
  throw unreadable(file, `it has no ${kind} ${quote(wanted)}`, { code: "not_found", hint });
}

/** SQLite keeps names that start with "sqlite_" for itself, and macOS spells accents as nobody types them. */
function usable(name: string): string {
  return name.normalize().replace(/^(?=sqlite_)/i, "_");
}
