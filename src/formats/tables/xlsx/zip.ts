// Reads single parts of a workbook from disk, without holding the archive in memory.
import { Buffer } from "node:buffer";
import {
  ERR_INVALID_UNCOMPRESSED_SIZE,
  type FileEntry,
  Reader,
  ZipReader,
} from "@zip.js/zip.js/lib/zip-core-custom.js";
import { MAX_FILE_BYTES, SAVE_AGAIN } from "../formats.ts";
import { type TableSpec, tooLarge, unreadable } from "../table.ts";

export type Source = Pick<TableSpec, "path" | "shown" | "bytes">;

/** The container of Office's older formats, and of any workbook that has a password. */
const COMPOUND_FILE = "d0cf11e0";
const LOCKED = "it is encrypted with a password";
const MAX_PARTS = 100_000;

export class Zip {
  #parts = new Map<string, FileEntry>();

  private constructor(private source: Source) {}

  static async open(source: Source): Promise<Zip> {
    const zip = new Zip(source);
    const unsupported = (reason: string) => unreadable(source, reason, { code: "unsupported", hint: SAVE_AGAIN });
    if (readAt(source, 0, 4).toString("hex") === COMPOUND_FILE) throw unsupported(explainCompoundFile(source));
    const reader = Object.assign(new Reader(source), {
      size: source.bytes,
      readUint8Array: (offset: number, length: number) =>
        Promise.resolve(new Uint8Array(readAt(source, offset, length))),
    });
    let size = 0, count = 0;
    try {
      const options = { useWebWorkers: false, checkCrc32: true, strictness: "tolerant" } as const;
      for await (const entry of new ZipReader(reader, options).getEntriesGenerator()) {
        if (!entry.directory) zip.#parts.set(entry.filename.replaceAll("\\", "/").toLowerCase(), entry);
        if ((size += entry.uncompressedSize) > MAX_FILE_BYTES || ++count > MAX_PARTS) break;
      }
    } catch {
      throw zip.damaged("it is not a zip archive, or it is cut short");
    }
    if (zip.#parts.values().some(({ encrypted }) => encrypted)) throw unsupported(LOCKED);
    if (size <= MAX_FILE_BYTES && count <= MAX_PARTS) return zip;
    throw tooLarge(source, "it unpacks to more than the limit of 1 GB");
  }

  sizeOf(name: string): number | undefined {
    return this.#parts.get(name.toLowerCase())?.uncompressedSize;
  }

  async *read(name: string): AsyncGenerator<Uint8Array> {
    const part = this.#parts.get(name.toLowerCase());
    if (!part) throw this.damaged(`it lacks the part ${name}`);
    let fail: (error: unknown) => void;
    const pipe = new TransformStream<Uint8Array, Uint8Array>({ start: (pipe) => void (fail = pipe.error.bind(pipe)) });
    part.getData(pipe.writable, { preventClose: true }).then(() => pipe.writable.close()).catch(fail!);
    try {
      yield* pipe.readable;
    } catch (error) {
      const isLonger = (error as Error).message === ERR_INVALID_UNCOMPRESSED_SIZE;
      throw this.damaged(`${name} ${isLonger ? "unpacks past the size that it states" : "cannot be unpacked"}`);
    }
  }

  damaged(reason: string): Error {
    return unreadable(this.source, `it is not a sound xlsx workbook: ${reason}`, { hint: SAVE_AGAIN });
  }
}

function explainCompoundFile(source: Source): string {
  const ends = [0, Math.max(0, source.bytes - 65_536)].map((offset) => readAt(source, offset, 65_536));
  const holds = (stream: string) => ends.some((bytes) => bytes.includes(Buffer.from(stream, "utf16le")));
  if (holds("EncryptedPackage")) return LOCKED;
  return `it is an old Excel 97-2003 workbook (.xls)${holds("Workbook") ? "" : ", or encrypted"}`;
}

function readAt(source: Source, offset: number, length: number): Buffer {
  using file = Deno.openSync(source.path);
  const bytes = Buffer.alloc(Math.max(0, Math.min(length, source.bytes - offset)));
  file.seekSync(offset, Deno.SeekMode.Start);
  let size = 0;
  for (let more; size < bytes.length && (more = file.readSync(bytes.subarray(size)));) size += more;
  return bytes.subarray(0, size);
}
