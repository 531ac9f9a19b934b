import * as z from "zod";
import { defineTool } from "../../../core/module.ts";
import { pagingInput } from "../../../core/paging_input.ts";
import { KINDS } from "../../../store/kinds.ts";
import { memory } from "../cells.ts";
import { onGraph } from "./on_graph.ts";

const { limit: maxResults, offset } = pagingInput(20);

export const search = defineTool({
  name: "beacon_search",
  description:
    "Search memories, notes and graph nodes by plain words, best first. What was saved precedes scanned code.",
  effect: "read",
  whole: true,
  input: z.strictObject({
    query: z.string(),
    types: z.array(z.enum(KINDS)).optional().describe("recall is memories; node includes code"),
    maxResults,
    offset,
  }),
  run(args, call) {
    const mayScan = call.policy.roots.length > 0 && call.server.modules.includes("scanner");
    const options = { ...args, mayScan, budget: call.budget };
    return onGraph(call, { typed: false }, (graph) => graph.search(args.query, options));
  },
});

export const reindex = defineTool({
  name: "beacon_reindex",
  description: "Repair the search index. Only needed if an error says so.",
  effect: "write",
  input: z.strictObject({}),
  run: (_, call) => call.slow(async () => ({ ok: true, entries: await call.in(memory).reindex() })),
});
