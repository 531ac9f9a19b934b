import {
  type JSONRPCMessage,
  type RequestId,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import { State } from "../../core/call.ts";
import type { Host } from "../../core/host.ts";
import { isRecord } from "../../core/json.ts";
import { createServer } from "../server.ts";
import { Refusal } from "./refusal.ts";

const REQUEST_CANCELLED = -32800;

/** The ids of the requests in a body, which holds one message or, in revision 2025-03-26, a batch. */
export function requestIds(body: unknown): RequestId[] {
  return [body].flat().flatMap((one) => isRecord(one) && "method" in one && "id" in one ? [one.id as RequestId] : []);
}

/** One client from before 2026. The SDK's transport lets a call outlive its connection, so this one stops it. */
export class Session extends WebStandardStreamableHTTPServerTransport {
  lastUsed = performance.now();
  #exchanges = 0;
  /** Each unanswered request, with those that share its stream. */
  #unanswered = new Map<RequestId, RequestId[]>();

  static async open(host: Host, onClose: (session: Session) => void): Promise<Session> {
    const session = new Session({ sessionIdGenerator: () => crypto.randomUUID() });
    session.onclose = () => onClose(session);
    await createServer(host, { era: "legacy", session: new State() }).connect(session);
    return session;
  }

  /** Whether it has neither a running call nor an open stream. */
  get idle(): boolean {
    return this.#exchanges === 0;
  }

  async serve(request: Request, body: unknown, { completed }: Deno.ServeHandlerInfo): Promise<Response> {
    const ids = requestIds(body);
    // The transport finds a reply's stream by id, so a repeat would get the other request's answer.
    if (ids.some((id) => this.#unanswered.has(id))) throw new Refusal(400, "A request with this id is still running");
    for (const id of ids) this.#unanswered.set(id, ids);
    this.#exchanges++;
    completed.catch(() => {}).then(() => {
      this.#exchanges--;
      this.lastUsed = performance.now();
      for (const id of ids) if (this.#unanswered.get(id) === ids) this.#drop(id);
    });

    const response = await this.handleRequest(request, { parsedBody: body });
    if (!response.ok) {
      for (const id of ids) this.#unanswered.delete(id);
      return response;
    }
    for (const message of [body].flat() as ({ method?: string; params?: { requestId: RequestId } } | undefined)[]) {
      if (message?.method === "notifications/cancelled" && message.params) this.#release(message.params.requestId);
    }
    return response;
  }

  override send(message: JSONRPCMessage, options?: { relatedRequestId?: RequestId }): Promise<void> {
    if (!("method" in message)) this.#unanswered.delete(message.id!);
    return super.send(message, options);
  }

  /** Cancels a request whose connection has gone. */
  #drop(requestId: RequestId): void {
    this.onmessage?.({ jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId } });
    this.#release(requestId);
  }

  /** A cancelled request gets no reply, but the transport keeps its stream until it has been given one. */
  #release(id: RequestId): void {
    const sharing = this.#unanswered.get(id);
    if (!sharing) return;
    if (sharing.length === 1) this.closeSSEStream(id);
    this.send({ jsonrpc: "2.0", id, error: { code: REQUEST_CANCELLED, message: "Cancelled" } }).catch(() => {});
  }
}
