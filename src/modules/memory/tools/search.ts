import * as z from "zod";
import { defineTool } from "../../../core/module.ts";
import { pagingInput } from "../../../core/paging.ts";
import { KINDS } from "../../../store/kinds.ts";
import { memory } from "../cells.ts";
import { onGraph } from "./on_graph.ts";

const { limit: maxResults, offset } = pagingInput(20);

export const search = defineTool({
  name: "beacon_search",
  description: "Search memories, graph nodes (scanned code too) and notes, best match first. " +
    "Plain words in any language; also finds parts of camelCase and snake_case names.",
  effect: "read",
  input: z.strictObject({ query: z.string(), types: z.array(z.enum(KINDS)).optional(), maxResults, offset }),
  run: ({ query, ...options }, call) => onGraph(call, { typed: false }, (graph) => graph.search(query, options)),
});

export const reindex = defineTool({
  name: "beacon_reindex",
  description: "Repair the search index. Only needed if an error says so.",
  effect: "write",
  input: z.strictObject({}),
  run: (_, call) => call.slow(async () => ({ ok: true, entries: await call.in(memory).reindex() })),
});
