import * as z from "zod";
import { defineTool } from "../../../core/module.ts";
import { pagingInput } from "../../../core/paging_input.ts";
import { needsTypes } from "../../code/fresh_graph.ts";
import { objectInput, selectionInput } from "./inputs.ts";
import { onGraph } from "./on_graph.ts";

export const queryFind = defineTool({
  name: "query_find",
  description: "Find graph nodes, such as scanned functions, that meet all the given conditions.",
  effect: "read",
  whole: true,
  input: z.strictObject({
    ...selectionInput,
    where: objectInput.optional()
      .describe('Name or metadata field to a value, or to {gt,gte,lt,lte,exists,contains,in}: {"complexity":{"gt":9}}'),
    search: z.string().optional().describe("Plain words"),
    sort: z.string().optional().describe("field, or -field to descend"),
    unused: z.boolean().optional().describe("Only symbols that nothing uses"),
    fields: z.array(z.string()).optional().describe("The metadata to give; [] for none"),
    ...pagingInput(20),
  }),
  run(args, call) {
    const typed = args.unused || ((args.near ?? args.relationship) !== undefined && needsTypes(args.relationship));
    return onGraph(call, { typed }, (graph) => graph.findNodes({ ...args, budget: call.budget }));
  },
});
