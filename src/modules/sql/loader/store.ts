// Writes the cache. A table gets its final name only when it is whole, so other processes never see half of one.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import type { Context } from "../../../core/context.ts";
import { messageOf, ToolError } from "../../../core/errors.ts";
import { cacheName, findCached, type Label } from "../data/cache.ts";
import { loadTable } from "../data/load.ts";
import type { TableSpec } from "../../../formats/tables/table.ts";
import { explain } from "../engines/sqlite/explain.ts";
import { evict } from "./evict.ts";
import { orphansIn } from "./orphans.ts";
import { NO_CACHE } from "./signals.ts";

export async function load({ spec, id }: { spec: TableSpec; id: string }, ctx: Context): Promise<void> {
  const { cacheDir } = ctx.policy;
  spec.path = ctx.paths.read(spec.path);
  if (findCached(cacheDir, spec)) return;
  const name = cacheName(spec), draft = join(cacheDir, `${id}.tmp`);
  try {
    Deno.mkdirSync(cacheDir, { recursive: true, mode: 0o700 });
    Deno.writeTextFileSync(draft, "", { mode: 0o600 });
  } catch (error) {
    throw new ToolError(NO_CACHE, messageOf(error));
  }
  try {
    const label: Label = { source: { path: spec.path, version: spec.version }, notes: await fill(draft, spec, ctx) };
    Deno.writeTextFileSync(join(cacheDir, `${name}.json`), JSON.stringify(label), { mode: 0o600 });
    Deno.renameSync(draft, join(cacheDir, `${name}.db`));
  } catch (error) {
    // Windows will not replace a table that another process loaded first and has open.
    if (!findCached(cacheDir, spec)) throw explain(error, { shown: spec.shown, policy: ctx.policy });
  } finally {
    discard({ id }, ctx);
  }
  evict(cacheDir, name);
}

export function discard({ id }: { id: string }, { policy }: Context): void {
  rmSync(join(policy.cacheDir, `${id}.tmp`), { force: true });
}

/** The host names the orphans where it can, since it also sees the files that this server is not granted. */
export function sweep({ orphans }: { orphans?: string[] }, { policy: { cacheDir } }: Context): void {
  for (const stem of orphans ?? orphansIn(cacheDir)) {
    for (const end of [".db", ".json"]) rmSync(join(cacheDir, stem + end), { force: true });
  }
}

async function fill(path: string, spec: TableSpec, ctx: Context): ReturnType<typeof loadTable> {
  using db = new DatabaseSync(path);
  // A failed draft is deleted, so it needs no journal. The commit still syncs, so a power cut leaves no torn table.
  db.exec("PRAGMA page_size = 16384; PRAGMA journal_mode = MEMORY; BEGIN");
  const notes = await loadTable(db, "main", spec, ctx);
  db.exec("COMMIT");
  return notes;
}
