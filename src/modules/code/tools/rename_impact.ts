import * as z from "zod";
import { defineTool } from "../../../core/module.ts";
import { pagingInput } from "../../../core/paging.ts";
import { code } from "../cells.ts";
import { inTurn } from "../turns.ts";
import { symbolInput } from "./inputs.ts";

export const renameImpact = defineTool({
  name: "refactor_rename_impact",
  description: "List the edits that rename a symbol, and any `conflicts`. Changes no file. " +
    "Fetch all pages, then apply from last to first.",
  effect: "read",
  input: z.strictObject({ symbol: symbolInput, newName: z.string().max(1000), ...pagingInput(100) }),
  run: (args, call) => inTurn(call, (announce) => call.in(code).rename(args, announce)),
});
