// The loader's cell. A copy gets its final name only when it is whole, so other processes never see half of one.
import { basename, join } from "node:path";
import { untilAborted } from "../../../core/channel.ts";
import type { Context } from "../../../core/context.ts";
import { readTable } from "../../../formats/tables/mod.ts";
import type { Sink } from "../../../formats/tables/table.ts";
import { copyName } from "../data/cache.ts";
import { attempt, type Label } from "../data/labels.ts";
import type { Load } from "../data/spec.ts";
import { refuseChanged, settle } from "../data/version.ts";
import { explain } from "../engines/sqlite/explain.ts";
import { TableFile } from "./pages/table_file.ts";

export { append } from "./server_rows.ts";

/** Tells the host how many bytes have been read. It answers when the load may go on. */
export type Report = (done: number) => Promise<void>;

const REPORT_MS = 200;

/** Gives false where the cache cannot be written. */
export async function load(ctx: Context, wanted: Load, draftName: string, report: Report): Promise<boolean> {
  const { cacheDir } = ctx.policy, { spec, need } = wanted;
  for (const { path } of spec.source.files) ctx.paths.read(path);
  const stem = join(cacheDir, await copyName(spec, need)), draft = join(cacheDir, basename(draftName));
  try {
    Deno.mkdirSync(cacheDir, { recursive: true, mode: 0o700 });
    Deno.writeTextFileSync(draft, "", { mode: 0o600 });
  } catch {
    return false;
  }
  try {
    // A copy is kept, so it is worth waiting until any further change would show.
    await untilAborted(Promise.all(Object.keys(spec.versions).map(settle)), ctx.signal);
    const label = await fill(draft, wanted, (done) => untilAborted(report(done), ctx.signal));
    Deno.writeTextFileSync(`${stem}.json`, JSON.stringify(label), { mode: 0o600 });
    Deno.renameSync(draft, `${stem}.db`);
  } catch (error) {
    // Windows will not replace a copy that another process made first and has open.
    if (!attempt(() => Deno.statSync(`${stem}.db`))) throw explain(error, { shown: spec.shown, policy: ctx.policy });
  } finally {
    attempt(() => Deno.removeSync(draft));
  }
  return true;
}

export function discard({ policy }: Context, names: string[]): void {
  for (const name of names) attempt(() => Deno.removeSync(join(policy.cacheDir, basename(name))));
}

async function fill(path: string, { spec, need }: Load, report: Report): Promise<Label> {
  const keys = need.names && (need.keys ?? []);
  const file = new TableFile({ path, name: spec.name, keys, wantsSummary: need.computesKeys });
  let done = 0, reportedAt = performance.now();
  const sink: Sink = {
    start: (columns) => file.start(columns),
    async add(batch) {
      file.add(batch);
      if (performance.now() - reportedAt < REPORT_MS) return;
      await report(done);
      reportedAt = performance.now();
    },
  };
  try {
    const about = await readTable(spec.source, sink, { columns: need.names, progress: (bytes) => done = bytes })
      .finally(() => refuseChanged(spec));
    // Doubts are judged by a plan in which no index does the ordering or the matching.
    const isIndexed = file.finish(!about.columns.some(({ doubt, boolean }) => doubt || boolean));
    // A power cut must leave no torn table under a good name.
    using written = Deno.openSync(path, { write: true });
    written.syncDataSync();
    return { versions: spec.versions, about, keys, isIndexed };
  } finally {
    file.close();
  }
}
