// Which tables a file, a folder or a pattern holds. Nothing is loaded here.
import { isToolError, type ToolError } from "../../../core/errors.ts";
import { quote } from "../../../core/json.ts";
import { formatOf, isWorkbook, refuseUnreadFormat, stemOf } from "../../../formats/tables/formats.ts";
import { setting, unreadable } from "../../../formats/tables/table.ts";
import { statOrExplain } from "../engines/sqlite/connection.ts";
import type { Surroundings } from "../source.ts";
import { databaseTables } from "./database_tables.ts";
import { headerOf, inspect, pick, sheetsIn } from "./inspect.ts";
import { expand, isPattern, visibleIn } from "./patterns.ts";
import { type FileEntry, type FileSpec, type TableSpec, usable } from "./spec.ts";

/** In a folder, a file that cannot be read keeps its name and its error, and costs the other files nothing. */
export type Listed = TableSpec | Pick<TableSpec, "name" | "shown" | "versions" | "bytes"> & { failure: ToolError };

/** `path` is the real path of `entry.path`. */
export async function tablesAt(path: string, entry: FileEntry, ctx: Surroundings): Promise<Listed[]> {
  if (isPattern(path)) return [await patternTable(entry, ctx)];
  const { isDirectory } = statOrExplain(path, entry.path);
  const tables = isDirectory ? await folderTables(path, entry, ctx) : await fileTables(path, entry, ctx);
  const { as } = entry;
  return tables.map((table) => {
    const part = isDirectory || !("source" in table) ? table.name : table.source.options.sheet;
    return as ? named(table, tables.length > 1 ? `${as}_${part}` : as) : table;
  });
}

/** A hint must repeat any name that the table's file would not give it. */
function named<Table extends Listed>(table: Table, as: string): Table {
  const name = usable(as);
  return "source" in table ? { ...table, name, source: { ...table.source, as: name } } : { ...table, name };
}

async function folderTables(folder: string, entry: FileEntry, ctx: Surroundings): Promise<Listed[]> {
  const tables: Listed[] = [];
  for (const { name, path, isFile } of visibleIn(folder, ctx.paths)) {
    if (!isFile || !formatOf(name)) continue;
    const shown = ctx.paths.show(path), isText = formatOf(name) === "txt";
    try {
      const found = await fileTables(ctx.paths.read(path), { ...entry, path: shown }, ctx);
      // Most .txt files are prose.
      if (!isText || (await headerOf(found[0] as FileSpec)).length > 1) tables.push(...found);
    } catch (failure) {
      if (!isToolError(failure)) throw failure;
      if (isText || !isGranted(path, ctx)) continue;
      tables.push({ name: usable(stemOf(name)), shown, versions: { [path]: "" }, bytes: 0, failure });
    }
  }
  if (tables.length) return tables;
  throw unreadable({ shown: entry.path }, "it is a folder with no data file directly in it", {
    hint: "Name a database or a data file. With nothing open, sqlite_status lists them",
  });
}

/** A key is known only by what its file holds, and is never listed. */
function isGranted(path: string, { paths }: Surroundings): boolean {
  try {
    return Boolean(paths.read(path));
  } catch {
    return false;
  }
}

async function fileTables(path: string, entry: FileEntry, ctx: Surroundings): Promise<TableSpec[]> {
  const { path: typed, as: _, ...options } = entry;
  refuseUnreadFormat(typed);
  const shown = typed === path ? ctx.paths.show(path) : typed;
  const format = formatOf(path) ?? formatOf(typed) ?? (options.delimiter ? "csv" : undefined);
  if (!format) return databaseTables(path, shown, options.sheet, ctx);

  const { file, ...found } = inspect(path, shown, format);
  const name = usable(stemOf(formatOf(typed) ? typed : path));
  const spec: FileSpec = { ...found, name, shown, source: { shown, options, files: [file] } };
  if (!isWorkbook(format)) return [spec];
  const { all, used } = await sheetsIn(file, found);
  const sheets = options.sheet === undefined ? used : [pick(file, "sheet", options.sheet, all)];
  if (!sheets.length) throw unreadable(file, "every sheet is empty");
  return sheets.map((sheet) => {
    const one = { ...spec, source: { ...spec.source, options: { ...options, sheet } } };
    return sheets.length > 1 ? named(one, `${name}_${sheet}`) : one;
  });
}

async function patternTable(entry: FileEntry, ctx: Surroundings): Promise<FileSpec> {
  const { path: shown, as, ...options } = entry;
  const { folder, files } = expand(shown, ctx.paths);
  const members = files.flatMap((path) => {
    refuseUnreadFormat(path);
    const format = formatOf(path) ?? (options.delimiter ? "csv" : undefined);
    return format && isGranted(path, ctx) ? [inspect(path, ctx.paths.show(path), format)] : [];
  });
  if (!members.length) {
    const hint =
      "* stands for any part of one name, and ** for any folders. With nothing open, sqlite_status lists the files";
    throw unreadable({ shown }, "no data file fits the pattern", { code: "not_found", hint });
  }
  const source = { shown, as, options, files: members.map(({ file }) => file), pattern: true };
  for (const { file, ...found } of options.sheet === undefined ? members : []) {
    const { used = [] } = isWorkbook(file.format) ? await sheetsIn(file, found) : {};
    if (used.length < 2) continue;
    throw unreadable(file, `it has several sheets: ${used.slice(0, 30).map((sheet) => quote(sheet)).join(", ")}`, {
      hint: `Name the one to read from each file: ${setting(source, { sheet: used[0] })}`,
    });
  }
  return {
    name: usable(as ?? folder),
    shown,
    source,
    versions: Object.fromEntries(members.flatMap(({ versions }) => Object.entries(versions))),
    once: members.find(({ once }) => once)?.once,
    bytes: members.reduce((sum, { bytes }) => sum + bytes, 0),
  };
}
