// Finds the tables that the loader has put on disk. Each is a database of its own, with its notes in a file beside it.
import { createHash } from "node:crypto";
import { join } from "node:path";
import type { Note, TableSpec } from "../../../formats/tables/table.ts";
import { VERSION } from "../../../core/version.ts";

/** A smaller file is read again sooner than a loader could start. A workbook is packed about five to one. */
const LARGE_BYTES = 2 << 20;

/** What lies beside a table. */
export interface Label {
  /** The file that it is a copy of. */
  source: Pick<TableSpec, "path" | "version">;
  notes: Note[];
}

export interface Cached {
  path: string;
  notes: Note[];
}

const digest = (...parts: unknown[]) => createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 32);

export function isLarge({ format, bytes }: TableSpec): boolean {
  return format !== "database" && bytes * (format === "xlsx" ? 5 : 1) > LARGE_BYTES;
}

/** As `TABLE-VERSION`, so that a new version of a table can replace the old ones. */
export function cacheName({ name, path, options, version }: TableSpec): string {
  return `${digest(name, path, options)}-${digest(version, VERSION)}`;
}

export function findCached(cacheDir: string, spec: TableSpec): Cached | undefined {
  const stem = join(cacheDir, cacheName(spec));
  try {
    Deno.statSync(`${stem}.db`);
    const { source, notes }: Label = JSON.parse(Deno.readTextFileSync(`${stem}.json`));
    return source && { path: `${stem}.db`, notes };
  } catch {
    // Whatever is wrong with the entry, loading it again is the cure.
    return undefined;
  }
}
