import { defineModule, type Module, type Tool } from "../../core/module.ts";
import { memory } from "./cells.ts";
import type { ApiName } from "./plugin_apis.ts";
import { addEdge, addNode, addNote, deleteFromGraph } from "./tools/graph_edit.ts";
import { graphExport } from "./tools/graph_export.ts";
import { lookUp, neighbors, shortestPath, traverse } from "./tools/graph_read.ts";
import { graphStats } from "./tools/graph_stats.ts";
import { queryFind } from "./tools/query_find.ts";
import { get, list, remove, save } from "./tools/recall.ts";
import { reindex, search } from "./tools/search.ts";
import { difference, snapshot, snapshots } from "./tools/snapshots.ts";

/** All of them work in one cell, on one store. */
function onStore(name: ApiName, tools: Tool[], depends?: ApiName[]): Module {
  return defineModule({
    name,
    tools,
    depends,
    cells: [memory],
    api: async (ctx) => (await import("./plugin_apis.ts")).apiFor(name, ctx),
    close: async () => (await import("./service.ts")).close(),
  });
}

export const recall = onStore("recall", [save, get, remove, list]);
export const patterns = onStore("patterns", [
  addNode,
  addEdge,
  addNote,
  deleteFromGraph,
  lookUp,
  neighbors,
  traverse,
  shortestPath,
]);
export const beacon = onStore("beacon", [search, reindex], ["recall", "patterns"]);
export const query = onStore("query", [queryFind], ["patterns", "beacon"]);
export const exporter = onStore("export", [graphExport], ["patterns"]);
export const diff = onStore("diff", [snapshot, difference, snapshots], ["patterns"]);
export const stats = onStore("stats", [graphStats], ["patterns"]);
