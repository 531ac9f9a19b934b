// fflate frames the archive. The runtime's zlib packs its parts, several times faster than fflate's own code.
import { constants, crc32, deflateRawSync } from "node:zlib";
import { Zip, type ZipInputFile } from "fflate/browser";
import { checkSize, type Output, TextBuffer } from "../output.ts";

const DEFLATE = 8;

export class ZipWriter {
  #zip: Zip;
  #unpacked = 0;

  constructor(output: Output) {
    this.#zip = new Zip((error, bytes) => {
      if (error) throw error;
      output.write(bytes);
    });
  }

  /** Adds a part with the text that `write` gives it. */
  async add(filename: string, write: (text: TextBuffer) => unknown): Promise<void> {
    const part: ZipInputFile = { filename, size: 0, crc: 0, compression: DEFLATE };
    this.#zip.add(part);
    // Pieces that each end in a flush join into one stream.
    const push = (bytes: Uint8Array, isLast = false) => {
      checkSize(this.#unpacked += bytes.length);
      part.size += bytes.length;
      if (bytes.length) part.crc = crc32(bytes, part.crc);
      const finishFlush = isLast ? constants.Z_FINISH : constants.Z_SYNC_FLUSH;
      part.ondata!(null, deflateRawSync(bytes, { level: 3, finishFlush }), isLast);
    };
    const text = new TextBuffer(push);
    await write(text);
    text.flush();
    push(new Uint8Array(), true);
  }

  end(): void {
    this.#zip.end();
  }
}
