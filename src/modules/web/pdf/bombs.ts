// pdf.js inflates a stream whole, whatever its size, so the streams are measured before it sees them.
import type { Buffer } from "node:buffer";
import { constants, inflateSync } from "node:zlib";
import { ToolError } from "../../../core/errors.ts";

const MAX_STREAM_BYTES = 32 << 20;
const MAX_TOTAL_BYTES = 200 << 20;
const MAX_DICTIONARY_BYTES = 2_000;

export function checkStreams(pdf: Buffer): void {
  let total = 0;
  for (
    let start = pdf.indexOf("stream"), end = 0;
    start >= 0;
    start = pdf.indexOf("stream", end + "endstream".length)
  ) {
    end = pdf.indexOf("endstream", start);
    if (end < 0) end = pdf.length;
    const dictionary = pdf.toString("latin1", Math.max(start - MAX_DICTIONARY_BYTES, 0), start).split("endobj").at(-1)!;
    // Pictures are often this large, and are never inflated for their text.
    if (/\/Subtype\s*\/Image\b/.test(dictionary)) continue;
    const dataStart = start + "stream".length;
    let data = inflate(pdf.subarray(dataStart + (pdf[dataStart] === 0x0d ? 2 : 1), end));
    // A stream may be compressed several times over.
    for (; data?.length; data = inflate(data)) if ((total += data.length) > MAX_TOTAL_BYTES) throw tooLarge();
  }
}

/** Undefined for what is not zlib data. */
function inflate(data: Buffer): Buffer | undefined {
  try {
    return inflateSync(data, { maxOutputLength: MAX_STREAM_BYTES, finishFlush: constants.Z_SYNC_FLUSH });
  } catch (error) {
    if ((error as { code?: string }).code === "ERR_BUFFER_TOO_LARGE") throw tooLarge();
  }
}

function tooLarge(): ToolError {
  const limits = `${MAX_STREAM_BYTES >> 20} MB in one stream or ${MAX_TOTAL_BYTES >> 20} MB in all`;
  return new ToolError("too_large", `The PDF's content inflates to more than ${limits}`, {
    hint: "Look for an HTML version",
  });
}
