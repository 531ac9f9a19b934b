import * as z from "zod";
import { defineTool } from "../../../core/module.ts";
import { pagingInput } from "../../../core/paging_input.ts";
import { code } from "../cells.ts";
import { inTurn } from "../turns.ts";
import { sized, symbolInput } from "./inputs.ts";

export const renameImpact = defineTool({
  name: "refactor_rename_impact",
  description: "The exact edits that rename a symbol, `guesses` to check, and `conflicts`. Changes no file. " +
    "Fetch all pages, then apply from last to first.",
  effect: "read",
  input: z.strictObject({
    symbol: symbolInput,
    newName: z.string().max(1000),
    format: z.enum(["edits", "patch"]).default("edits").describe("patch is for git apply"),
    ...pagingInput(100),
  }),
  run: (args, call) => inTurn(call, (announce) => call.in(code).rename(sized(args, call), announce)),
});
