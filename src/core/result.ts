import type { Failure } from "./errors.ts";
import { clip, isRecord, quote } from "./json.ts";
import { bytesInReply, checkReplySize, sizeChecked } from "./reply_size.ts";

/** One of MCP's content blocks, such as `{type: "image", data, mimeType}`. */
export interface Block {
  type: string;
  [field: string]: unknown;
}

export interface Message {
  role: "user" | "assistant";
  content: Block;
}

export type PromptMessages = string | { role: Message["role"]; content: string | Block }[];

const MEDIA = {
  needs: "data, as bytes or base64, and mimeType",
  fits: ({ data, mimeType }: Block) => isBase64(data) && isText(mimeType),
};

const BLOCK_KINDS = new Map<string, { needs: string; fits(block: Block): boolean }>([
  ["text", { needs: "text", fits: ({ text }) => isText(text) }],
  ["image", MEDIA],
  ["audio", MEDIA],
  ["resource_link", { needs: "uri and name", fits: ({ uri, name }) => isText(uri) && isText(name) }],
  ["resource", {
    needs: "a resource with uri, and text or blob",
    fits: ({ resource }) =>
      isRecord(resource) && isText(resource.uri) && (isText(resource.text) || isBase64(resource.blob)),
  }],
]);

const BLOCKS = "holdall:content";
/** Text this short fits in a reply, whatever its characters. */
const SURELY_SMALL = 1_000_000;
const MAX_FAILURE_CHARS = 2500;

/** Plain data, so that it crosses from a cell unchanged. */
export interface Content {
  [BLOCKS]: Block[];
  /** Comes ahead of the blocks, as any other result does. */
  value?: object;
}

export interface ToolResult {
  content: Block[];
  structuredContent?: Record<string, unknown>;
  isError?: true;
}

export function content(blocks: Block[]): Content {
  if (!Array.isArray(blocks)) throw new TypeError("ctx.content takes a list of blocks");
  return { [BLOCKS]: blocks.map((block, at) => toBlock(block, `content[${at}]`)) };
}

export function isContent(value: unknown): value is Content {
  return isRecord(value) && BLOCKS in value;
}

export function withImage(value: object, data: string, mimeType: string): Content {
  return { [BLOCKS]: [{ type: "image", data, mimeType }], value };
}

/** Plain text stands for a user's message, or for a text block. */
export function toMessages(messages: PromptMessages): Message[] {
  if (typeof messages === "string") return toMessages([{ role: "user", content: messages }]);
  if (!Array.isArray(messages) || !messages.every((message) => ["user", "assistant"].includes(message?.role))) {
    throw new TypeError('Messages must be text, or a list of {role, content} with the role "user" or "assistant"');
  }
  return messages.map(({ role, content }, at) => ({ role, content: toBlock(content, `messages[${at}].content`) }));
}

/** A client refuses a whole reply for one faulty block, so the fault is reported here, as its author's. */
function toBlock(given: Block | string, place: string): Block {
  if (typeof given === "string") return { type: "text", text: given };
  const kind = BLOCK_KINDS.get(given?.type);
  if (!kind) {
    throw new TypeError(`${place} is neither text nor a block. The types are: ${[...BLOCK_KINDS.keys()].join(", ")}`);
  }
  const block = withBase64(given);
  if (kind.fits(block)) return block;
  throw new TypeError(`${place}, of type ${quote(block.type)}, needs ${kind.needs}`);
}

function withBase64(block: Block): Block {
  const { data, resource } = block;
  if (data instanceof Uint8Array) return { ...block, data: data.toBase64() };
  if (isRecord(resource) && resource.blob instanceof Uint8Array) {
    return { ...block, resource: { ...resource, blob: resource.blob.toBase64() } };
  }
  return block;
}

function isText(value: unknown): value is string {
  return typeof value === "string";
}

function isBase64(value: unknown): boolean {
  try {
    return isText(value) && Boolean(Uint8Array.fromBase64(value));
  } catch {
    return false;
  }
}

/** Some clients show the model only the text and some only the structure, so a result carries both. */
export function renderValue(value: unknown): ToolResult {
  if (isContent(value)) {
    const ahead = value.value ? renderValue(value.value) : { content: [] };
    return sizeChecked({ ...ahead, content: [...ahead.content, ...value[BLOCKS]] });
  }
  const structuredContent = isRecord(value) && !("toJSON" in value) ? value : { result: value ?? null };
  const text = JSON.stringify(structuredContent);
  if (text.length > SURELY_SMALL) checkReplySize(bytesInReply(text));
  return { content: [{ type: "text", text }], structuredContent };
}

export function renderFailure({ code, message, hint }: Failure): ToolResult {
  // An engine's message may repeat the caller's whole input.
  const failure = { code, message: clip(message, MAX_FAILURE_CHARS), hint: hint && clip(hint, MAX_FAILURE_CHARS) };
  return { content: [{ type: "text", text: JSON.stringify(failure) }], isError: true };
}

/** The failure that `renderFailure` wrote, if the result is one. */
export function failureOf(result: ToolResult): Failure | undefined {
  return result.isError && JSON.parse(result.content[0].text as string);
}
