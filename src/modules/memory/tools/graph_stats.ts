import * as z from "zod";
import { defineTool } from "../../../core/module.ts";
import { onGraph } from "./on_graph.ts";

export const graphStats = defineTool({
  name: "graph_stats",
  description: "Survey the graph: counts, the most connected nodes, hotspots by complexity × (degree + 1), " +
    "and the depth and cycles of its imports.",
  effect: "read",
  whole: true,
  input: z.strictObject({ limit: z.int().min(1).max(1000).default(10).describe("Length of each ranking") }),
  run: (args, call) => onGraph(call, { typed: true }, (graph) => graph.graphStats({ ...args, budget: call.budget })),
});
