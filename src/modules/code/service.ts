// What the code cell offers to tools.
import type { Context } from "../../core/context.ts";
import * as index from "./api.ts";
import type { ScannerContext } from "./index/run.ts";
import type { Announce } from "./long_work.ts";
import { impact as findImpact } from "./navigate/impact.ts";
import { outline as drawOutline } from "./navigate/outline.ts";
import { buildPrompt } from "./prompt/build.ts";
import { findReferences } from "./refactor/references.ts";
import { renameImpact } from "./refactor/rename.ts";
import * as watcher from "./watcher.ts";

export { closeStores as close } from "../../store/store.ts";
export { showFolder, watchFolder } from "./watcher.ts";

function announcing<Args, Result>(work: (ctx: ScannerContext, args: Args) => Promise<Result>) {
  return (ctx: Context, args: Args, announce: Announce) => work({ ...ctx, announce }, args);
}

export const scan = announcing(index.scan);
export const refresh = announcing(index.refresh);
export const prepareWatch = announcing(watcher.prepareWatch);
export const references = announcing(findReferences);
export const rename = announcing(renameImpact);
export const prompt = announcing(buildPrompt);
export const outline = announcing(drawOutline);
export const impact = announcing(findImpact);
