// Finds the tables that the loader has put on disk. Each is a database of its own, with its notes in a file beside it.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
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

export type Cached = Label & { path: string };

const digest = (...parts: unknown[]) => createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 32);

export function isLarge({ format, bytes }: TableSpec): boolean {
  return format !== "database" && bytes * (format === "xlsx" ? 5 : 1) > LARGE_BYTES;
}

export function cacheName({ name, options, version }: TableSpec): string {
  return digest(name, options, version, VERSION);
}

export function findCached(cacheDir: string, spec: TableSpec): Cached | undefined {
  const stem = join(cacheDir, cacheName(spec)), label = readLabel(`${stem}.json`);
  return label && existsSync(`${stem}.db`) ? { ...label, path: `${stem}.db` } : undefined;
}

export const readLabel = (path: string): Label | undefined => attempt(() => JSON.parse(Deno.readTextFileSync(path)));

/** The cache is shared, so another process may remove a file at any time or, on Windows, hold it open. */
export function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
