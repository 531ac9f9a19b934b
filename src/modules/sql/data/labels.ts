// What lies beside each copy in the cache. The host reads these too, so this file loads nothing.
import type { Table } from "../../../formats/tables/table.ts";

export interface Label {
  versions: Record<string, string>;
  about: Table;
  /** Set where the copy was made for some columns. It then has one more, which `*` must not meet. */
  keys?: string[];
  isIndexed: boolean;
}

export function readLabel(path: string): Label | undefined {
  return attempt(() => JSON.parse(Deno.readTextFileSync(path)));
}

export function namesIn(cacheDir: string): string[] {
  return attempt(() => Array.from(Deno.readDirSync(cacheDir), ({ name }) => name)) ?? [];
}

/** The cache is shared, so another process may remove a file at any time or, on Windows, hold it open. */
export function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
