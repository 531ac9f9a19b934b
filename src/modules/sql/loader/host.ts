// The host's part in loading: it runs the loader for each large file that a SQL cell asks for.
import type { Call } from "../../../core/call.ts";
import { untilAborted } from "../../../core/channel.ts";
import { isToolError, toFailure } from "../../../core/errors.ts";
import { isRecord } from "../../../core/json.ts";
import { type TableSpec, unreadable } from "../../../formats/tables/table.ts";
import type { FailedLoads, Missing } from "../data/missing.ts";
import { loader } from "./cell.ts";
import { spentFiles } from "./spent.ts";

/** A file that is saved again during each load is given up on. */
const MAX_LOADS = 3;
const CLEAN_UP_MS = 5000;
const SWEEP_MS = 1000;

/** Loads run one at a time, which bounds memory, and lets a second call for a file find the first one's work. */
const loading = () => ({ last: Promise.resolve(), sweptAt: -Infinity });
const isMissing = (outcome: unknown): outcome is Missing => isRecord(outcome) && "missing" in outcome;

export async function withLoading<Source, T>(
  source: Source,
  call: Call,
  attempt: (source: Source & { failedLoads: FailedLoads }) => Promise<T | Missing>,
): Promise<T> {
  if (performance.now() - call.process.keep(loading).sweptAt > SWEEP_MS) await sweepCache(call);
  const failedLoads: FailedLoads = [];
  const tried: string[] = [];
  for (;;) {
    const outcome = await attempt({ ...source, failedLoads }).catch(async (error) => {
      if (isToolError(error) && error.code === "not_found") await sweepCache(call);
      throw error;
    });
    if (!isMissing(outcome)) return outcome;
    for (const spec of outcome.missing) {
      const isLast = tried.filter((name) => name === spec.name).length === MAX_LOADS;
      tried.push(spec.name);
      try {
        if (isLast) throw unreadable(spec, "it keeps changing", { code: "busy", hint: "Query a copy of it" });
        if (!await call.slow(() => load(spec, call))) failedLoads.push([spec.name, null]);
      } catch (error) {
        call.signal.throwIfAborted();
        const failure = toFailure(error);
        if (failure.code !== "busy" || isLast) failedLoads.push([spec.name, failure]);
      }
    }
    await sweepCache(call);
  }
}

/** Has the copies of deleted and changed files removed. Only the host sees the files that are no longer granted. */
export async function sweepCache(call: Call): Promise<void> {
  call.process.keep(loading).sweptAt = performance.now();
  const spent = spentFiles(call.policy.cacheDir);
  if (spent.length) await call.in(loader, { alone: true }).discard(spent).catch(() => {});
}

async function load(spec: TableSpec, call: Call): Promise<boolean> {
  const queue = call.process.keep(loading), before = queue.last, turn = Promise.withResolvers<void>();
  const id = crypto.randomUUID();
  queue.last = before.then(() => turn.promise);
  try {
    await untilAborted(before, call.signal);
    // A cell of its own gives its memory back as soon as it is done.
    return await call.in(loader, { alone: true }).load(spec, id);
  } finally {
    const signal = call.signal.aborted && AbortSignal.timeout(CLEAN_UP_MS);
    if (signal) await call.in(loader, { alone: true, signal }).discard([`${id}.tmp`]).catch(() => {});
    turn.resolve();
  }
}
