import { ToolError } from "./errors.ts";

/** The official clients drop the connection at a message of 10 MB. */
export const MAX_REPLY_MB = 9;

const encoder = new TextEncoder();

export function byteLength(text: string): number {
  return encoder.encode(text).length;
}

export function jsonBytes(value: unknown): number {
  return byteLength(JSON.stringify(value));
}

/** A reply holds its value twice: as JSON, and as that JSON in a string. */
export function bytesInReply(json: string): number {
  return byteLength(json) + jsonBytes(json);
}

export function checkReplySize(bytes: number): void {
  if (bytes <= MAX_REPLY_MB << 20) return;
  throw new ToolError("too_large", `The reply would be over ${MAX_REPLY_MB} MB, more than clients accept`, {
    hint: "Ask for less at a time, with a smaller limit or a smaller input",
  });
}

/** For a value that a reply holds once. */
export function sizeChecked<T>(value: T): T {
  checkReplySize(jsonBytes(value));
  return value;
}
