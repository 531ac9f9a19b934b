// What the memory cell offers to tools. Each function is one transaction.
import type { Context } from "../../core/context.ts";
import type { Db } from "../../store/db.ts";
import { rebuildIndex } from "../../store/search_index.ts";
import * as exporting from "./graph/export.ts";
import * as find from "./graph/find.ts";
import * as lookup from "./graph/lookup.ts";
import { findNode } from "./graph/rows.ts";
import * as scans from "./graph/scanned.ts";
import * as snapshots from "./graph/snapshots.ts";
import * as stats from "./graph/stats.ts";
import { graphStore, type StoreContext } from "./graph/store.ts";
import * as traversal from "./graph/traverse.ts";
import * as walk from "./graph/walk.ts";
import * as searching from "./search/search.ts";

export { closeStores as close } from "../../store/store.ts";
export * from "./graph/edits.ts";
export * from "./recall.ts";

export const isScanned = within("read", scans.isScanned);
export const getNode = within("read", findNode);
export const lookUp = within("read", lookup.lookUp);
export const neighbors = within("read", lookup.neighbors);
export const traverse = within("read", traversal.traverse);
export const shortestPath = within("read", walk.shortestPath);
export const findNodes = within("read", find.findNodes);
export const exportGraph = within("read", exporting.exportGraph);
export const graphStats = within("read", stats.graphStats);
export const search = within("read", searching.search);
export const takeSnapshot = within("write", snapshots.takeSnapshot);
export const listSnapshots = within("read", snapshots.listSnapshots);
export const diffSince = within("read", snapshots.diffSince);

export function reindex(ctx: StoreContext & Partial<Pick<Context, "progress">>): number {
  return graphStore(ctx).write((db) => rebuildIndex(db, ctx.progress));
}

export function deleteSnapshot(ctx: StoreContext, name?: string): boolean {
  return graphStore(ctx).erase("snapshots", (db) => snapshots.removeSnapshot(db, name));
}

function within<Args extends unknown[], Result>(mode: "read" | "write", work: (db: Db, ...args: Args) => Result) {
  return (ctx: StoreContext, ...args: Args): Result => graphStore(ctx)[mode]((db) => work(db, ...args));
}
