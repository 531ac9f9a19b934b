import { defineModule } from "../../../core/module.ts";
import type { ScannerContext } from "../index/run.ts";
import { IN_CODE_CELL } from "../turns.ts";
import { references, refs } from "./tools/refs.ts";
import { rename, renameImpact } from "./tools/rename_impact.ts";

const EVERYTHING = { limit: Infinity, offset: 0 };

export default defineModule({
  name: "refactor",
  depends: ["scanner"],
  ...IN_CODE_CELL,
  tools: [refs, renameImpact],
  init(ctx) {
    const own = ctx as unknown as ScannerContext;
    return {
      refs: async (symbol: string) => (await references()).findReferences(own, { symbol, ...EVERYTHING }),
      renameImpact: async (symbol: string, newName: string) =>
        (await rename()).renameImpact(own, { symbol, newName, ...EVERYTHING }),
    };
  },
});
