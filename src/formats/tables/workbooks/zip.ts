// Reads single parts of a workbook from disk, without holding the archive in memory.
import { pipeline, Readable } from "node:stream";
import { crc32, createInflateRaw } from "node:zlib";
import { type FileEntry, Reader, ZipReader } from "@zip.js/zip.js/lib/zip-core-custom.js";
import { MAX_FILE_BYTES } from "../formats.ts";
import { readAt } from "../read/bytes.ts";
import { type DataFile, unpacksTooLarge } from "../table.ts";
import { damaged, locked } from "./workbook.ts";

const MAX_PARTS = 100_000;
const CHUNK_BYTES = 64 << 10;
const HEADER_BYTES = 30;
const STORED = 0;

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
      for await (const entry of new ZipReader(reader, { strictness: "tolerant" }).getEntriesGenerator()) {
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
    let size = 0, checksum = 0;
    try {
      for await (const bytes of this.#unpacked(part)) {
        if ((size += bytes.length) > part.uncompressedSize) break;
        checksum = crc32(bytes, checksum);
        yield bytes;
      }
    } catch {
      size = NaN;
    }
    if (size > part.uncompressedSize) throw this.damaged(`${name} unpacks past the size that it states`);
    if (size !== part.uncompressedSize || checksum !== part.crc32) throw this.damaged(`${name} cannot be unpacked`);
  }

  /** The runtime's zlib takes a third of the time that zip.js does, and leaves less garbage. */
  #unpacked(
    { offset, compressedSize, compressionMethod }: FileEntry,
  ): Iterable<Uint8Array> | AsyncIterable<Uint8Array> {
    const { source } = this, header = readAt(source, offset, HEADER_BYTES);
    // A name and an extra field follow the header, which ends with their lengths.
    const start = offset + HEADER_BYTES + header.readUInt16LE(HEADER_BYTES - 4) + header.readUInt16LE(HEADER_BYTES - 2);
    const end = Math.min(start + compressedSize, source.bytes);
    function* packed() {
      for (let at = start; at < end; at += CHUNK_BYTES) yield readAt(source, at, Math.min(CHUNK_BYTES, end - at));
    }
    if (compressionMethod === STORED) return packed();
    return pipeline(
      Readable.from(packed(), { objectMode: false }),
      createInflateRaw({ chunkSize: CHUNK_BYTES }),
      () => {},
    );
  }

  damaged(reason: string): Error {
    return damaged(this.source, reason);
  }
}
