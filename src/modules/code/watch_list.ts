// Runs in the host, since the list must outlive any cell. A watcher's own cell only says that something changed.
import { untilAborted } from "../../core/channel.ts";
import type { HostContext } from "../../core/context.ts";
import { messageOf, ToolError } from "../../core/errors.ts";
import { quote } from "../../core/json.ts";
import { inTurn } from "./turns.ts";

export interface Watching {
  ok: true;
  watching: string[];
}

/** Each watcher is a process. */
const MAX_WATCHERS = 8;

class WatchList {
  #watchers = new Map<string, AbortController>();

  async add(host: HostContext, given: string | undefined, debounce: number): Promise<Watching> {
    const dir = (await inTurn(host, () => host.job<string>("scanner", "prepareWatch", { dir: given })))!;
    if (this.#watchers.size >= MAX_WATCHERS && !this.#watchers.has(dir)) {
      throw new ToolError("too_large", `Cannot watch ${quote(dir)}: ${MAX_WATCHERS} folders are watched already`, {
        hint: "Watch a folder above them in their place",
      });
    }
    this.#watchers.get(dir)?.abort();
    const stop = new AbortController(),
      ready = Promise.withResolvers<void>(),
      rescan = rescanner(host, dir, stop.signal);
    this.#watchers.set(dir, stop);
    const listeners = Object.entries({ "scanner:watchStart": () => ready.resolve(), "scanner:watchChange": rescan })
      .map(([event, act]) => [event, (data: { dir: string }) => data.dir === dir && act()] as const);
    for (const [event, listener] of listeners) host.on(event, listener);

    host.job("scanner", "watch", { dir, debounce }, { signal: stop.signal, alone: true }).catch((error) => {
      ready.reject(error);
      if (!stop.signal.aborted) host.emit("scanner:watchError", { dir, error: messageOf(error) });
    }).finally(() => {
      for (const [event, listener] of listeners) host.off(event, listener);
      if (this.#watchers.get(dir) === stop) this.#watchers.delete(dir);
      host.emit("scanner:watchStop", { dir });
    });
    await untilAborted(ready.promise, host.signal).catch((error) => {
      stop.abort();
      throw error;
    });
    return this.#list();
  }

  async remove(host: HostContext, given?: string): Promise<Watching> {
    // A folder that is listed by this name may no longer exist to be looked up.
    const dirs = given === undefined
      ? [...this.#watchers.keys()]
      : [this.#watchers.has(given) ? given : await host.job<string>("scanner", "showFolder", { dir: given })];
    for (const dir of dirs) {
      this.#watchers.get(dir)?.abort();
      this.#watchers.delete(dir);
    }
    return this.#list();
  }

  #list(): Watching {
    return { ok: true, watching: [...this.#watchers.keys()] };
  }
}

/** At most one rescan waits for its turn: it will see all that changed meanwhile. */
function rescanner(host: HostContext, dir: string, stopped: AbortSignal): () => Promise<void> {
  let waiting = false;
  return async () => {
    if (waiting) return;
    waiting = true;
    const refresh = () => {
      waiting = false;
      const signal = AbortSignal.any([stopped, AbortSignal.timeout(Math.ceil(host.policy.timeoutMs * 10))]);
      return host.job<Record<string, string[]> | undefined>("scanner", "refresh", {}, { signal });
    };
    try {
      const changes = await inTurn(host, refresh, { signal: stopped });
      if (changes?.parsed.length || changes?.removed.length) host.emit("scanner:watchRescan", { dir, ...changes });
    } catch (error) {
      if (!stopped.aborted) host.emit("scanner:watchError", { dir, error: messageOf(error) });
    }
  };
}

const createWatchList = () => new WatchList();

export function watchListOf(host: HostContext): WatchList {
  return host.process.keep(createWatchList);
}
