import { defineModule } from "../../../core/module.ts";
import { code } from "../cells.ts";
import { promptBuild } from "../tools/prompt_build.ts";
import { promptInput, type PromptOptions } from "./options.ts";

export default defineModule({
  name: "prompt",
  depends: ["scanner"],
  cells: [code],
  tools: [promptBuild],
  api: (ctx) => ({
    build: async (symbol: string, options: Partial<PromptOptions> = {}) =>
      (await import("./build.ts")).buildPrompt(ctx, promptInput.parse({ ...options, symbol })),
  }),
});
