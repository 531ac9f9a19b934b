import { checkAll } from "./index/check_step.ts";
import { linkChanged } from "./index/link_step.ts";
import { isLocked, withLock } from "./index/lock.ts";
import { type Changes, readChanged } from "./index/read_step.ts";
import { Run, type ScannerContext } from "./index/run.ts";
import { keepUnreadWords } from "./index/words_step.ts";
import { notAwaited, reportWaiting } from "./long_work.ts";
import { kindsNotRead, NOT_READ } from "./unread.ts";
import { type Problem, walk } from "./walk.ts";
import { isWithin } from "./workspace.ts";

export interface ScanOptions {
  dir?: string;
  force?: boolean;
  exclude?: string[];
}

export interface ScanResult {
  dir: string;
  files: number;
  parsed: number;
  skipped: number;
  removed: number;
  errors: Problem[];
  /** How many errors there are, where `errors` holds only the first. */
  errorCount?: number;
  nodes: number;
  edges: number;
  timing_ms: number;
  notes?: string[];
}

const MAX_ERRORS = 30;

/** Scans a folder, and from then on keeps it fresh. */
export function scan(ctx: ScannerContext, { dir, force, exclude = [] }: ScanOptions): Promise<ScanResult> {
  const started = performance.now(),
    run = new Run(ctx),
    folder = run.workspace.folderId(dir),
    { records, workspace } = run;
  const inFolder = (id: string) => isWithin(folder, id) && workspace.rootOf(id) === workspace.rootOf(folder);
  return locked(run, async () => {
    run.store.writeDerived((db) => {
      for (const { id } of records.folders()) {
        if (inFolder(id)) db.run("DELETE FROM code_folders WHERE id = ?", id);
      }
      db.run(
        "INSERT INTO code_folders VALUES (?, ?)",
        folder,
        JSON.stringify(exclude.map((one) => one.replace(/^\.\//, ""))),
      );
    });
    const { parsed, removed, problems } = await run.announced("scan", () => update(run, force ? folder : undefined));
    const listed = records.all<{ file: string; message: string | null }>(
      "SELECT id AS file, problem AS message FROM code_files ORDER BY id",
    ).filter(({ file }) => inFolder(file));
    const files = listed.filter(({ message }) => message !== NOT_READ);
    const notes = kindsNotRead(listed.filter(({ message }) => message === NOT_READ).map(({ file }) => file));
    const errors = [...problems, ...files].filter(({ file, message }) => message && inFolder(file)) as Problem[];
    const result = {
      dir: folder || ".",
      files: files.length,
      parsed: parsed.filter(inFolder).length,
      skipped: files.length - parsed.filter(inFolder).length,
      removed: removed.filter(inFolder).length,
      errors: errors.slice(0, MAX_ERRORS),
      errorCount: errors.length > MAX_ERRORS ? errors.length : undefined,
      nodes: records.column<number>("SELECT count(*) FROM nodes WHERE origin > ''")[0],
      edges: records.column<number>("SELECT count(*) FROM edges WHERE origin > ''")[0],
      notes: notes.length ? notes : undefined,
      timing_ms: Math.round(performance.now() - started),
    };
    ctx.emit("scanner:complete", result);
    return result;
  });
}

/** Brings the scanned folders up to date. It gives nothing, and does not wait, if another process will take long. */
export async function refresh(ctx: ScannerContext, { typed }: { typed: boolean }): Promise<Changes | undefined> {
  const { storeDir } = ctx.policy, run = new Run(ctx);
  // The store's folder, which holds the lock, may have been deleted.
  if (!run.records.folders().length) return { parsed: [], removed: [] };
  const work = async () => {
    const { parsed, removed } = await update(run);
    if (typed) {
      await checkAll(run);
      await keepUnreadWords(run);
    }
    return { parsed, removed };
  };
  const wouldTakeLong = () => notAwaited(typed).some((kind) => isLocked(storeDir, kind));
  return await whenFree(ctx, work, wouldTakeLong);
}

/** Answers from an index that is fresh and covers every root, since references can come from anywhere. */
export function withFreshIndex<T>(ctx: ScannerContext, answer: (run: Run) => Promise<T>): Promise<T> {
  const run = new Run(ctx), { workspace, records } = run;
  workspace.folderId();
  return locked(run, async () => {
    const scanned = records.folders();
    const missing = workspace.roots.filter((root) => !scanned.some(({ id }) => id === root.id));
    for (const { id } of missing) run.write((db) => db.run("INSERT INTO code_folders VALUES (?, '[]')", id));
    run.flush();
    await (missing.length ? run.announced("scan", () => update(run)) : update(run));
    const result = await answer(run);
    run.checkRoots();
    return result;
  });
}

async function update(run: Run, force?: string): Promise<Changes & { problems: Problem[] }> {
  run.claimRoots();
  const listing = walk(run.workspace, run.records.folders());
  const changes = await readChanged(run, listing, force);
  await linkChanged(run, listing);
  return { ...changes, problems: listing.problems };
}

async function locked<T>({ ctx, records, store }: Run, work: () => Promise<T>): Promise<T> {
  // The first write makes the store's folder, which holds the lock.
  if (!records.folders().length) store.writeDerived(() => {});
  // The type checker's last program outlives the call, and reaches these records through its linker.
  return (await whenFree(ctx, work).finally(() => records.forgetMentions()))!;
}

/** Waits for other processes to leave the index, under the long deadline. */
function whenFree<T>(ctx: ScannerContext, work: () => Promise<T>, giveUp?: () => boolean): Promise<T | undefined> {
  const { stop } = reportWaiting(ctx.progress, 0.5);
  const take = () => withLock(ctx.policy.storeDir, "code", () => (stop(), work()), giveUp).finally(stop);
  return ctx.slow ? ctx.slow(take) : take();
}
