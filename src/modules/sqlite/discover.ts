import { join } from "node:path";
import type { Paths, Place } from "../../core/policy.ts";

const MAX_FOUND = 50;
const MAX_VISITED = 20_000;
const DATABASE = /\.(db|db3|sqlite|sqlite3|s3db|gpkg|mbtiles)$/i;
const SKIPPED = /^(\..*|node_modules|__pycache__|site-packages)$/;

/** The data under the roots, shallowest first. It follows no link. */
export function discover(roots: Place[], paths: Paths): { available: string[]; truncated: boolean } {
  const available: string[] = [];
  const folders = new Set(roots.map(({ real }) => real));
  let visited = 0;
  for (const folder of folders) {
    for (const entry of entriesOf(folder)) {
      const path = join(folder, entry.name);
      if (++visited > MAX_VISITED) return { available, truncated: true };
      if (SKIPPED.test(entry.name) || !paths.mayRead(path)) continue;
      if (entry.isDirectory) folders.add(path);
      else if (entry.isFile && isDatabase(path, entry.name)) {
        if (available.length === MAX_FOUND) return { available, truncated: true };
        available.push(paths.show(path));
      }
    }
  }
  return { available, truncated: false };
}

function entriesOf(folder: string): Deno.DirEntry[] {
  try {
    return [...Deno.readDirSync(folder)].sort((a, b) => a.name < b.name ? -1 : 1);
  } catch (error) {
    if (error instanceof Deno.errors.NotCapable) throw error;
    return [];
  }
}

/** Browsers and other programs give their databases no extension, so the header decides. */
function isDatabase(path: string, name: string): boolean {
  if (name.includes(".") && !DATABASE.test(name)) return false;
  try {
    using file = Deno.openSync(path);
    const header = new Uint8Array(15);
    file.readSync(header);
    return new TextDecoder().decode(header) === "SQLite format 3";
  } catch {
    return false;
  }
}
