// Reads and decompresses a body, stopping as soon as it is too large.
import type { IncomingMessage } from "node:http";
import { Buffer } from "node:buffer";
import { promisify } from "node:util";
import zlib from "node:zlib";
import { messageOf, ToolError } from "../../../../core/errors.ts";

const MAX_BYTES = 20 << 20;
const MAX_CODINGS = 2;
const LIMIT = { maxOutputLength: MAX_BYTES };

const gunzip = (bytes: Buffer) => promisify(zlib.gunzip)(bytes, LIMIT);
const DECODERS = new Map<string, (bytes: Buffer) => Promise<Buffer>>([
  ["gzip", gunzip],
  ["x-gzip", gunzip],
  ["br", (bytes) => promisify(zlib.brotliDecompress)(bytes, LIMIT)],
  // Servers send this with zlib's header, whose method is 8, and without it.
  ["deflate", (bytes) => promisify((bytes[0] & 15) === 8 ? zlib.inflate : zlib.inflateRaw)(bytes, LIMIT)],
]);

export async function readBody(response: IncomingMessage): Promise<Buffer> {
  if (Number(response.headers["content-length"]) > MAX_BYTES) throw tooLarge();
  // One buffer, since a list of chunks would take far more than the limit if they came a byte at a time.
  const bytes = new Uint8Array(new ArrayBuffer(0, { maxByteLength: MAX_BYTES }));
  for await (const chunk of response) {
    const at = bytes.length;
    if (at + chunk.length > MAX_BYTES) throw tooLarge();
    bytes.buffer.resize(at + chunk.length);
    bytes.set(chunk, at);
  }
  return decompress(Buffer.from(bytes), response.headers["content-encoding"] ?? "");
}

async function decompress(bytes: Buffer, header: string): Promise<Buffer> {
  // Like browsers, this passes over a name that is no compression, such as "identity" or "utf-8".
  const codings = header.toLowerCase().split(/\s*,\s*/).filter((name) => DECODERS.has(name)).reverse();
  if (codings.length > MAX_CODINGS || /zstd|compress/i.test(header)) {
    throw new ToolError("unsupported", "The server compressed the page in a way that was not asked for");
  }
  for (const coding of bytes.length ? codings : []) {
    bytes = await DECODERS.get(coding)!(bytes).catch((error) => {
      if (error.code === "ERR_BUFFER_TOO_LARGE") throw tooLarge();
      throw new ToolError("upstream_error", `The page's ${coding} data is damaged: ${messageOf(error)}`);
    });
  }
  return bytes;
}

function tooLarge(): ToolError {
  return new ToolError("too_large", `The download is larger than ${MAX_BYTES >> 20} MB, counted after decompression`, {
    hint: "Look for a smaller page, or a version that is split into parts",
  });
}
