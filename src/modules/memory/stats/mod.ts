import * as z from "zod";
import type { Context } from "../../../core/context.ts";
import { defineModule, defineTool } from "../../../core/module.ts";
import { IN_MEMORY_CELL } from "../../../store/declare.ts";
import type { Stats } from "./api.ts";

const graphStats = defineTool({
  name: "graph_stats",
  description: "Survey the graph: counts, the most connected nodes, hotspots by complexity × (degree + 1), " +
    "and the depth and cycles of its imports.",
  effect: "read",
  input: z.strictObject({ limit: z.int().min(1).max(1000).default(10).describe("Length of each ranking") }),
  run: (args, { stats }: Context & { stats: Stats }) => stats.compute(args),
});

export default defineModule({
  name: "stats",
  depends: ["patterns"],
  ...IN_MEMORY_CELL,
  tools: [graphStats],
  init: async ({ patterns }) => new (await import("./api.ts")).Stats(patterns),
});
