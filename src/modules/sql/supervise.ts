// The host's part in a write: it stops one that is not yet committing, and leaves the database readable.
import type { HostContext } from "../../core/context.ts";
import { toFailure, ToolError } from "../../core/errors.ts";
import { rollBack, WRITER } from "./recovery.ts";
import type { Source } from "./selection.ts";
import { MAY_COMMIT, STEP, type Step } from "./write/handshake.ts";

/** A commit is bounded work, but a dead disk must not hold the call for ever. */
const COMMIT_MS = 120_000;

export async function superviseWrite(request: Source, host: HostContext): Promise<unknown> {
  host.signal.throwIfAborted();
  const id = crypto.randomUUID();
  const kill = new AbortController();
  const running = Promise.withResolvers<void>();
  let step: Step["step"] | undefined, timer;
  const stop = () => step === "ready" ? timer = setTimeout(() => kill.abort(), COMMIT_MS) : kill.abort();
  const follow = (event: Step) => {
    if (event.id !== id) return;
    running.resolve();
    step = kill.signal.aborted ? "running" : event.step;
    if (step === "ready") host.emit(MAY_COMMIT, { id });
  };
  host.on(STEP, follow);
  host.signal.addEventListener("abort", stop);
  // The deadline starts once the statements do, and not while the call waits for a cell or loads its files.
  host.slow(() => running.promise);
  try {
    return await host.job(WRITER, "execute", { ...request, id }, { signal: kill.signal });
  } catch (error) {
    const { code, message, hint } = toFailure(kill.signal.aborted ? host.signal.reason : error);
    if (!kill.signal.aborted && !mayHaveKilled(error)) throw error;
    if (step) await rollBack(request.dbPath, host);
    const outcome = step === "ready"
      ? "It ended during the commit, so it is either whole or absent: query the database before you repeat it"
      : "Nothing was committed";
    throw new ToolError(code, `${message}. ${outcome}`, { hint });
  } finally {
    running.resolve();
    clearTimeout(timer);
    host.off(STEP, follow);
    host.signal.removeEventListener("abort", stop);
  }
}

/** A crash or a limit may end a cell. Any other failure came from a live one, which has cleaned up. */
export function mayHaveKilled(error: unknown): boolean {
  return ["internal_error", "too_large"].includes(toFailure(error).code);
}
