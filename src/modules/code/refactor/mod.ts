import { defineModule } from "../../../core/module.ts";
import { code } from "../cells.ts";
import { refs } from "../tools/refs.ts";
import { renameImpact } from "../tools/rename_impact.ts";

const EVERYTHING = { limit: Infinity, offset: 0 };

export default defineModule({
  name: "refactor",
  depends: ["scanner"],
  cells: [code],
  tools: [refs, renameImpact],
  api: (ctx) => ({
    refs: async (symbol: string) => (await import("./references.ts")).findReferences(ctx, { symbol, ...EVERYTHING }),
    renameImpact: async (symbol: string, newName: string) =>
      (await import("./rename.ts")).renameImpact(ctx, { symbol, newName, ...EVERYTHING }),
  }),
});
