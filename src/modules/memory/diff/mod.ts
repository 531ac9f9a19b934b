import * as z from "zod";
import type { Context } from "../../../core/context.ts";
import { defineModule, defineTool } from "../../../core/module.ts";
import { pagingInput } from "../../../core/paging.ts";
import { IN_MEMORY_CELL } from "../../../store/declare.ts";
import type { Diff } from "./api.ts";

type DiffContext = Context & { diff: Diff };

const name = z.string().default("latest");

const snapshot = defineTool({
  name: "graph_snapshot",
  description: "Keep the graph's nodes and edges as they are now, for graph_diff. Replaces a snapshot of that name.",
  effect: "destroy",
  input: z.strictObject({ name, delete: z.boolean().optional().describe("Delete the snapshot instead") }),
  run: (args, { diff }: DiffContext) =>
    args.delete ? { ok: true, deleted: diff.deleteSnapshot(args.name) } : { ok: true, ...diff.snapshot(args.name) },
});

const difference = defineTool({
  name: "graph_diff",
  description: "List the nodes and edges added, removed or changed since a snapshot. `summary` counts them all.",
  effect: "read",
  input: z.strictObject({ name, ...pagingInput(100) }),
  run: ({ name, ...paging }, { diff }: DiffContext) => diff.diff(name, paging),
});

const snapshots = defineTool({
  name: "graph_snapshots",
  description: "List the snapshots, newest first.",
  effect: "read",
  input: z.strictObject(pagingInput(100)),
  run: (paging, { diff }: DiffContext) => diff.snapshots(paging),
});

export default defineModule({
  name: "diff",
  depends: ["patterns"],
  ...IN_MEMORY_CELL,
  tools: [snapshot, difference, snapshots],
  init: async ({ patterns }) => new (await import("./api.ts")).Diff(patterns),
});
