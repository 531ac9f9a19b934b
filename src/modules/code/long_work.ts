import type { Context } from "../../core/context.ts";

const BEAT_MS = 5000;

/** Work that takes long, by the name of the lock that its process holds meanwhile. */
export type LongWork = "scan" | "resolving";

/** Tells the host that the wait will be long, so that memory calls go ahead. */
export type Announce = (kind: LongWork) => Promise<void>;

/** What an impatient call does not wait for. One that needs types would have to resolve the members itself. */
export function notAwaited(typed: boolean): LongWork[] {
  return typed ? ["scan"] : ["scan", "resolving"];
}

/**
 * Reports progress until `stop` is called, since clients give up on a silent call. It rises from `from` by less than a
 * half, so that the count of files can follow.
 */
export function reportWaiting(progress: Context["progress"] | undefined, from: 0 | 0.5): { stop(): void } {
  let beats = 0;
  const timer = setInterval(
    () => progress?.(from + 0.5 - 0.5 / (++beats + 1), undefined, "Waiting for a scan"),
    BEAT_MS,
  );
  return { stop: () => clearInterval(timer) };
}
