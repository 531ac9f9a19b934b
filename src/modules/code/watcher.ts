import type { Context, ModuleContext } from "../../core/context.ts";
import { refresh, scan } from "./api.ts";
import { Run, type ScannerContext } from "./index/run.ts";
import { walk } from "./walk.ts";
import { isWithin, Workspace } from "./workspace.ts";

/** Makes sure that a folder is scanned, keeping any earlier `exclude`, and gives its name in the watch list. */
export async function prepareWatch(ctx: ScannerContext, dir: string): Promise<string> {
  const { workspace, records } = new Run(ctx), folder = workspace.folderId(dir);
  const covered = records.folders().some(({ id }) => isWithin(id, folder));
  await (covered ? refresh(ctx, { typed: false }) : scan(ctx, { dir }));
  return showFolder(ctx, dir);
}

export function showFolder({ paths }: ModuleContext, dir: string): string {
  return paths.show(paths.read(dir));
}

/**
 * Reports changes until its cell is stopped. It watches each folder that a scan enters, since a recursive watch would
 * follow links and use up the system's watches on node_modules.
 */
export async function watchFolder(
  ctx: Context,
  dir: string,
  debounce: number,
  onReady: () => Promise<void>,
  onChange: () => Promise<void>,
): Promise<void> {
  const workspace = new Workspace(ctx.policy, ctx.paths);
  for (let started = false; !ctx.signal.aborted; started = true) {
    const { folders } = walk(workspace, [{ id: workspace.folderId(dir), exclude: [] }]);
    let watcher;
    try {
      watcher = Deno.watchFs(folders.map((id) => workspace.pathOf(id)), { recursive: false });
    } catch (error) {
      // A folder may go between the walk and the watch.
      if (error instanceof Deno.errors.NotFound && started) continue;
      throw error;
    }
    ctx.emit(started ? "scanner:watchChange" : "scanner:watchStart", { dir });
    (started ? onChange : onReady)();
    let timer;
    for await (const { kind } of watcher) {
      if (kind === "access") continue;
      clearTimeout(timer);
      timer = setTimeout(() => watcher.close(), debounce);
    }
  }
}
