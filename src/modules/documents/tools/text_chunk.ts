import * as z from "zod";
import { defineTool } from "../../../core/module.ts";
import { pagingInput } from "../../../core/paging.ts";
import { fileReader, textWorker } from "../cells.ts";

export const textChunk = defineTool({
  name: "text_chunk",
  description: "Split text, or the file at path, into chunks at paragraph and sentence ends, with their offsets.",
  effect: "read",
  input: z.strictObject({
    text: z.string().optional(),
    path: z.string().optional(),
    encoding: z.string().optional(),
    chunkSize: z.int().min(1).default(500),
    overlap: z.int().min(0).optional().describe("Default: a tenth of chunkSize"),
    unit: z.enum(["chars", "tokens"]).default("chars"),
    markdown: z.boolean().optional().describe("Cut at headings and list them; keep code and tables whole"),
    ...pagingInput(200, 100_000),
  }),
  run: (args, call) => call.in(args.path ? fileReader : textWorker).chunk(args),
});
