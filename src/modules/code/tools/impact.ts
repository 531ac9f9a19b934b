import { defineTool } from "../../../core/module.ts";
import { code } from "../cells.ts";
import { impactInput } from "../navigate/options.ts";
import { inTurn } from "../turns.ts";
import { sized } from "./inputs.ts";

export const impact = defineTool({
  name: "code_impact",
  description: "What a change to a symbol, lines or a diff affects: callers by depth, and the tests to run.",
  effect: "read",
  input: impactInput,
  run: (args, call) => inTurn(call, (announce) => call.in(code).impact(sized(args, call), announce)),
});
