// The host's part in loading: it runs the loader for each large file that a SQL cell asks for.
import { untilAborted } from "../../../core/channel.ts";
import type { HostContext } from "../../../core/context.ts";
import { isToolError, toFailure, ToolError } from "../../../core/errors.ts";
import { type TableSpec, unreadable } from "../../../formats/tables/table.ts";
import type { Source } from "../selection.ts";
import { orphansIn } from "./orphans.ts";
import { LOADER, NO_CACHE, NOT_LOADED } from "./signals.ts";

/** A file that is saved again during each load is given up on. */
const MAX_LOADS = 3;
const CLEAN_UP_MS = 5000;
const SWEEP_MS = 1000;

/** Loads run one at a time, which bounds memory, and lets a second call for a file find the first one's work. */
function loadQueue(): { last: Promise<unknown> } {
  return { last: Promise.resolve() };
}

export async function withLoading<T>(source: Source, host: HostContext, attempt: (source: Source) => Promise<T>) {
  await sweep(host);
  const failedLoads: NonNullable<Source["failedLoads"]> = [];
  const loaded: string[] = [];
  for (;;) {
    let spec: TableSpec;
    try {
      return await attempt(failedLoads.length ? { ...source, failedLoads } : source);
    } catch (error) {
      if (isToolError(error) && error.code === "not_found") await sweep(host, 0);
      if (!isToolError(error) || error.code !== NOT_LOADED) throw error;
      spec = JSON.parse(error.message);
    }
    const isLast = loaded.filter((name) => name === spec.name).length === MAX_LOADS;
    loaded.push(spec.name);
    try {
      if (isLast) throw unreadable(spec, "it keeps changing", { code: "busy", hint: "Query a copy of it" });
      await load(spec, host);
    } catch (error) {
      host.signal.throwIfAborted();
      // A server of one's own may have left the loader out.
      const failure = toFailure(isToolError(error) ? error : new ToolError(NO_CACHE, ""));
      if (failure.code !== "busy" || isLast) failedLoads.push({ name: spec.name, failure });
    }
  }
}

function lastSweep(): { at: number } {
  return { at: -Infinity };
}

/** Has the copies of deleted and changed files removed. */
async function sweep(host: HostContext, unlessWithinMs = SWEEP_MS): Promise<void> {
  const last = host.process.keep(lastSweep);
  if (performance.now() - last.at < unlessWithinMs) return;
  last.at = performance.now();
  const orphans = orphansIn(host.policy.cacheDir);
  if (orphans.length) await host.job(LOADER, "sweep", { orphans }, { alone: true }).catch(() => {});
}

function load(spec: TableSpec, host: HostContext): Promise<unknown> {
  const queue = host.process.keep(loadQueue);
  const before = queue.last;
  const id = crypto.randomUUID();
  const loading = host.slow(async () => {
    await untilAborted(before, host.signal);
    try {
      // A cell of its own gives its memory back as soon as it is done.
      await host.job(LOADER, "load", { spec, id }, { alone: true });
    } catch (error) {
      if (host.signal.aborted) {
        await host.job(LOADER, "discard", { id }, { alone: true, signal: AbortSignal.timeout(CLEAN_UP_MS) }).catch(
          () => {},
        );
      }
      throw error;
    }
  });
  queue.last = Promise.allSettled([before, loading]).then(() => {});
  return loading;
}
