import * as z from "zod";

/** The arguments that choose a part of a document, which both readers take. */
export const viewInput = {
  find: z.string().max(2000).optional().describe("Words; gives the best passages in place of the text"),
  pages: z.coerce.string().optional().describe('Of a PDF or deck: "3" or "2-4"'),
  maxChars: z.int().min(1).max(1_048_576).default(12_000),
  offset: z.int().min(0).default(0),
  encoding: z.string().optional().describe("If garbled, e.g. gbk"),
};
