import type { Context } from "../../../core/context.ts";
import { invalid, ToolError } from "../../../core/errors.ts";
import { lazy } from "../../../core/module.ts";
import { type Cut, cut, type Paging } from "../../../core/paging.ts";
import { bytesInReply, MAX_REPLY_MB } from "../../../core/reply_size.ts";
import type { Found, Search } from "../find/find.ts";
import { chunkSpans, type Span } from "./chunker.ts";
import { CHARS } from "./measure.ts";

interface ChunkRequest extends Paging {
  chunkSize: number;
  overlap?: number;
  unit: "chars" | "tokens";
  markdown?: boolean;
}

interface ChunkPage extends Cut {
  chunks: string[];
  spans: Span[];
  chunkCount: number;
}

const tokens = lazy(() => import("./tokens.ts"));

export async function chunk(_: Context, text: string, request: ChunkRequest): Promise<ChunkPage> {
  const { chunkSize: size, overlap = Math.floor(size / 10), markdown, limit, offset } = request;
  if (overlap >= size) {
    throw invalid(
      `overlap (${overlap}) must be smaller than chunkSize (${size})`,
      "Lower overlap, or leave it out for a tenth of chunkSize",
    );
  }
  const measure = request.unit === "tokens" ? (await tokens()).TOKENS : CHARS;

  // Only this page's chunks are kept. The rest are counted.
  const spans: Span[] = [];
  const chunks: string[] = [];
  let chunkCount = 0;
  let room = MAX_REPLY_MB * 2 ** 20;
  for (const span of chunkSpans(text, { size, overlap, measure, markdown })) {
    if (chunkCount++ < offset || spans.length === limit || room < 0) continue;
    const chunk = text.slice(span.start, span.end);
    room -= bytesInReply(JSON.stringify([chunk, span]));
    if (room >= 0) {
      chunks.push(chunk);
      spans.push(span);
    } else if (!spans.length) {
      throw new ToolError("too_large", `One chunk alone would make a reply of more than ${MAX_REPLY_MB} MB`, {
        hint: "Lower chunkSize",
      });
    }
  }
  return { chunks, spans, chunkCount, ...cut(offset, spans.length, offset + spans.length < chunkCount) };
}

export async function find(_: Context, search: Search): Promise<Found> {
  return (await import("../find/find.ts")).findPassages(search);
}
