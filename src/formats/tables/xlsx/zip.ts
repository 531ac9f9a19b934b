// Reads single parts of a workbook from disk. Zip libraries want the whole archive in memory, or read it in order.
import { Buffer } from "node:buffer";
import { crc32 } from "node:zlib";
import { Inflate } from "fflate/browser";
import { MAX_FILE_BYTES, SAVE_AGAIN } from "../formats.ts";
import { type TableSpec, unreadable } from "../table.ts";

export type Source = Pick<TableSpec, "path" | "shown" | "bytes">;

interface Part {
  size: number;
  packedSize: number;
  offset: number;
  isDeflated: boolean;
  checksum: number;
}

const END_MARK = Buffer.from("PK\x05\x06", "latin1");
const END_MARK_64 = Buffer.from("PK\x06\x06", "latin1");
/** The container of Office's older formats, and of any workbook that has a password. */
const COMPOUND_FILE = "d0cf11e0";
const IN_64_BITS = 0xffffffff;
/** Deflate packs about 1,000 to 1 at most, so one piece unpacks to 16 MB at most. */
const PIECE_BYTES = 16 * 1024;
const MAX_DIRECTORY_BYTES = 16 << 20;

export class Zip {
  #parts = new Map<string, Part>();

  constructor(private source: Source) {
    using file = Deno.openSync(source.path);
    if (readAt(file, 0, 4).toString("hex") === COMPOUND_FILE) throw this.#explainCompoundFile(file);
    try {
      this.#readDirectory(file);
    } catch (error) {
      throw error instanceof RangeError ? this.damaged("it is not a zip archive, or it is cut short") : error;
    }
    if (this.#parts.values().reduce((sum, { size }) => sum + size, 0) > MAX_FILE_BYTES) throw this.#tooLarge();
  }

  sizeOf(name: string): number | undefined {
    return this.#parts.get(name.toLowerCase())?.size;
  }

  *read(name: string): Generator<Uint8Array> {
    const part = this.#parts.get(name.toLowerCase());
    if (!part) throw this.damaged(`it lacks the part ${name}`);
    using file = Deno.openSync(this.source.path);
    const header = readAt(file, part.offset, 30);
    if (header.length < 30) throw this.damaged("it is cut short");
    const start = part.offset + 30 + header.readUInt16LE(26) + header.readUInt16LE(28);
    const unpacked: Uint8Array[] = [];
    const inflate = new Inflate((bytes) => unpacked.push(bytes));
    let size = 0, checksum = 0;
    for (let done = 0; done < part.packedSize; done += PIECE_BYTES) {
      const piece = readAt(file, start + done, Math.min(PIECE_BYTES, part.packedSize - done));
      try {
        if (part.isDeflated) inflate.push(piece, done + PIECE_BYTES >= part.packedSize);
        else unpacked.push(piece);
      } catch {
        throw this.damaged(`${name} cannot be unpacked`);
      }
      for (const bytes of unpacked.splice(0)) {
        if ((size += bytes.length) > part.size) throw this.damaged(`${name} unpacks past the size that it states`);
        if (bytes.length) checksum = crc32(bytes, checksum);
        yield bytes;
      }
    }
    if (checksum !== part.checksum) throw this.damaged(`${name} fails its checksum`);
  }

  damaged(reason: string): Error {
    return unreadable(this.source, `it is not a sound xlsx workbook: ${reason}`, { hint: SAVE_AGAIN });
  }

  /** The offsets are those of PKWARE's APPNOTE, sections 4.3.12 to 4.3.16. */
  #readDirectory(file: Deno.FsFile): void {
    const tail = readAt(file, Math.max(0, this.source.bytes - 66_000), 66_000);
    const end = tail.lastIndexOf(END_MARK);
    if (end < 0) throw new RangeError();
    let [size, offset] = [tail.readUInt32LE(end + 12), tail.readUInt32LE(end + 16)];
    if (size === IN_64_BITS || offset === IN_64_BITS) {
      [size, offset] = [40, 48].map((at) => Number(tail.readBigUInt64LE(tail.lastIndexOf(END_MARK_64) + at)));
    }
    if (size > MAX_DIRECTORY_BYTES) throw this.#tooLarge();
    const list = readAt(file, offset, size);
    for (let at = 0; at < size;) {
      if (list.readUInt16LE(at + 8) & 1) throw this.#unsupported("it is encrypted with a password");
      const [nameLength, extraLength, commentLength] = [28, 30, 32].map((field) => list.readUInt16LE(at + field));
      const extra = at + 46 + nameLength;
      // A value too large for its field is the next one in the extra block of type 1.
      let wide = extra;
      while (wide < extra + extraLength && list.readUInt16LE(wide) !== 1) wide += 4 + list.readUInt16LE(wide + 2);
      let taken = 0;
      const [size, packedSize, offset] = [24, 20, 42].map((field) => list.readUInt32LE(at + field))
        .map((value) => value === IN_64_BITS ? Number(list.readBigUInt64LE(wide + 4 + 8 * taken++)) : value);
      const name = list.toString("utf8", at + 46, extra).replaceAll("\\", "/").toLowerCase();
      const [isDeflated, checksum] = [list.readUInt16LE(at + 10) !== 0, list.readUInt32LE(at + 16)];
      this.#parts.set(name, {
        size,
        packedSize: Math.min(packedSize, this.source.bytes),
        offset,
        isDeflated,
        checksum,
      });
      at = extra + extraLength + commentLength;
    }
  }

  #explainCompoundFile(file: Deno.FsFile): Error {
    const ends = [0, Math.max(0, this.source.bytes - 65_536)].map((offset) => readAt(file, offset, 65_536));
    const holds = (stream: string) => ends.some((bytes) => bytes.includes(Buffer.from(stream, "utf16le")));
    if (holds("EncryptedPackage")) return this.#unsupported("it is encrypted with a password");
    return this.#unsupported(`it is an old Excel 97-2003 workbook (.xls)${holds("Workbook") ? "" : ", or encrypted"}`);
  }

  #unsupported(reason: string): Error {
    return unreadable(this.source, reason, { code: "unsupported", hint: SAVE_AGAIN });
  }

  #tooLarge(): Error {
    return unreadable(this.source, "it unpacks to more than the limit of 1 GB", { code: "too_large" });
  }
}

function readAt(file: Deno.FsFile, offset: number, length: number): Buffer {
  const bytes = Buffer.alloc(length);
  file.seekSync(offset, Deno.SeekMode.Start);
  let size = 0;
  for (let more; size < length && (more = file.readSync(bytes.subarray(size)));) size += more;
  return bytes.subarray(0, size);
}
