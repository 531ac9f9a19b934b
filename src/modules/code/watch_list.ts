// Runs in the host, since the list must outlive any cell. A watcher's own process only says that something changed.
import type { Call } from "../../core/call.ts";
import { untilAborted } from "../../core/channel.ts";
import { messageOf, ToolError } from "../../core/errors.ts";
import { quote } from "../../core/json.ts";
import { code } from "./cells.ts";
import type { Announce } from "./long_work.ts";
import { inTurn } from "./turns.ts";

export interface Watching {
  ok: true;
  watching: string[];
}

/** Each watcher is a process. */
const MAX_WATCHERS = 8;

const createWatchers = () => new Map<string, AbortController>();

export async function startWatching(call: Call, given: string | undefined, debounce: number): Promise<Watching> {
  const watchers = call.process.keep(createWatchers);
  const dir = (await inTurn(call, (announce) => call.in(code).prepareWatch(given ?? ".", announce)))!;
  if (watchers.size >= MAX_WATCHERS && !watchers.has(dir)) {
    throw new ToolError("too_large", `Cannot watch ${quote(dir)}: ${MAX_WATCHERS} folders are watched already`, {
      hint: "Watch a folder above them in their place",
    });
  }
  watchers.get(dir)?.abort();
  const stop = new AbortController(), { signal } = stop, ready = Promise.withResolvers<void>();
  watchers.set(dir, stop);
  const onReady = () => Promise.resolve(ready.resolve());
  call.in(code, { signal, alone: true }).watchFolder(dir, debounce, onReady, rescanner(call, dir, signal))
    .catch((error) => {
      ready.reject(error);
      if (!signal.aborted) call.emit("scanner:watchError", { dir, error: messageOf(error) });
    }).finally(() => {
      if (watchers.get(dir) === stop) watchers.delete(dir);
      call.emit("scanner:watchStop", { dir });
    });
  await untilAborted(ready.promise, call.signal).catch((error) => {
    stop.abort();
    throw error;
  });
  return { ok: true, watching: [...watchers.keys()] };
}

export async function stopWatching(call: Call, given?: string): Promise<Watching> {
  const watchers = call.process.keep(createWatchers);
  // A folder that is listed by this name may no longer exist to be looked up.
  const dirs = given === undefined
    ? [...watchers.keys()]
    : [watchers.has(given) ? given : await call.in(code).showFolder(given)];
  for (const dir of dirs) {
    watchers.get(dir)?.abort();
    watchers.delete(dir);
  }
  return { ok: true, watching: [...watchers.keys()] };
}

/** At most one rescan waits for its turn: it will see all that changed meanwhile. */
function rescanner(call: Call, dir: string, stopped: AbortSignal): () => Promise<void> {
  let waiting = false;
  const refresh = (announce: Announce) => {
    waiting = false;
    const signal = AbortSignal.any([stopped, AbortSignal.timeout(Math.ceil(call.policy.timeoutMs * 10))]);
    return call.in(code, { signal }).refresh({ typed: false }, announce);
  };
  return async () => {
    if (waiting) return;
    waiting = true;
    try {
      const changes = await inTurn(call, refresh, { signal: stopped });
      if (changes?.parsed.length || changes?.removed.length) call.emit("scanner:watchRescan", { dir, ...changes });
    } catch (error) {
      if (!stopped.aborted) call.emit("scanner:watchError", { dir, error: messageOf(error) });
    }
  };
}
