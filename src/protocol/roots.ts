// Editors start a server in the home folder, and name the project only when they are asked for their roots.
import { fileURLToPath } from "node:url";
import type { Caller } from "../core/channel.ts";

export type Roots = { roots: { uri: string }[] };

/** Under the second that a silent client may cost a call. */
const PATIENCE_MS = 900;
/** A client that has answered before will again, and a call that went ahead would use the project that it has left. */
const CHANGE_PATIENCE_MS = 10_000;
/** From 2026 nothing announces a change, so an answer is good for this long. */
const FRESH_MS = 5000;
const KEY = "holdall-roots";

export class RootWatch {
  /** What a call waits for, while a question is open. */
  pending?: Promise<void>;
  #round = 0;
  #hasAnswered = false;
  #askedAt?: number;
  #answeredAt?: number;

  constructor(private use: (folders: string[]) => void) {}

  /** Before 2026: asks now. A late answer still counts, unless a newer question has been sent. */
  refresh(ask: () => Promise<Roots>): void {
    const round = ++this.#round;
    const { promise, resolve } = Promise.withResolvers<void>();
    const settle = () => {
      if (round === this.#round) this.pending = undefined;
      clearTimeout(timer);
      resolve();
    };
    const timer = setTimeout(settle, this.#hasAnswered ? CHANGE_PATIENCE_MS : PATIENCE_MS);
    this.pending = promise;
    ask().then((answer) => round === this.#round && this.#take(answer)).catch(() => {}).finally(settle);
  }

  /** From 2026: asks as part of a call, which the client then sends again. One that never answers is left alone. */
  async askWithin({ ask }: Caller, answers: Record<string, unknown> = {}): Promise<void> {
    const now = performance.now();
    if (this.#answeredAt !== undefined && now - this.#answeredAt > FRESH_MS) {
      this.#askedAt = this.#answeredAt = undefined;
    }
    this.#askedAt ??= now;
    const isDue = this.#answeredAt === undefined && now - this.#askedAt < PATIENCE_MS;
    const answer = (isDue || KEY in answers) && await ask!("roots", { key: KEY }) as Roots | undefined;
    if (!answer) return;
    this.#answeredAt = now;
    this.#take(answer);
  }

  #take({ roots }: Roots): void {
    this.#hasAnswered = true;
    this.use(roots.flatMap(({ uri }) => {
      try {
        return fileURLToPath(uri);
      } catch {
        // It names no folder of this machine.
        return [];
      }
    }));
  }
}
