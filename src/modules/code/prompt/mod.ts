import * as z from "zod";
import type { Context } from "../../../core/context.ts";
import { defineModule, defineTool, lazy } from "../../../core/module.ts";
import type { ScannerContext } from "../index/run.ts";
import { IN_CODE_CELL, symbolInput, takingTurns } from "../turns.ts";

const builder = lazy(() => import("./build.ts"));
const included = z.boolean().default(true);

const input = z.strictObject({
  symbol: symbolInput,
  maxTokens: z.int().min(1).max(200_000).default(4000),
  maxDepth: z.int().min(0).max(10).default(1),
  context: z.int().min(0).max(100).default(0).describe("Lines around each part"),
  callers: included,
  deps: included,
  types: included,
  imports: included,
});

export type PromptOptions = z.output<typeof input>;

const build = defineTool({
  name: "prompt_build",
  description: "What to read before editing a symbol: its source, callees, callers and types, within `maxTokens`. " +
    "`omitted` names what was shortened or left out.",
  effect: "read",
  input,
  host: takingTurns,
  run: async (args, ctx: Context & ScannerContext) => (await builder()).buildPrompt(ctx, args),
});

export default defineModule({
  name: "prompt",
  depends: ["scanner"],
  ...IN_CODE_CELL,
  tools: [build],
  init: (ctx) => ({
    build: async (symbol: string, options: Partial<PromptOptions> = {}) =>
      (await builder()).buildPrompt(ctx as unknown as ScannerContext, input.parse({ ...options, symbol })),
  }),
});
