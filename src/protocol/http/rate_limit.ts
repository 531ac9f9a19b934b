import { tooMany } from "./refusal.ts";

const MINUTE_MS = 60_000;

/** One count for the whole server: callers share a key, and behind a proxy they share an address too. */
export class RateLimit {
  #used = 0;
  #resetsAt = -Infinity;

  /** A limit of 0 is none. */
  constructor(private perMinute: number, private what: string) {}

  /** Throws a 429 where `count` more would pass the limit. */
  take(count = 1, now = performance.now()): void {
    if (!this.perMinute || !count) return;
    if (now >= this.#resetsAt) {
      this.#used = 0;
      this.#resetsAt = now + MINUTE_MS;
    }
    if (this.#used + count > this.perMinute) {
      throw tooMany(
        `Over the limit of ${this.perMinute} ${this.what} a minute`,
        Math.ceil((this.#resetsAt - now) / 1000),
      );
    }
    this.#used += count;
  }
}
