import * as z from "zod";
import { maxTokensInput, symbolInput } from "../tools/inputs.ts";

export const outlineInput = z.strictObject({
  path: z.string().default(".").describe("File or folder"),
  maxTokens: maxTokensInput(2000),
});

export const impactInput = z.strictObject({
  symbol: symbolInput.optional(),
  files: z.array(z.string().max(4096)).max(1000).optional().describe("path or path:10-14"),
  diff: z.string().optional().describe("Unified diff"),
  depth: z.int().min(0).max(20).default(3).describe("Levels of callers"),
  maxTokens: maxTokensInput(2000),
});

export type OutlineOptions = z.output<typeof outlineInput>;
export type ImpactOptions = z.output<typeof impactInput>;
