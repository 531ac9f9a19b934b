// The bytes of a file: unpacked, and as UTF-8 where they are text.
import { Buffer, isUtf8 } from "node:buffer";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { quote } from "../../../core/json.ts";
import { MAX_FILE_BYTES } from "../formats.ts";
import type { Input } from "../reading.ts";
import { type DataFile, setting, tooLarge, unpacksTooLarge, unreadable } from "../table.ts";

const CHUNK_BYTES = 256 * 1024;
/** The most bytes in one row, which is held whole. */
export const MAX_RECORD = 8 << 20;
export const [LF, CR] = [10, 13];

/** The file is not held open, so a reading that is abandoned leaves nothing to close. */
export function readAt({ path, bytes }: Pick<DataFile, "path" | "bytes">, offset: number, length: number): Buffer {
  using file = Deno.openSync(path);
  const buffer = Buffer.allocUnsafeSlow(Math.max(0, Math.min(length, bytes - offset)));
  file.seekSync(offset, Deno.SeekMode.Start);
  let size = 0;
  for (let more; size < buffer.length && (more = file.readSync(buffer.subarray(size)));) size += more;
  return buffer.subarray(0, size);
}

function* chunksOnDisk(input: Input): Generator<Uint8Array> {
  for (let done = 0, size; done < input.bytes; done += size) {
    input.progress(done, input.bytes);
    const bytes = readAt(input, done, CHUNK_BYTES), linesEnd = bytes.lastIndexOf(LF) + 1;
    // Reading a line's start again costs less than joining it to the next chunk.
    size = linesEnd > CHUNK_BYTES / 2 ? linesEnd : CHUNK_BYTES;
    yield bytes.subarray(0, size);
  }
}

async function* gunzipped(input: Input): AsyncGenerator<Uint8Array> {
  const [{ pipeline, Readable }, { createGunzip }] = await Promise.all([import("node:stream"), import("node:zlib")]);
  const packed = Readable.from(chunksOnDisk(input), { objectMode: false });
  let size = 0;
  try {
    for await (const chunk of pipeline(packed, createGunzip({ chunkSize: CHUNK_BYTES }), () => {})) {
      if ((size += chunk.length) > MAX_FILE_BYTES) break;
      yield chunk;
    }
  } catch (error) {
    throw unreadable(input, `its gzip data is damaged or cut short (${(error as Error).message})`, {
      hint: "Download or pack it again",
    });
  }
  if (size > MAX_FILE_BYTES) throw unpacksTooLarge(input);
}

async function* unpacked(input: Input): AsyncGenerator<Uint8Array> {
  if (readAt(input, 0, 2).toString("hex") !== "1f8b") return yield* chunksOnDisk(input);
  // The last bytes state the size, unless the file is cut short. Unpacking alone soon tells which fault it has.
  if (input.bytes > 4 && readAt(input, input.bytes - 4, 4).readUInt32LE() > MAX_FILE_BYTES) {
    for await (const _ of gunzipped(input));
  }
  yield* gunzipped(input);
}

/** The text in pieces, which may end inside a character. A byte order mark overrules `encoding`. */
async function* utf8Chunks(input: Input): AsyncGenerator<Uint8Array> {
  let decoder: TextDecoder | undefined;
  for await (let chunk of unpacked(input)) {
    if (!decoder) {
      const marked = getBOMEncoding(chunk);
      decoder = decoderFor(input, marked ?? input.options.encoding);
      if (marked === "utf-8") chunk = chunk.subarray(3);
    }
    yield decoder.encoding === "utf-8" ? chunk : Buffer.from(decode(input, decoder, chunk));
  }
  if (decoder) decode(input, decoder);
}

export async function* textChunks(input: Input): AsyncGenerator<string> {
  const decoder = decoderFor(input);
  for await (const chunk of utf8Chunks(input)) yield decode(input, decoder, chunk);
  decode(input, decoder);
}

/** For a file that is held whole. A byte order mark overrules `encoding`. */
export function wholeText(input: Input, bytes: Uint8Array): string {
  const decoder = decoderFor(input, getBOMEncoding(bytes) ?? input.options.encoding);
  return decode(input, decoder, bytes) + decode(input, decoder);
}

/** The text in pieces that each end a line, with LF, CRLF or CR. */
export async function* wholeLines(input: Input): AsyncGenerator<Buffer> {
  let rest: Uint8Array = new Uint8Array();
  const checked = (lines: Buffer) => {
    if (!isUtf8(lines)) throw wrongEncoding(input);
    return lines;
  };
  for await (const chunk of utf8Chunks(input)) {
    const bytes = rest.length
      ? Buffer.concat([rest, chunk])
      : Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length);
    // A CR at the very end may be half of a CRLF.
    let end = bytes.length - (bytes.at(-1) === CR ? 1 : 0);
    while (end > 0 && bytes[end - 1] !== LF && bytes[end - 1] !== CR) end--;
    if (end) yield checked(bytes.subarray(0, end));
    rest = bytes.subarray(end);
    if (rest.length > MAX_RECORD) {
      throw tooLarge(input, `a line is over ${MAX_RECORD >> 20} MB`);
    }
  }
  if (rest.length) yield checked(Buffer.concat([rest, Uint8Array.of(LF)]));
}

export function wrongEncoding(input: Input): Error {
  return unreadable(input, `it is not text in the encoding ${input.options.encoding ?? "UTF-8"}`, {
    // The call's own `encoding` would garble any other file that it reads.
    hint: `Name this file's encoding: ${setting(input.entry, { encoding: "windows-1252" })}. ` +
      'Others are "utf-16le", "gbk" and "shift_jis"',
  });
}

function decoderFor(input: Input, encoding = "utf-8"): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    throw unreadable(input, `there is no encoding ${quote(encoding)}`, { hint: 'Use a name such as "windows-1252"' });
  }
}

/** With no bytes, it checks that the text does not end inside a character. */
function decode(input: Input, decoder: TextDecoder, bytes?: Uint8Array): string {
  try {
    return decoder.decode(bytes, { stream: Boolean(bytes) });
  } catch {
    throw wrongEncoding(input);
  }
}
