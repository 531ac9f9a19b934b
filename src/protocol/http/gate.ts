import { setTimeout as sleep } from "node:timers/promises";

const LULL_MS = 250;
const MAX_WAIT_MS = 2000;

/**
 * Finds a safe moment to close the port. Closing drops requests that are not yet read whole, and a proxy will not send
 * their POSTs again. So new requests are read and then held, which makes callers wait and brings a lull.
 */
export class Gate {
  #arrived = 0;
  #reading = 0;
  #hold?: Promise<void>;

  /** Gives a request's body once the request may run. */
  async pass<T>(reading: Promise<T>): Promise<T> {
    this.#arrived++;
    this.#reading++;
    const body = await reading.finally(() => this.#reading--);
    if (this.#hold) await this.#hold;
    return body;
  }

  /** Resolves in a lull, or when none has come in time. The held requests then go on. */
  lull(): Promise<void> {
    return this.#hold ??= this.#untilQuiet();
  }

  async #untilQuiet(): Promise<void> {
    for (let waited = 0; waited < MAX_WAIT_MS; waited += LULL_MS) {
      const before = this.#arrived;
      await sleep(LULL_MS);
      if (this.#arrived === before && !this.#reading) return;
    }
  }
}
