import type { Failure } from "./errors.ts";
import { isRecord } from "./json.ts";

/** One of MCP's content blocks, such as `{type: "image", data, mimeType}`. */
export interface Block {
  type: string;
  [field: string]: unknown;
}

const BLOCKS = "holdall:content";

/** Plain data, so that it crosses from a cell unchanged. */
export interface Content {
  [BLOCKS]: Block[];
}

export interface ToolResult {
  content: Block[];
  structuredContent?: Record<string, unknown>;
  isError?: true;
}

/** Bytes given as a block's `data` become base64. */
export function content(blocks: Block[]): Content {
  return {
    [BLOCKS]: blocks.map((block) =>
      block.data instanceof Uint8Array ? { ...block, data: block.data.toBase64() } : block
    ),
  };
}

/** Some clients show the model only the text and some only the structure, so a result carries both. */
export function renderValue(value: unknown): ToolResult {
  if (isRecord(value) && BLOCKS in value) return { content: value[BLOCKS] as Block[] };
  const structuredContent = isRecord(value) && !("toJSON" in value) ? value : { result: value ?? null };
  return { content: [{ type: "text", text: JSON.stringify(structuredContent) }], structuredContent };
}

export function renderFailure(failure: Failure): ToolResult {
  return { content: [{ type: "text", text: JSON.stringify(failure) }], isError: true };
}

/** The failure that `renderFailure` wrote, if the result is one. */
export function failureOf(result: ToolResult): Failure | undefined {
  return result.isError && JSON.parse(result.content[0].text as string);
}
