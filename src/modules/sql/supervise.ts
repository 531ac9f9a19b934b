// The host's part in a write. The cell commits only with the host's leave, and the host kills none that has it. So the
// host always knows whether a stopped write was committed.
import type { Call } from "../../core/call.ts";
import { mayHaveKilled, toFailure, ToolError } from "../../core/errors.ts";
import { writer } from "./cells.ts";
import type { SqliteWrite, Step } from "./engines/sqlite/write/execute.ts";
import { rollBack } from "./selection.ts";
import type { Source } from "./source.ts";

/** A commit is bounded work, but a dead disk must not hold the call for ever. */
const COMMIT_MS = 120_000;

export async function superviseWrite(source: Source, write: Omit<SqliteWrite, "reach">, call: Call) {
  call.signal.throwIfAborted();
  const kill = new AbortController(), running = Promise.withResolvers<void>();
  let step: Step | undefined, timer;
  const stop = () => step === "ready" ? timer = setTimeout(() => kill.abort(), COMMIT_MS) : kill.abort();
  const reach = (reached: Step) => {
    running.resolve();
    step = kill.signal.aborted ? "running" : reached;
    return kill.signal.aborted ? Promise.reject(call.signal.reason) : Promise.resolve();
  };
  call.signal.addEventListener("abort", stop);
  // The deadline starts once the statements do, and not while the call waits for a cell or loads its files.
  call.slow(() => running.promise);
  try {
    return await call.in(writer, { signal: kill.signal }).execute(source, write, reach);
  } catch (error) {
    if (!kill.signal.aborted && !mayHaveKilled(error)) throw error;
    const { code, message, hint } = toFailure(kill.signal.aborted ? call.signal.reason : error);
    if (step) await rollBack(source.dbPath, call);
    const outcome = step === "ready"
      ? "It ended during the commit, so it is either whole or absent: query the database before you repeat it"
      : "Nothing was committed";
    throw new ToolError(code, `${message}. ${outcome}`, { hint });
  } finally {
    running.resolve();
    clearTimeout(timer);
    call.signal.removeEventListener("abort", stop);
  }
}
