import { closeSync, openSync, readSync, rmSync } from "node:fs";
import { writeAt } from "./page_file.ts";

export interface Chunk {
  position: number;
  length: number;
}

/** A temporary file of chunks. */
export class Spill {
  #fd: number;
  #end = 0;
  #buffer = new Uint8Array();

  constructor(private path: string) {
    this.#fd = openSync(path, "w+", 0o600);
  }

  write(...parts: Uint8Array[]): Chunk {
    const position = this.#end;
    for (const part of parts) writeAt(this.#fd, part, this.#end), this.#end += part.length;
    return { position, length: this.#end - position };
  }

  /** The bytes are good until the next read. */
  read({ position, length }: Chunk): Uint8Array {
    if (this.#buffer.length < length) this.#buffer = new Uint8Array(2 * length);
    for (let done = 0, more; done < length; done += more) {
      more = readSync(this.#fd, this.#buffer, done, length - done, position + done);
      if (!more) throw new Error("A temporary file was cut short");
    }
    return this.#buffer.subarray(0, length);
  }

  close(): void {
    closeSync(this.#fd);
    rmSync(this.path, { force: true });
  }
}
