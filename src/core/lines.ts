const NEWLINE = 10;

export interface LineHandlers {
  line(bytes: Uint8Array): void;
  /** Called once, as soon as a line passes the limit. The rest of that line is dropped as it arrives. */
  overflow(): void;
}

/** Splits bytes at "\n" alone: `node:readline` also ends a line at U+2028, which JSON may hold. */
export class LineSplitter {
  #parts: Uint8Array[] = [];
  #size = 0;

  constructor(private maxBytes: number, private handlers: LineHandlers) {}

  /** The chunk's memory may be reused once this returns, and a line's once its handler does. */
  push(chunk: Uint8Array): void {
    let start = 0;
    for (let end; (end = chunk.indexOf(NEWLINE, start)) >= 0; start = end + 1) {
      this.#finish(chunk.subarray(start, end));
    }
    if (start < chunk.length && this.#fits(chunk.length - start)) this.#parts.push(chunk.slice(start));
  }

  /** Delivers a last line that has no newline. */
  end(): void {
    if (this.#size) this.#finish(new Uint8Array());
  }

  async readAll(source: { read(buffer: Uint8Array): Promise<number | null> }): Promise<void> {
    const buffer = new Uint8Array(65536);
    for (let size; (size = await source.read(buffer)) !== null;) this.push(buffer.subarray(0, size));
    this.end();
  }

  #fits(more: number): boolean {
    const before = this.#size;
    this.#size += more;
    if (before <= this.maxBytes && this.#size > this.maxBytes) {
      this.#parts = [];
      this.handlers.overflow();
    }
    return this.#size <= this.maxBytes;
  }

  #finish(tail: Uint8Array): void {
    const line = this.#fits(tail.length) && (this.#parts.length ? join([...this.#parts, tail], this.#size) : tail);
    this.#parts = [];
    this.#size = 0;
    if (line) this.handlers.line(line);
  }
}

function join(parts: Uint8Array[], size: number): Uint8Array {
  const whole = new Uint8Array(size);
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}
