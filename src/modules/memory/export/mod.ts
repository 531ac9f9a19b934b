import * as z from "zod";
import type { Context } from "../../../core/context.ts";
import { defineModule, defineTool } from "../../../core/module.ts";
import { pagingInput } from "../../../core/paging.ts";
import { selectionInput } from "../graph/inputs.ts";
import { IN_MEMORY_CELL } from "../../../store/declare.ts";
import type { Exporter } from "./api.ts";

const graphExport = defineTool({
  name: "graph_export",
  description: "Export nodes and the edges among them as Graphviz DOT, Mermaid or JSON. " +
    "Narrow it by type, relationship or nearness. `limit` counts nodes.",
  effect: "read",
  input: z.strictObject({
    format: z.enum(["dot", "json", "mermaid"]),
    ...selectionInput,
    includeMetadata: z.boolean().optional().describe("By default, only in json"),
    ...pagingInput(200),
  }),
  run: (args, ctx: Context & { export: Exporter }) => ctx.export.graph(args),
});

export default defineModule({
  name: "export",
  depends: ["patterns"],
  ...IN_MEMORY_CELL,
  tools: [graphExport],
  init: async ({ patterns }) => new (await import("./api.ts")).Exporter(patterns),
});
