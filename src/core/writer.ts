const encoder = new TextEncoder();

/** Writes text in order without blocking, so that a slow reader cannot stall the process. */
export class Writer {
  #pending = "";
  #writing?: Promise<void>;
  #broken = false;

  constructor(private sink: { write(bytes: Uint8Array): Promise<number> }, private onBroken?: () => void) {}

  /** Characters that wait for the reader. */
  get backlog(): number {
    return this.#pending.length;
  }

  write(text: string): void {
    if (this.#broken) return;
    this.#pending += text;
    this.#writing ??= this.#drain();
  }

  /** Waits until all is written, or for `limitMs`. */
  async flush(limitMs: number): Promise<void> {
    const limit = Promise.withResolvers<void>();
    const timer = setTimeout(limit.resolve, limitMs);
    await Promise.race([this.#writing, limit.promise]);
    clearTimeout(timer);
  }

  async #drain(): Promise<void> {
    try {
      do {
        let bytes = encoder.encode(this.#pending);
        this.#pending = "";
        do bytes = bytes.subarray(await this.sink.write(bytes)); while (bytes.length);
      } while (this.#pending);
    } catch {
      this.#broken = true;
      this.onBroken?.();
    }
    this.#writing = undefined;
  }
}
