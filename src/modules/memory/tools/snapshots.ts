import * as z from "zod";
import { defineTool } from "../../../core/module.ts";
import { pagingInput } from "../../../core/paging_input.ts";
import { memory } from "../cells.ts";
import { onGraph } from "./on_graph.ts";

const name = z.string().default("latest").describe("The snapshot's");

export const snapshot = defineTool({
  name: "graph_snapshot",
  description: "Keep the graph's nodes and edges as they are now, for graph_diff. Replaces a snapshot of that name.",
  effect: "destroy",
  input: z.strictObject({ name, delete: z.boolean().optional().describe("Delete the snapshot instead") }),
  async run(args, call) {
    if (args.delete) return { ok: true, deleted: await call.in(memory).deleteSnapshot(args.name) };
    return onGraph(call, { typed: true }, async (graph) => ({ ok: true, ...await graph.takeSnapshot(args.name) }));
  },
});

export const difference = defineTool({
  name: "graph_diff",
  description: "List the nodes and edges added, removed or changed since a snapshot. `summary` counts them all.",
  effect: "read",
  whole: true,
  input: z.strictObject({ name, ...pagingInput(100) }),
  run: ({ name, ...paging }, call) =>
    onGraph(call, { typed: true }, (graph) => graph.diffSince(name, { ...paging, budget: call.budget })),
});

export const snapshots = defineTool({
  name: "graph_snapshots",
  description: "List the snapshots, newest first.",
  effect: "read",
  whole: true,
  input: z.strictObject(pagingInput(100)),
  run: (paging, call) => call.in(memory).listSnapshots({ ...paging, budget: call.budget }),
});
