// Reads single parts of a workbook from disk, without holding the archive in memory.
import {
  ERR_INVALID_UNCOMPRESSED_SIZE,
  type FileEntry,
  Reader,
  ZipReader,
} from "@zip.js/zip.js/lib/zip-core-custom.js";
import { MAX_FILE_BYTES } from "../formats.ts";
import { readAt } from "../read/bytes.ts";
import { type DataFile, unpacksTooLarge } from "../table.ts";
import { damaged, locked } from "./workbook.ts";

const MAX_PARTS = 100_000;

export class Zip {
  #parts = new Map<string, FileEntry>();

  private constructor(readonly source: DataFile) {}

  static async open(source: DataFile): Promise<Zip> {
    const zip = new Zip(source);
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
    if (zip.#parts.values().some(({ encrypted }) => encrypted)) throw locked(source);
    if (size <= MAX_FILE_BYTES && count <= MAX_PARTS) return zip;
    throw unpacksTooLarge(source);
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
    return damaged(this.source, reason);
  }
}
