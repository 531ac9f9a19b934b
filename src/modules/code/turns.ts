// Runs in the host. Code calls take turns, so that one cell serves them all: each further cell would hold its own
// copy of the compiler's syntax trees.
import * as z from "zod";
import { untilAborted } from "../../core/channel.ts";
import type { HostContext } from "../../core/context.ts";
import { type HostHandler, lazy, type Module } from "../../core/module.ts";

export const IN_CODE_CELL = { cell: "code", needs: { read: true, memoryMb: 4096 } } satisfies Partial<Module>;

export const symbolInput = z.string().min(1).max(4096);

export const scanner = lazy(() => import("./api.ts"));

/** Work that takes long, by the name of the lock that its process holds meanwhile, with the event that announces it. */
export const LONG_WORK = { scan: "scanner:start", resolving: "scanner:resolving" } as const;
export type LongWork = keyof typeof LONG_WORK;

/** What an impatient call does not wait for. One that needs types would have to resolve the members itself. */
export function notAwaited(types = false): LongWork[] {
  return types ? ["scan"] : ["scan", "resolving"];
}

class Turns {
  #last?: Promise<void>;
  #doing?: LongWork;
  #onLongWork = new Set<() => void>();
  #listening = false;

  /** Runs `work` after the calls before it, or drops it if it would wait for one of `tooLong`. */
  async take<T>(
    work: () => Promise<T>,
    wait: (turn: Promise<void>) => Promise<void>,
    tooLong: LongWork[],
  ): Promise<T | undefined> {
    const givesUp = () => tooLong.includes(this.#doing!);
    if (givesUp()) return;
    const before = this.#last, done = Promise.withResolvers<void>(), gaveUp = Promise.withResolvers<void>();
    const mine: Promise<void> = this.#last = Promise.all([before, done.promise]).then(() => {
      if (this.#last === mine) this.#last = undefined;
    });
    const reconsider = () => givesUp() && gaveUp.resolve();
    this.#onLongWork.add(reconsider);
    try {
      if (before) await wait(Promise.race([before, gaveUp.promise]));
      if (givesUp()) return;
      return await work().finally(() => this.#doing = undefined);
    } finally {
      this.#onLongWork.delete(reconsider);
      done.resolve();
    }
  }

  listen(host: HostContext): this {
    if (this.#listening) return this;
    this.#listening = true;
    for (const kind of Object.keys(LONG_WORK) as LongWork[]) {
      host.on(LONG_WORK[kind], () => {
        // A plug-in scans in its own cell, outside any turn.
        this.#doing = this.#last && kind;
        this.#onLongWork.forEach((reconsider) => reconsider());
      });
    }
    return this;
  }
}

const createTurns = () => new Turns();

/** `signal` replaces the call's own, for work that outlives it. */
export function inTurn<T>(
  host: HostContext,
  work: () => Promise<T>,
  { impatient, types, signal }: { impatient?: boolean; types?: boolean; signal?: AbortSignal } = {},
): Promise<T | undefined> {
  const wait = (turn: Promise<void>) =>
    signal ? untilAborted(turn, signal) : host.slow(() => untilAborted(turn, host.signal));
  return host.process.keep(createTurns).listen(host).take(work, wait, impatient ? notAwaited(types) : []);
}

export const takingTurns: HostHandler<unknown> = (_args, host, next) => inTurn(host, () => next());
