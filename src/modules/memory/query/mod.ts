import * as z from "zod";
import type { Context } from "../../../core/context.ts";
import { defineModule, defineTool } from "../../../core/module.ts";
import { pagingInput } from "../../../core/paging.ts";
import { selectionInput } from "../graph/inputs.ts";
import { IN_MEMORY_CELL, objectInput } from "../../../store/declare.ts";
import type { Query } from "./api.ts";

const find = defineTool({
  name: "query_find",
  description: "Find graph nodes, such as scanned functions, that meet all the given conditions. " +
    "`relationship` limits the edges that `near` follows; alone, it keeps nodes with such an edge.",
  effect: "read",
  input: z.strictObject({
    ...selectionInput,
    where: objectInput.optional()
      .describe('Name or metadata field to a value, or to {gt,gte,lt,lte,exists,contains,in}: {"complexity":{"gt":9}}'),
    search: z.string().optional().describe("Plain words"),
    sort: z.string().optional().describe("field, or -field to descend"),
    ...pagingInput(20),
  }),
  run: (args, { query }: Context & { query: Query }) => query.find(args),
});

export default defineModule({
  name: "query",
  depends: ["patterns", "beacon"],
  ...IN_MEMORY_CELL,
  tools: [find],
  init: async ({ patterns, beacon }) => new (await import("./api.ts")).Query(patterns, beacon),
});
