import { defineModule } from "../../../core/module.ts";
import { code } from "../cells.ts";
import { impact } from "../tools/impact.ts";
import { outline } from "../tools/outline.ts";
import { impactInput, type ImpactOptions, outlineInput, type OutlineOptions } from "./options.ts";

export default defineModule({
  name: "code",
  depends: ["scanner"],
  cells: [code],
  tools: [outline, impact],
  api: (ctx) => ({
    outline: async (options: Partial<OutlineOptions> = {}) =>
      (await import("./outline.ts")).outline(ctx, outlineInput.parse(options)),
    impact: async (options: Partial<ImpactOptions>) =>
      (await import("./impact.ts")).impact(ctx, impactInput.parse(options)),
  }),
});
