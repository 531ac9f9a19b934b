import * as z from "zod";
import { defineTool } from "../../../core/module.ts";
import { pagingInput } from "../../../core/paging.ts";
import { code } from "../cells.ts";
import { inTurn } from "../turns.ts";
import { symbolInput } from "./inputs.ts";

export const refs = defineTool({
  name: "refactor_refs",
  description:
    "Find every use of a function, class, method, type or variable, through imports, aliases and overrides. " +
    "Better than grep; needs no scan. `by_name` is a guess; `unresolved` counts uses on untyped receivers.",
  effect: "read",
  input: z.strictObject({ symbol: symbolInput.describe("name, Class.method or file:name"), ...pagingInput(100) }),
  run: (args, call) => inTurn(call, (announce) => call.in(code).references(args, announce)),
});
