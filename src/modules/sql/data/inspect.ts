// What can be learned of a data file without loading it.
import { quote } from "../../../core/json.ts";
import { didYouMean } from "../../../core/near.ts";
import { type Format, MAX_FILE_BYTES } from "../../../formats/tables/formats.ts";
import { type DataFile, unreadable } from "../../../formats/tables/table.ts";
import { statOrExplain } from "../engines/sqlite/connection.ts";
import { type FileSpec, identityOf } from "./spec.ts";
import { fileVersion, onceMark } from "./version.ts";

const MAX_REMEMBERED = 1000;
const readers = () => import("../../../formats/tables/mod.ts");
const [sheets, headers] = [new Map<string, { all: string[]; used: string[] }>(), new Map<string, string[]>()];

type Found = Pick<FileSpec, "versions" | "once" | "bytes">;

export function inspect(path: string, shown: string, format: Format): Found & { file: DataFile } {
  const info = statOrExplain(path, shown), file = { path, shown, format, bytes: info.size };
  if (!info.isFile) throw unreadable(file, "it is not a regular file");
  if (info.size > MAX_FILE_BYTES) {
    throw unreadable(file, "it is over the limit of 1 GB", { code: "too_large", hint: "Import it into a database" });
  }
  // A cached table must not outlive the right to read its file.
  if (Deno.build.os !== "windows" && !isReadable(path)) {
    throw unreadable(file, "the system will not open it", { code: "permission_denied", hint: "Check its rights" });
  }
  return { file, versions: { [path]: fileVersion(path, info) }, once: onceMark(info), bytes: info.size };
}

function isReadable(path: string): boolean {
  try {
    Deno.openSync(path).close();
    return true;
  } catch (error) {
    if (error instanceof Deno.errors.PermissionDenied) return false;
    throw error;
  }
}

export function sheetsIn(file: DataFile, { versions, once }: Found): Promise<{ all: string[]; used: string[] }> {
  return remembered(sheets, JSON.stringify([versions, once]), async () => (await readers()).sheetsOf(file));
}

/** The names of its columns, as the first rows show them. */
export function headerOf(spec: FileSpec): Promise<string[]> {
  return remembered(headers, identityOf(spec), async () => (await readers()).columnNames(spec.source));
}

async function remembered<T>(known: Map<string, T>, key: string, find: () => Promise<T>): Promise<T> {
  if (known.size >= MAX_REMEMBERED) known.clear();
  return known.get(key) ?? known.set(key, await find()).get(key)!;
}

/** By name, or by a number from 1. */
export function pick(file: { shown: string }, kind: "sheet" | "table", wanted: string, names: string[]): string {
  const found = names.find((name) => name.toLowerCase() === wanted.toLowerCase()) ?? names[Number(wanted) - 1];
  if (found !== undefined) return found;
  const hint = didYouMean(wanted, names, `It has: ${names.slice(0, 30).map((name) => quote(name)).join(", ")}`);
  throw unreadable(file, `it has no ${kind} ${quote(wanted)}`, { code: "not_found", hint });
}
