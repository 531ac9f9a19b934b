import { Buffer } from "node:buffer";

/** The official clients drop the connection at a message of 10 MB. */
export const MAX_REPLY_MB = 9;

/** A reply holds its value twice: as JSON, and as that JSON in a string. */
export function bytesInReply(json: string): number {
  return Buffer.byteLength(json) + Buffer.byteLength(JSON.stringify(json));
}
