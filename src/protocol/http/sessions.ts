import type { Host } from "../../core/host.ts";
import { Refusal, tooMany } from "./refusal.ts";
import { Session } from "./session.ts";

const LIMITS = { most: 1000, idleMs: 30 * 60_000 };

/** The sessions of clients from before 2026. */
export class Sessions {
  #byId = new Map<string, Session>();
  #sweeper: ReturnType<typeof setInterval>;

  constructor(private host: Host, private limits = LIMITS) {
    this.#sweeper = setInterval(() => this.#sweep(), limits.idleMs / 30);
  }

  /** Answers an `initialize` request. */
  async begin(request: Request, body: unknown, info: Deno.ServeHandlerInfo): Promise<Response> {
    const session = await Session.open(this.host, ({ sessionId }) => this.#byId.delete(sessionId!));
    try {
      const response = await session.serve(request, body, info);
      if (session.sessionId) {
        this.#makeRoom();
        this.#byId.set(session.sessionId, session);
      }
      return response;
    } finally {
      if (!this.#byId.has(session.sessionId!)) await session.close();
    }
  }

  find(id: string): Session {
    const session = this.#byId.get(id);
    if (session) return session;
    throw new Refusal(404, "This session has ended, or belongs to another replica. Send initialize again");
  }

  async close(): Promise<void> {
    clearInterval(this.#sweeper);
    await Promise.all([...this.#byId.values()].map((session) => session.close()));
  }

  #idle(): Session[] {
    return [...this.#byId.values()].filter(({ idle }) => idle);
  }

  /** Few clients end their sessions, so the one that has been idle longest gives way. */
  #makeRoom(): void {
    if (this.#byId.size < this.limits.most) return;
    const [oldest] = this.#idle().sort((a, b) => a.lastUsed - b.lastUsed);
    if (!oldest) throw tooMany(`All ${this.limits.most} sessions are in use`, 60);
    oldest.close();
  }

  #sweep(): void {
    for (const session of this.#idle()) if (performance.now() - session.lastUsed >= this.limits.idleMs) session.close();
  }
}
