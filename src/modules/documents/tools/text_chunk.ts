import * as z from "zod";
import { invalid } from "../../../core/errors.ts";
import { defineTool, lazy } from "../../../core/module.ts";
import { pagingInput } from "../../../core/paging_input.ts";
import { fileReader, textWorker } from "../cells.ts";

const files = lazy(() => import("../local/open.ts"));

export const textChunk = defineTool({
  name: "text_chunk",
  description: "Split text, or the document at path, into chunks at paragraph and sentence ends, with their offsets.",
  effect: "read",
  input: z.strictObject({
    text: z.string().optional(),
    path: z.string().optional(),
    encoding: z.string().optional().describe("Of the file, e.g. gbk"),
    chunkSize: z.int().min(1).default(500),
    overlap: z.int().min(0).optional().describe("Default: a tenth of chunkSize"),
    unit: z.enum(["chars", "tokens"]).default("chars"),
    markdown: z.boolean().optional().describe("Cut at headings and list them; keep code and tables whole"),
    ...pagingInput(200, 100_000),
  }),
  paged: ["chunks", "spans"],
  async run({ text, path, encoding, ...request }, call) {
    if (text !== undefined && !path) return call.in(textWorker).chunk(text, request);
    if (text || !path) {
      throw invalid(
        `${path ? "Both text and path were" : "Neither text nor path was"} given`,
        "Pass exactly one of them",
      );
    }
    const { text: read, notes } = await (await files()).openFile({ path, encoding }, call);
    return { ...await call.in(fileReader).chunk(read, request), notes: notes.length ? notes : undefined };
  },
});
