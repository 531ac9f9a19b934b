// Runs in the host. Code calls take turns, so that one cell serves them all: each further cell would hold its own
// copy of the compiler's syntax trees.
import * as z from "zod";
import { untilAborted } from "../../core/call.ts";
import type { HostContext } from "../../core/context.ts";
import { type HostHandler, lazy, type Module } from "../../core/module.ts";

export const IN_CODE_CELL = { cell: "code", needs: { read: true, memoryMb: 4096 } } satisfies Partial<Module>;

export const symbolInput = z.string().min(1).max(4096);

export const scanner = lazy(() => import("./api.ts"));

class Turns {
  #last?: Promise<void>;
  #scanning = false;
  #onScan = new Set<() => void>();
  #listening = false;

  /** Runs `work` after the calls before it. One that is `impatient` is dropped if it would wait for a scan. */
  async take<T>(
    work: () => Promise<T>,
    wait: (turn: Promise<void>) => Promise<void>,
    impatient = false,
  ): Promise<T | undefined> {
    if (impatient && this.#scanning) return;
    const before = this.#last, done = Promise.withResolvers<void>(), scan = Promise.withResolvers<void>();
    const mine: Promise<void> = this.#last = Promise.all([before, done.promise]).then(() => {
      if (this.#last === mine) this.#last = undefined;
    });
    if (impatient) this.#onScan.add(scan.resolve);
    try {
      if (before) await wait(Promise.race([before, scan.promise]));
      if (impatient && this.#scanning) return;
      return await work().finally(() => this.#scanning = false);
    } finally {
      this.#onScan.delete(scan.resolve);
      done.resolve();
    }
  }

  listen(host: HostContext): this {
    if (this.#listening) return this;
    this.#listening = true;
    host.on("scanner:start", () => {
      // A plug-in scans in its own cell, outside any turn.
      this.#scanning = this.#last !== undefined;
      if (this.#scanning) this.#onScan.forEach((release) => release());
    });
    return this;
  }
}

const createTurns = () => new Turns();

/** `signal` replaces the call's own, for work that outlives it. */
export function inTurn<T>(
  host: HostContext,
  work: () => Promise<T>,
  { impatient, signal }: { impatient?: boolean; signal?: AbortSignal } = {},
): Promise<T | undefined> {
  const wait = (turn: Promise<void>) =>
    signal ? untilAborted(turn, signal) : host.slow(() => untilAborted(turn, host.signal));
  return host.process.keep(createTurns).listen(host).take(work, wait, impatient);
}

export const takingTurns: HostHandler<unknown> = (_args, host, next) => inTurn(host, () => next());
