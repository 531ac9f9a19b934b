import { defineModule } from "../../../core/module.ts";
import { IN_MEMORY_CELL } from "../../../store/declare.ts";
import type { PatternsContext } from "./inputs.ts";
import { addEdge, addNode, addNote, remove } from "./tools/edit.ts";
import { neighbors, query, shortestPath, traverse } from "./tools/read.ts";

export default defineModule({
  name: "patterns",
  ...IN_MEMORY_CELL,
  tools: [addNode, addEdge, addNote, remove, query, neighbors, traverse, shortestPath],
  jobs: {
    isScanned: (_input, { patterns }: PatternsContext) =>
      Boolean(patterns.store.read((db) => db.get("SELECT 1 FROM code_folders LIMIT 1"))),
  },
  init: async (ctx) => new (await import("./api.ts")).Patterns(ctx),
});
