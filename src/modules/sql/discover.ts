import { join } from "node:path";
import type { Paths, Place } from "../../core/policy.ts";
import { formatOf } from "../../formats/tables/formats.ts";

const MAX_FOUND = 50;
const MAX_VISITED = 20_000;
const DATABASE = /\.(db|db3|sqlite|sqlite3|s3db|gpkg|mbtiles)$/i;
const SKIPPED = /^(\..*|~\$.*|node_modules|__pycache__|site-packages)$/;

/** The data under the roots, shallowest first, and databases before data files. It follows no link. */
export function discover(roots: Place[], paths: Paths): { available: string[]; truncated: boolean } {
  const databases: string[] = [], tables: string[] = [], json: string[] = [];
  const result = (stopped: boolean) => {
    const found = [...databases, ...tables, ...json];
    return { available: found.slice(0, MAX_FOUND).map(paths.show), truncated: stopped || found.length > MAX_FOUND };
  };
  const folders = new Set(roots.map(({ real }) => real));
  let visited = 0;
  for (const folder of folders) {
    for (const entry of entriesOf(folder)) {
      const path = join(folder, entry.name);
      if (++visited > MAX_VISITED || databases.length > MAX_FOUND) return result(true);
      const format = formatOf(entry.name);
      const mayBeData = entry.isDirectory || format || !entry.name.includes(".") || DATABASE.test(entry.name);
      if (!mayBeData || SKIPPED.test(entry.name) || !paths.mayRead(path)) continue;
      if (entry.isDirectory) folders.add(path);
      if (!entry.isFile) continue;
      if (format === "json") {
        if (json.length <= MAX_FOUND && holdsRecords(path)) json.push(path);
      } else if (format) tables.push(path);
      else if (isDatabase(path)) databases.push(path);
    }
  }
  return result(false);
}

export function entriesOf(folder: string): Deno.DirEntry[] {
  try {
    return [...Deno.readDirSync(folder)].sort((a, b) => a.name < b.name ? -1 : 1);
  } catch (error) {
    if (error instanceof Deno.errors.NotCapable) throw error;
    return [];
  }
}

/** Many programs give their databases no extension, so the header decides. */
function isDatabase(path: string): boolean {
  return startOf(path).startsWith("SQLite format 3");
}

/** Most JSON files are settings. Data starts with a list of objects, or has one near the top. */
function holdsRecords(path: string): boolean {
  return /^\s*\[|\[\s*\{/.test(startOf(path));
}

function startOf(path: string): string {
  try {
    using file = Deno.openSync(path);
    const header = new Uint8Array(256);
    file.readSync(header);
    return new TextDecoder().decode(header);
  } catch {
    return "";
  }
}
