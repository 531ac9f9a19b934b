import { defineTool } from "../../../core/module.ts";
import { code } from "../cells.ts";
import { promptInput } from "../prompt/options.ts";
import { inTurn } from "../turns.ts";
import { sized } from "./inputs.ts";

export const promptBuild = defineTool({
  name: "prompt_build",
  description: "What to read before editing a symbol: its source, callees, callers, types and saved notes.",
  effect: "read",
  input: promptInput,
  run: (args, call) => inTurn(call, (announce) => call.in(code).prompt(sized(args, call), announce)),
});
