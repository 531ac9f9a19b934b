import * as z from "zod";
import { defineTool } from "../../../core/module.ts";
import { code } from "../cells.ts";
import { inTurn } from "../turns.ts";

export const scan = defineTool({
  name: "scanner_scan",
  description: "Index source code for query_find and beacon_search. Once is enough: later calls see edits.",
  effect: "write",
  input: z.strictObject({
    dir: z.string().optional().describe("Default: the root"),
    force: z.boolean().optional().describe("Reread unchanged files"),
    exclude: z.array(z.string().max(1000)).max(1000).optional().describe("gitignore patterns"),
  }),
  run: (args, call) => inTurn(call, (announce) => call.in(code).scan(args, announce)),
});
