import * as z from "zod";
import type { Context } from "../../../core/context.ts";
import { defineModule, defineTool } from "../../../core/module.ts";
import { pagingInput } from "../../../core/paging.ts";
import { IN_MEMORY_CELL, KINDS } from "../../../store/declare.ts";
import type { Beacon } from "./api.ts";

type BeaconContext = Context & { beacon: Beacon };

const { limit: maxResults, offset } = pagingInput(20);

const search = defineTool({
  name: "beacon_search",
  description: "Search memories, graph nodes (scanned code too) and notes, best match first. " +
    "Plain words in any language; also finds parts of camelCase and snake_case names.",
  effect: "read",
  input: z.strictObject({ query: z.string(), types: z.array(z.enum(KINDS)).optional(), maxResults, offset }),
  run: ({ query, ...options }, { beacon }: BeaconContext) => beacon.search(query, options),
});

const reindex = defineTool({
  name: "beacon_reindex",
  description: "Repair the search index. Only needed if an error says so.",
  effect: "write",
  input: z.strictObject({}),
  run: (_, { beacon, slow }: BeaconContext) => slow(() => ({ ok: true, entries: beacon.reindex() })),
});

export default defineModule({
  name: "beacon",
  // What it searches. This also tells a module that keeps the graph fresh that a search reads it.
  depends: ["recall", "patterns"],
  ...IN_MEMORY_CELL,
  tools: [search, reindex],
  init: async (ctx) => new (await import("./api.ts")).Beacon(ctx),
});
