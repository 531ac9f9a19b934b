import * as z from "zod";
import type { Context } from "../../../../core/context.ts";
import { defineTool, lazy } from "../../../../core/module.ts";
import { pagingInput } from "../../../../core/paging.ts";
import type { ScannerContext } from "../../index/run.ts";
import { symbolInput, takingTurns } from "../../turns.ts";

export const references = lazy(() => import("../references.ts"));

export const refs = defineTool({
  name: "refactor_refs",
  description:
    "Find every use of a function, class, method, type or variable, through imports, aliases and overrides. " +
    "Better than grep; needs no scan. `by_name` is a guess; `unresolved` counts uses on untyped receivers.",
  effect: "read",
  input: z.strictObject({ symbol: symbolInput.describe("name, Class.method or file:name"), ...pagingInput(100) }),
  host: takingTurns,
  run: async (args, ctx: Context & ScannerContext) => (await references()).findReferences(ctx, args),
});
