// Runs in the host. Code calls take turns, so that one process serves them all: each further one would hold its own
// copy of the compiler's syntax trees.
import type { Call } from "../../core/call.ts";
import { untilAborted } from "../../core/channel.ts";
import { type Announce, type LongWork, reportWaiting } from "./long_work.ts";

interface TurnOptions {
  /** The work is dropped if it would wait for one of these. */
  tooLong?: LongWork[];
  /** Replaces the call's own, for work that outlives it. */
  signal?: AbortSignal;
}

interface Turns {
  last?: Promise<void>;
  doing?: LongWork;
  /** Some code is known to have been scanned. */
  scanned?: boolean;
  waiters: Set<() => void>;
}

export const createTurns = (): Turns => ({ waiters: new Set() });

/** Runs `work` after the calls before it. */
export async function inTurn<T>(
  call: Call,
  work: (announce: Announce) => Promise<T>,
  { tooLong = [], signal }: TurnOptions = {},
): Promise<T | undefined> {
  const turns = call.process.keep(createTurns), givesUp = () => tooLong.includes(turns.doing!);
  if (givesUp()) return;
  const before = turns.last, done = Promise.withResolvers<void>(), gaveUp = Promise.withResolvers<void>();
  const mine: Promise<void> = turns.last = Promise.all([before, done.promise]).then(() => {
    if (turns.last === mine) turns.last = undefined;
  });
  const reconsider = () => givesUp() && gaveUp.resolve();
  const wait = () =>
    untilAborted(Promise.race([before, gaveUp.promise]), signal ?? call.signal).finally(
      reportWaiting(call.progress, 0).stop,
    );
  const announce: Announce = (kind) => {
    turns.doing = kind;
    turns.scanned = true;
    return Promise.resolve(turns.waiters.forEach((waiter) => waiter()));
  };
  turns.waiters.add(reconsider);
  try {
    if (before) await (signal ? wait() : call.slow(wait));
    if (!givesUp()) return await work(announce).finally(() => turns.doing = undefined);
  } finally {
    turns.waiters.delete(reconsider);
    done.resolve();
  }
}
