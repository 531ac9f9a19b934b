import type { Failure } from "./errors.ts";
import { isRecord } from "./json.ts";
import type { PromptMessages } from "./module.ts";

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

export function content(blocks: Block[]): Content {
  if (!Array.isArray(blocks)) throw new TypeError("ctx.content takes a list of blocks");
  return { [BLOCKS]: blocks.map(toBlock) };
}

/** Plain text stands for a user's message, or for a text block. */
export function toMessages(messages: PromptMessages): { role: string; content: Block }[] {
  if (typeof messages === "string") return toMessages([{ role: "user", content: messages }]);
  if (!Array.isArray(messages) || !messages.every((message) => ["user", "assistant"].includes(message?.role))) {
    throw new TypeError('Messages must be text, or a list of {role, content} with the role "user" or "assistant"');
  }
  return messages.map(({ role, content }) => ({ role, content: toBlock(content) }));
}

/** Bytes given as a block's `data`, or as its resource's `blob`, become base64. */
function toBlock(block: Block | string): Block {
  if (typeof block === "string") return { type: "text", text: block };
  if (typeof block?.type !== "string") throw new TypeError('A block must be text, or have a type such as "image"');
  const { data, resource } = block;
  if (data instanceof Uint8Array) return { ...block, data: data.toBase64() };
  if (isRecord(resource) && resource.blob instanceof Uint8Array) {
    return { ...block, resource: { ...resource, blob: resource.blob.toBase64() } };
  }
  return block;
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
