import { ToolError } from "../../core/errors.ts";
import { lazy } from "../../core/module.ts";
import { type Cut, cut } from "../../core/paging.ts";
import type { Paths } from "../../core/policy.ts";
import { chunkSpans, type Span } from "./chunker.ts";
import { CHARS } from "./measure.ts";
import { readText } from "./read_text.ts";
import type { ChunkRequest } from "./tools/text_chunk.ts";

export interface ChunkPage extends Cut {
  chunks: string[];
  spans: Span[];
  chunkCount: number;
}

/** A large overlap multiplies the text, so a page also ends at this length. */
const MAX_PAGE_CHARS = 8_000_000;

const tokens = lazy(() => import("./tokens.ts"));

export async function chunkPage(request: ChunkRequest, paths: Paths): Promise<ChunkPage> {
  const { chunkSize: size, overlap = Math.floor(size / 10), markdown, limit, offset } = request;
  if (overlap >= size) {
    throw new ToolError("invalid_input", `overlap (${overlap}) must be smaller than chunkSize (${size})`, {
      hint: "Lower overlap, or leave it out for a tenth of chunkSize",
    });
  }
  const text = textOf(request, paths);
  const measure = request.unit === "tokens" ? (await tokens()).TOKENS : CHARS;

  // Only this page's chunks are kept. The rest are counted.
  const spans: Span[] = [];
  let chunkCount = 0;
  let room = MAX_PAGE_CHARS;
  for (const span of chunkSpans(text, { size, overlap, measure, markdown })) {
    if (chunkCount++ < offset || spans.length === limit || room < 0) continue;
    room -= span.end - span.start + (span.headings?.join().length ?? 0);
    if (room >= 0) spans.push(span);
    else if (!spans.length) {
      throw new ToolError("too_large", `One chunk is longer than ${MAX_PAGE_CHARS} characters`, {
        hint: "Lower chunkSize",
      });
    }
  }
  const chunks = spans.map(({ start, end }) => text.slice(start, end));
  return { chunks, spans, chunkCount, ...cut(offset, spans.length, offset + spans.length < chunkCount) };
}

function textOf({ text, path, encoding }: ChunkRequest, paths: Paths): string {
  if (path && !text) return readText(path, encoding || "utf-8", paths);
  if (text !== undefined && !path) return text;
  throw new ToolError("invalid_input", `${path ? "Both text and path were" : "Neither text nor path was"} given`, {
    hint: "Pass exactly one of them",
  });
}
