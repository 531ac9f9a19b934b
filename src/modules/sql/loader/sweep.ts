// When the cache is swept. That is the host's to do, since only it can see a file that is no longer granted.
import type { Call } from "../../../core/call.ts";
import { namesIn } from "../data/labels.ts";
import { loader } from "./cell.ts";
import { spentFiles } from "./spent.ts";

/** Looking may take one part in this many of the time between calls. */
const REST_FACTOR = 30;
/** A load is followed by a sweep, so an empty cache needs few. */
const EMPTY_REST_MS = 1000;
const IDLE_MS = 60_000;
const DISCARD_MS = 10_000;

/** `asked` is what was last to be discarded. Windows keeps a file that is open, and then a later sweep must try. */
const sweeping = () => ({ dueAt: 0, asked: "", timer: undefined as ReturnType<typeof setInterval> | undefined });

export async function sweepCache(call: Call): Promise<void> {
  const state = call.process.keep(sweeping), started = performance.now();
  if (!state.timer) Deno.unrefTimer(state.timer = setInterval(() => (state.asked = "", sweepCache(call)), IDLE_MS));
  const isEmpty = !namesIn(call.policy.cacheDir).length;
  const spent = isEmpty ? [] : spentFiles(call.policy.cacheDir), isNew = String(spent) !== state.asked;
  state.dueAt = started + (isEmpty ? EMPTY_REST_MS : (performance.now() - started) * REST_FACTOR);
  state.asked = String(spent);
  if (spent.length && isNew) await discard(spent, call);
}

/** Removes files from the cache, whatever has become of this call. */
export async function discard(names: string[], call: Call): Promise<void> {
  await call.in(loader, { alone: true, signal: AbortSignal.timeout(DISCARD_MS) }).discard(names).catch(() => {});
}

export function isSweepDue(call: Call): boolean {
  return performance.now() >= call.process.keep(sweeping).dueAt;
}
