import * as z from "zod";
import { defineTool } from "../../../core/module.ts";
import { pagingInput } from "../../../core/paging_input.ts";
import { needsTypes } from "../../code/fresh_graph.ts";
import { selectionInput } from "./inputs.ts";
import { onGraph } from "./on_graph.ts";

export const graphExport = defineTool({
  name: "graph_export",
  description: "Export nodes and the edges among them as Graphviz DOT, Mermaid or JSON. " +
    "Narrow it by type, relationship or nearness. `limit` counts nodes.",
  effect: "read",
  whole: true,
  input: z.strictObject({
    format: z.enum(["dot", "json", "mermaid"]),
    ...selectionInput,
    includeMetadata: z.boolean().optional().describe("By default, only in json"),
    ...pagingInput(200),
  }),
  run: (args, call) =>
    onGraph(
      call,
      { typed: needsTypes(args.relationship) },
      (graph) => graph.exportGraph({ ...args, budget: call.budget }),
    ),
});
