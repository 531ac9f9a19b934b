import * as z from "zod";
import { defineTool } from "../../../core/module.ts";
import { pagingInput } from "../../../core/paging_input.ts";
import { code } from "../cells.ts";
import { inTurn } from "../turns.ts";
import { symbolInput } from "./inputs.ts";

export const refs = defineTool({
  name: "refactor_refs",
  description: "Find every use of a symbol, through imports, aliases and overrides. Better than grep. " +
    "`by_name` is a guess; `unresolved` counts uses on untyped receivers.",
  effect: "read",
  input: z.strictObject({
    symbol: symbolInput,
    confidence: z.enum(["exact", "by_name"]).optional(),
    ...pagingInput(100),
  }),
  paged: ["references"],
  run: (args, call) => inTurn(call, (announce) => call.in(code).references(args, announce)),
});
