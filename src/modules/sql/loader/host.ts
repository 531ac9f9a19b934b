// The host's part in loading: it runs the loader for what a SQL cell lacks, and asks that cell again.
import type { Call } from "../../../core/call.ts";
import { isToolError, toFailure } from "../../../core/errors.ts";
import { isRecord } from "../../../core/json.ts";
import { unreadable } from "../../../formats/tables/table.ts";
import type { Missing } from "../data/missing.ts";
import type { Load, Prepared } from "../data/spec.ts";
import type { Source } from "../source.ts";
import { Loads } from "./loads.ts";
import { isSweepDue, sweepCache } from "./sweep.ts";

/** A file that is saved again during each load is given up on. */
const MAX_LOADS = 3;
const PROGRESS_MS = 250;

const loading = () => new Loads();
const isMissing = (outcome: unknown): outcome is Missing => isRecord(outcome) && "missing" in outcome;
export const isQuery = (entry: unknown) => isRecord(entry) && ("sql" in entry || "database" in entry);

type Attempt<T> = (source: Source) => Promise<T | Missing>;

export async function withLoading<T>(source: Source, call: Call, attempt: Attempt<T>): Promise<T> {
  if (source.files?.some(isQuery)) {
    const files = source.files.filter((entry) => !isQuery(entry));
    return (await import("./served.ts")).withServed(
      source.files.filter(isQuery),
      call,
      (served) => withLoading({ ...source, files, served }, call, attempt),
    );
  }
  if (isSweepDue(call)) await sweepCache(call);
  const prepared: Prepared = {}, tries = new Map<string, number>();
  for (;;) {
    const outcome = await attempt({ ...source, ...prepared }).catch(async (error) => {
      if (isToolError(error) && error.code === "not_found") await sweepCache(call);
      throw error;
    });
    if (!isMissing(outcome)) return outcome;
    await call.slow(() => loadAll(outcome.missing, prepared, tries, call));
    await sweepCache(call);
  }
}

async function loadAll(wanted: Load[], prepared: Prepared, tries: Map<string, number>, call: Call): Promise<void> {
  const loads = call.process.keep(loading), jobs: { done: number }[] = [];
  const before = prepared.progress ?? 0, total = wanted.reduce((sum, { spec }) => sum + spec.bytes, before);
  const message = `Loading ${wanted[0].spec.shown}${wanted.length > 1 ? ` and ${wanted.length - 1} more` : ""}`;
  // It must rise even while a load waits for its turn, or reads its file a second time.
  const timer = setInterval(() => {
    prepared.progress = Math.max((prepared.progress ?? 0) + 1, jobs.reduce((sum, { done }) => sum + done, before));
    call.progress(prepared.progress, Math.max(total, prepared.progress + 1), message);
  }, PROGRESS_MS);
  await Promise.all(wanted.map(async (load) => {
    const { name } = load.spec, isLast = tries.get(name) === MAX_LOADS;
    tries.set(name, (tries.get(name) ?? 0) + 1);
    try {
      if (isLast) throw unreadable(load.spec, "it keeps changing", { code: "busy", hint: "Query a copy of it" });
      const { job, outcome } = loads.join(load, call);
      jobs.push(job);
      if (!await outcome) (prepared.failedLoads ??= []).push([name, null]);
    } catch (error) {
      const failure = toFailure(error);
      if (failure.code !== "busy" || isLast) (prepared.failedLoads ??= []).push([name, failure]);
    }
  }));
  clearInterval(timer);
  call.signal.throwIfAborted();
}
