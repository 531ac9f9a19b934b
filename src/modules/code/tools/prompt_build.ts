import { defineTool } from "../../../core/module.ts";
import { code } from "../cells.ts";
import { promptInput } from "../prompt/options.ts";
import { inTurn } from "../turns.ts";

export const promptBuild = defineTool({
  name: "prompt_build",
  description: "What to read before editing a symbol: its source, callees, callers and types, within `maxTokens`. " +
    "`omitted` names what was shortened or left out.",
  effect: "read",
  input: promptInput,
  run: (args, call) => inTurn(call, (announce) => call.in(code).prompt(args, announce)),
});
