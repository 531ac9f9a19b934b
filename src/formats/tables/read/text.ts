import { quote } from "../../../core/json.ts";
import { type Progress, setting, type TableSpec, tooLarge, unreadable } from "../table.ts";

/** The first piece is the sample that a separator is judged by. Small later ones die young, which saves memory. */
const [FIRST_CHUNK_BYTES, CHUNK_BYTES] = [64 * 1024, 16 * 1024];
const MAX_CHUNK_BYTES = 512 * 1024;
/** The most characters in one row, which is held whole, and takes up to forty times that once it is split. */
export const MAX_RECORD = 8 << 20;

/**
 * A file's text, piece by piece. `held` says how much the caller is still holding of an unfinished record: a long one
 * is scanned again with each piece, so it gets larger pieces.
 */
export function* textChunks(spec: TableSpec, progress: Progress, held = () => 0): Generator<string> {
  const decoder = decoderFor(spec);
  using file = Deno.openSync(spec.path);
  let buffer = new Uint8Array(FIRST_CHUNK_BYTES);
  let done = 0, size: number | null;
  do {
    const wanted = !done ? FIRST_CHUNK_BYTES : held() > FIRST_CHUNK_BYTES ? MAX_CHUNK_BYTES : CHUNK_BYTES;
    if (buffer.length !== wanted) buffer = new Uint8Array(wanted);
    size = file.readSync(buffer);
    let text;
    try {
      text = decoder.decode(buffer.subarray(0, size ?? 0), { stream: size !== null });
    } catch {
      throw wrongEncoding(spec);
    }
    if (text) yield text;
    progress(done += size ?? 0, spec.bytes);
  } while (size !== null);
}

export function wrongEncoding(spec: TableSpec): Error {
  return unreadable(spec, `it is not text in the encoding ${spec.options.encoding ?? "UTF-8"}`, {
    // The call's own `encoding` would garble any other file that it reads.
    hint: `Name this file's encoding: ${setting(spec, '"encoding": "windows-1252"')}. ` +
      'Others are "utf-16le", "gbk" and "shift_jis"',
  });
}

function decoderFor(spec: TableSpec): TextDecoder {
  const { encoding = "utf-8" } = spec.options;
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    throw unreadable(spec, `there is no encoding ${quote(encoding)}`, { hint: 'Use a name such as "windows-1252"' });
  }
}

export function countLineEnds(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/** The same text in pieces that each end a line, with LF, CRLF or CR. */
export function* wholeLines(spec: TableSpec, progress: Progress, held = () => 0): Generator<string> {
  let rest = "";
  for (const chunk of textChunks(spec, progress, () => held() + rest.length)) {
    // A CR at the very end may be half of a CRLF.
    const end = Math.max(chunk.lastIndexOf("\n"), chunk.slice(0, -1).lastIndexOf("\r")) + 1;
    if (end) yield rest + chunk.slice(0, end);
    rest = end ? chunk.slice(end) : rest + chunk;
    if (rest.length > MAX_RECORD) throw tooLarge(spec, `a line is over ${MAX_RECORD >> 20} MB`);
  }
  if (rest) yield rest + "\n";
}
