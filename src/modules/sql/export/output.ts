import { messageOf, ToolError } from "../../../core/errors.ts";
import { allowOnDisk } from "../../../core/temp_limit.ts";
import { MAX_FILE_BYTES } from "../../../formats/tables/formats.ts";
import type { SqlValue } from "../values.ts";

/** A query's rows. Each `read` runs it, and gives the rows to the function that `start` makes for its columns. */
export interface Rows {
  name: string;
  read(start: (columns: string[]) => (row: SqlValue[]) => void): Promise<void>;
}

export interface Job {
  output: Output;
  /** Only a workbook has more than one. */
  tables: Rows[];
  /** Excel number formats, by column. */
  formats: Record<string, string>;
  note(text: string): void;
}

export type Writer = (job: Job) => Promise<void>;

const BUFFER_CHARACTERS = 256 * 1024;

/** Gathers text into pieces that are worth a write. */
export class TextBuffer {
  #text = "";

  constructor(private sink: (bytes: Uint8Array) => void) {}

  add(text: string): void {
    if ((this.#text += text).length > BUFFER_CHARACTERS) this.flush();
  }

  flush(): void {
    this.sink(new TextEncoder().encode(this.#text));
    this.#text = "";
  }
}

/** The file of an export. Its limit stops an endless query from filling the disk. */
export class Output {
  readonly text = new TextBuffer((bytes) => this.write(bytes));
  #size = 0;

  constructor(private file: Deno.FsFile) {}

  write(bytes: Uint8Array): void {
    checkSize(this.#size += bytes.length);
    allowOnDisk(bytes.length);
    try {
      for (let done = 0; done < bytes.length;) done += this.file.writeSync(bytes.subarray(done));
    } catch (error) {
      throw new ToolError("upstream_error", `Cannot write the export: ${messageOf(error)}`, { hint: "Check the disk" });
    }
  }

  restart(): void {
    this.file.truncateSync();
    this.#size = this.file.seekSync(0, Deno.SeekMode.Start);
  }

  /** Gives the file's size, once it is safely on disk. */
  finish(): number {
    this.text.flush();
    this.file.syncSync();
    return this.#size;
  }
}

export function checkSize(bytes: number): void {
  if (bytes <= MAX_FILE_BYTES) return;
  throw new ToolError("too_large", "The export is over the limit of 1 GB", { hint: "Export it in parts" });
}
