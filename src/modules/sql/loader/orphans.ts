import { join } from "node:path";
import type { Label } from "../data/cache.ts";
import { versionOf } from "../data/version.ts";

/** The names of the cached tables whose file has been deleted or changed. */
export function orphansIn(cacheDir: string): string[] {
  try {
    return [...Deno.readDirSync(cacheDir)].filter(({ name }) =>
      name.endsWith(".json") && isOrphan(join(cacheDir, name))
    )
      .map(({ name }) => name.slice(0, -".json".length));
  } catch {
    // There is no cache, or none that this process may see.
    return [];
  }
}

function isOrphan(label: string): boolean {
  try {
    const { source }: Label = JSON.parse(Deno.readTextFileSync(label));
    // Version 0.1.0 did not record the file.
    return !source || versionOf(source.path) !== source.version;
  } catch (error) {
    // A file that cannot be looked at may still be there, and another server's to use.
    return error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory;
  }
}
