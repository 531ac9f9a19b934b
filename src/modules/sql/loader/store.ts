// Writes the cache. A table gets its final name only when it is whole, so other processes never see half of one.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import type { Context } from "../../../core/context.ts";
import { attempt, cacheName, findCached, type Label } from "../data/cache.ts";
import { loadTable } from "../data/load.ts";
import type { TableSpec } from "../../../formats/tables/table.ts";
import { explain } from "../engines/sqlite/explain.ts";

/** Gives false where the cache cannot be written. */
export async function load(ctx: Context, spec: TableSpec, id: string): Promise<boolean> {
  const { cacheDir } = ctx.policy;
  spec.path = ctx.paths.read(spec.path);
  if (findCached(cacheDir, spec)) return true;
  const name = cacheName(spec), draft = join(cacheDir, `${id}.tmp`);
  try {
    Deno.mkdirSync(cacheDir, { recursive: true, mode: 0o700 });
    Deno.writeTextFileSync(draft, "", { mode: 0o600 });
  } catch {
    return false;
  }
  try {
    const label: Label = { source: { path: spec.path, version: spec.version }, notes: await fill(draft, spec, ctx) };
    Deno.writeTextFileSync(join(cacheDir, `${name}.json`), JSON.stringify(label), { mode: 0o600 });
    Deno.renameSync(draft, join(cacheDir, `${name}.db`));
  } catch (error) {
    // Windows will not replace a table that another process loaded first and has open.
    if (!findCached(cacheDir, spec)) throw explain(error, { shown: spec.shown, policy: ctx.policy });
  } finally {
    discard(ctx, [`${id}.tmp`]);
  }
  return true;
}

export function discard({ policy }: Context, names: string[]): void {
  for (const name of names) attempt(() => rmSync(join(policy.cacheDir, name)));
}

async function fill(path: string, spec: TableSpec, ctx: Context): ReturnType<typeof loadTable> {
  using db = new DatabaseSync(path);
  // A failed draft is deleted, so it needs no journal. The commit still syncs, so a power cut leaves no torn table.
  db.exec("PRAGMA page_size = 16384; PRAGMA journal_mode = MEMORY; BEGIN");
  const notes = await loadTable(db, "main", spec, ctx);
  db.exec("COMMIT");
  return notes;
}
