import { type JSONRPCMessage, parseJSONRPCMessage, type Transport } from "@modelcontextprotocol/server";
import { isDeeperThan, isRecord, MAX_JSON_DEPTH, MAX_MESSAGE_BYTES, MAX_MESSAGE_DEPTH } from "../core/json.ts";
import { LineSplitter } from "../core/lines.ts";
import { Outlet } from "../core/outlet.ts";

const PARSE_ERROR = -32700;
const INVALID_REQUEST = -32600;
const HAND_PIPED = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "unnamed", version: "0" } };

/**
 * JSON-RPC on stdin and stdout. The SDK's own transport drops replies in flight at end of input, a last line with no
 * newline and a line with a BOM, and answers neither a malformed line nor one that is too long.
 */
export class LineTransport implements Transport {
  onmessage?: Transport["onmessage"];
  onclose?: () => void;
  onerror?: (error: Error) => void;
  #ended = Promise.withResolvers<void>();
  /** Resolves when the client has closed either pipe. */
  readonly ended = this.#ended.promise;
  #out = new Outlet(Deno.stdout, this.#ended.resolve);
  #unanswered = new Set<unknown>();
  #onAnswered?: () => void;
  /** It drops a BOM, and refuses broken UTF-8 that would otherwise change an argument in silence. */
  #decoder = new TextDecoder("utf-8", { fatal: true });

  start(): Promise<void> {
    const splitter = new LineSplitter(MAX_MESSAGE_BYTES, {
      line: (bytes) => this.#receive(bytes),
      overflow: () => this.#refuse(INVALID_REQUEST, `The message is over the limit of ${MAX_MESSAGE_BYTES >> 20} MB`),
    });
    splitter.readAll(Deno.stdin).catch((error) => this.onerror?.(error)).finally(this.#ended.resolve);
    return Promise.resolve();
  }

  send(message: JSONRPCMessage): Promise<void> {
    this.#out.write(JSON.stringify(message) + "\n");
    if (!("method" in message)) this.#settle(message.id);
    return Promise.resolve();
  }

  /** Waits until every request has its reply, or for `limitMs`. */
  async drain(limitMs: number): Promise<void> {
    if (!this.#unanswered.size) return;
    const { promise, resolve } = Promise.withResolvers<void>();
    const timer = setTimeout(this.#onAnswered = resolve, limitMs);
    await promise;
    clearTimeout(timer);
  }

  async close(): Promise<void> {
    await this.#out.flush(3000);
    this.onclose?.();
  }

  #settle(id: unknown): void {
    if (this.#unanswered.delete(id) && !this.#unanswered.size) this.#onAnswered?.();
  }

  #refuse(code: number, message: string, id: unknown = null): void {
    this.#out.write(JSON.stringify({ jsonrpc: "2.0", id, error: { code, message } }) + "\n");
  }

  #receive(bytes: Uint8Array): void {
    let value;
    try {
      const text = this.#decoder.decode(bytes);
      if (!text.trim()) return;
      value = JSON.parse(text);
    } catch {
      return this.#refuse(PARSE_ERROR, "Parse error: each line must be one JSON-RPC message in UTF-8");
    }
    // Revision 2025-03-26 allows batches. Each reply goes out on its own line.
    for (const one of Array.isArray(value) && value.length ? value : [value]) this.#accept(one);
  }

  #accept(value: unknown): void {
    const fields = isRecord(value) ? value : {};
    const id = typeof fields.id === "string" || typeof fields.id === "number" ? fields.id : null;
    if (isDeeperThan(value, MAX_MESSAGE_DEPTH)) {
      return this.#refuse(INVALID_REQUEST, `The message is nested more than ${MAX_JSON_DEPTH} deep`, id);
    }
    if (fields.method === "initialize") fields.params = { ...HAND_PIPED, ...fields.params as object };
    let message;
    try {
      message = parseJSONRPCMessage(value);
    } catch {
      return this.#refuse(INVALID_REQUEST, "Invalid request: this is not a JSON-RPC 2.0 message", id);
    }
    if ("method" in message) {
      // A cancelled request gets no reply, and a subscription's comes only at the end.
      if (message.method === "notifications/cancelled") this.#settle(message.params?.requestId);
      else if (id !== null && message.method !== "subscriptions/listen") this.#unanswered.add(id);
    }
    this.onmessage?.(message);
  }
}
