import { attempt } from "../../data/labels.ts";
import { writeAt } from "./page_file.ts";

export interface Chunk {
  position: number;
  length: number;
}

/** A temporary file of chunks. */
export class Spill {
  #file: Deno.FsFile;
  #end = 0;
  #buffer = new Uint8Array();

  constructor(private path: string) {
    this.#file = Deno.openSync(path, { read: true, write: true, create: true, truncate: true, mode: 0o600 });
  }

  write(...parts: Uint8Array[]): Chunk {
    const position = this.#end;
    for (const part of parts) writeAt(this.#file, part, this.#end), this.#end += part.length;
    return { position, length: this.#end - position };
  }

  /** The bytes are good until the next read. */
  read({ position, length }: Chunk): Uint8Array {
    if (this.#buffer.length < length) this.#buffer = new Uint8Array(2 * length);
    this.#file.seekSync(position, Deno.SeekMode.Start);
    for (let done = 0, more; done < length; done += more) {
      more = this.#file.readSync(this.#buffer.subarray(done, length));
      if (!more) throw new Error("A temporary file was cut short");
    }
    return this.#buffer.subarray(0, length);
  }

  close(): void {
    this.#file.close();
    attempt(() => Deno.removeSync(this.path));
  }
}
