import { defineTool } from "../../../core/module.ts";
import { code } from "../cells.ts";
import { outlineInput } from "../navigate/options.ts";
import { inTurn } from "../turns.ts";
import { sized } from "./inputs.ts";

export const outline = defineTool({
  name: "code_outline",
  description:
    "Map a folder's source files and symbols, most used first, or list a file's signatures with their lines.",
  effect: "read",
  input: outlineInput,
  run: (args, call) => inTurn(call, (announce) => call.in(code).outline(sized(args, call), announce)),
});
