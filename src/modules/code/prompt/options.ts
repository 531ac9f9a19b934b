import * as z from "zod";
import { maxTokensInput, symbolInput } from "../tools/inputs.ts";

const included = z.boolean().default(true);

export const promptInput = z.strictObject({
  symbol: symbolInput,
  maxTokens: maxTokensInput(4000),
  maxDepth: z.int().min(0).max(10).default(1).describe("Steps from the symbol"),
  context: z.int().min(0).max(100).default(0).describe("Lines around each part"),
  callers: included,
  deps: included.describe("What it calls"),
  types: included,
  imports: included,
});

export type PromptOptions = z.output<typeof promptInput>;
