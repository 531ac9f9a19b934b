import * as z from "zod";
import { symbolInput } from "../tools/inputs.ts";

const included = z.boolean().default(true);

export const promptInput = z.strictObject({
  symbol: symbolInput,
  maxTokens: z.int().min(1).max(200_000).default(4000),
  maxDepth: z.int().min(0).max(10).default(1),
  context: z.int().min(0).max(100).default(0).describe("Lines around each part"),
  callers: included,
  deps: included,
  types: included,
  imports: included,
});

export type PromptOptions = z.output<typeof promptInput>;
