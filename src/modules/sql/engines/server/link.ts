// Keeps one connection to a server between calls, and stops on the server whatever a stopped call left running.
import { setTimeout as sleep } from "node:timers/promises";
import { ToolError } from "../../../../core/errors.ts";
import { cannotConnect, label } from "./faults.ts";
import type { Connect, Server, Session } from "./session.ts";

/** How long a stopped call may wait for its server. The cell's grace is longer. */
export const STOP_MS = 1_500;
/** A cancel that arrives between two statements stops neither, so it is repeated. */
const REPEAT_MS = 200;

export class Link {
  #session?: Session;

  constructor(readonly server: Server, private connect: Connect) {}

  /** The open session, or a new one. A login with powers is refused unless its database is writable. */
  async session(signal: AbortSignal): Promise<Session> {
    signal.throwIfAborted();
    if (this.#session?.isOpen()) return this.#session;
    const { server } = this, session = await this.#open(signal);
    if (!session.powers || server.writable) return this.#session = session;
    session.close();
    throw new ToolError(
      "permission_denied",
      `The login to ${label(server)} is refused: with ${session.powers.held.join(", ")} it can act outside a ` +
        "read-only transaction",
      { hint: `The operator runs this, and puts that login in the URL: ${session.powers.remedy}` },
    );
  }

  async #open(signal: AbortSignal): Promise<Session> {
    const { server } = this, giveUp = new AbortController(), abort = () => giveUp.abort();
    const timer = setTimeout(abort, server.connectMs);
    signal.addEventListener("abort", abort);
    try {
      return await this.connect(server, giveUp.signal);
    } catch (error) {
      if (!giveUp.signal.aborted) throw cannotConnect(server, error);
      throw new ToolError("timeout", `Cannot connect to ${label(server)}: it did not answer in time`, {
        hint: "Check that the server is up, and that no firewall or VPN is in the way. The next call tries again",
      });
    } finally {
      clearTimeout(timer);
      signal.removeEventListener("abort", abort);
    }
  }

  close(): void {
    this.#session?.close();
  }
}

/**
 * Runs `work`, and cancels it on the server if `signal` aborts or `work` calls `stop`. The session is then closed, so
 * that a late cancel meets no later statement. A server that does not answer makes `work` fail after STOP_MS.
 */
export async function stoppable<T>(
  session: Session,
  signal: AbortSignal,
  work: (stop: () => void) => Promise<T>,
): Promise<T> {
  signal.throwIfAborted();
  let running = true, timer: ReturnType<typeof setTimeout> | undefined;
  async function stop(): Promise<void> {
    timer ??= setTimeout(() => session.close(), STOP_MS);
    while (running) {
      await session.cancel().catch(() => {});
      await sleep(REPEAT_MS);
    }
  }
  signal.addEventListener("abort", stop);
  try {
    return await work(stop);
  } finally {
    running = false;
    signal.removeEventListener("abort", stop);
    clearTimeout(timer);
    if (timer !== undefined) session.close();
  }
}
