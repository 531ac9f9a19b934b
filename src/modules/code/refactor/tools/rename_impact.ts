import * as z from "zod";
import type { Context } from "../../../../core/context.ts";
import { defineTool, lazy } from "../../../../core/module.ts";
import { pagingInput } from "../../../../core/paging.ts";
import type { ScannerContext } from "../../index/run.ts";
import { symbolInput, takingTurns } from "../../turns.ts";

export const rename = lazy(() => import("../rename.ts"));

export const renameImpact = defineTool({
  name: "refactor_rename_impact",
  description: "List the edits that rename a symbol, and any `conflicts`. Changes no file. " +
    "Fetch all pages, then apply from last to first.",
  effect: "read",
  input: z.strictObject({ symbol: symbolInput, newName: z.string().max(1000), ...pagingInput(100) }),
  host: takingTurns,
  run: async (args, ctx: Context & ScannerContext) => (await rename()).renameImpact(ctx, args),
});
