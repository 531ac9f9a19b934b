import type { JSONRPCMessage, Transport } from "@modelcontextprotocol/server";
import { isDeeperThan, isRecord, MAX_JSON_DEPTH, MAX_MESSAGE_BYTES, MAX_MESSAGE_DEPTH } from "../core/json.ts";
import { LineSplitter } from "../core/lines.ts";
import { Writer } from "../core/writer.ts";
import { mend } from "./mend.ts";

const PARSE_ERROR = -32700;
const INVALID_REQUEST = -32600;
const REPLAYED = "holdall:replayed";
/** As in the SDK's HTTP transport. */
const MAX_BATCH = 100;

/** Revision 2025-03-26 allows a list of messages on one line, whose replies go out as one list. */
interface Batch {
  replies: object[];
  awaited: number;
}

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
  #out = new Writer(Deno.stdout, this.#ended.resolve);
  #unanswered = new Map<unknown, Batch | undefined>();
  #onAnswered?: () => void;
  /** It drops a BOM, and refuses broken UTF-8 that would otherwise change an argument in silence. */
  #decoder = new TextDecoder("utf-8", { fatal: true });

  /** The SDK's check of a message. Until it has loaded, what is meant for it waits, and so does all that follows. */
  #parse?: (value: unknown) => JSONRPCMessage;
  #waiting: unknown[] = [];
  #onReplayed?: () => void;

  /** `shortcut` gives the work for a message that needs no SDK. `loadSdk` ends by calling `handOver`. */
  constructor(
    private shortcut: (value: unknown) => (() => void) | undefined,
    private loadSdk: () => Promise<unknown>,
  ) {}

  start(): Promise<void> {
    return Promise.resolve();
  }

  listen(): void {
    const splitter = new LineSplitter(MAX_MESSAGE_BYTES, {
      line: (bytes) => this.#receive(bytes),
      overflow: () => this.#refuse(INVALID_REQUEST, `The message is over the limit of ${MAX_MESSAGE_BYTES >> 20} MB`),
    });
    splitter.readAll(Deno.stdin).catch((error) => this.onerror?.(error)).finally(this.#ended.resolve);
  }

  /** Has the SDK answer a request whose reply the client already has. */
  replay(method: string, params: object): Promise<void> {
    this.onmessage?.({ jsonrpc: "2.0", id: REPLAYED, method, params: { ...params } });
    return new Promise((resolve) => this.#onReplayed = resolve);
  }

  handOver(parse: (value: unknown) => JSONRPCMessage): void {
    this.#parse = parse;
    for (const value of this.#waiting.splice(0)) this.#route(value);
  }

  send(message: object & { id?: unknown }): Promise<void> {
    if ("method" in message) this.#write(message);
    else if (message.id === REPLAYED && !this.#parse) this.#onReplayed?.();
    else this.#settle(message.id, message);
    return Promise.resolve();
  }

  /** Waits until every request has its reply, or for `limitMs`. */
  async drain(limitMs: number): Promise<void> {
    if (this.#waiting.length) await this.loadSdk();
    if (!this.#unanswered.size) return;
    const { promise, resolve } = Promise.withResolvers<void>();
    const timer = setTimeout(this.#onAnswered = resolve, limitMs);
    await promise;
    clearTimeout(timer);
  }

  async close(): Promise<void> {
    for (const id of this.#unanswered.keys()) this.#settle(id);
    await this.#out.flush(3000);
    this.onclose?.();
  }

  #write(value: object): void {
    this.#out.write(JSON.stringify(value) + "\n");
  }

  #reply(reply: object, batch?: Batch): void {
    if (batch) batch.replies.push(reply);
    else this.#write(reply);
  }

  #countDown(batch: Batch): void {
    if (--batch.awaited === 0 && batch.replies.length) this.#write(batch.replies);
  }

  /** A cancelled request has no reply. */
  #settle(id: unknown, reply?: object): void {
    const batch = this.#unanswered.get(id);
    if (reply) this.#reply(reply, batch);
    if (batch) this.#countDown(batch);
    if (this.#unanswered.delete(id) && !this.#unanswered.size) this.#onAnswered?.();
  }

  #refuse(code: number, message: string, id: unknown = null, batch?: Batch): void {
    this.#reply({ jsonrpc: "2.0", id, error: { code, message } }, batch);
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
    this.#route(value);
  }

  #route(value: unknown): void {
    mend(value);
    const work = this.#waiting.length || isDeeperThan(value, MAX_MESSAGE_DEPTH) ? undefined : this.shortcut(value);
    if (work) {
      this.#track(value as JSONRPCMessage);
      work();
    } else if (!this.#parse) {
      this.#waiting.push(value);
      this.loadSdk();
    } else if (Array.isArray(value)) this.#acceptBatch(value);
    else this.#accept(value);
  }

  #acceptBatch(value: unknown[]): void {
    if (!value.length || value.length > MAX_BATCH) {
      return this.#refuse(INVALID_REQUEST, `A batch must hold 1 to ${MAX_BATCH} messages`);
    }
    // It awaits this loop too, so that an early reply does not send it.
    const batch = { replies: [], awaited: 1 };
    for (const one of value) this.#accept(one, batch);
    this.#countDown(batch);
  }

  #accept(value: unknown, batch?: Batch): void {
    const fields = isRecord(value) ? value : {};
    const id = typeof fields.id === "string" || typeof fields.id === "number" ? fields.id : null;
    if (isDeeperThan(value, MAX_MESSAGE_DEPTH)) {
      return this.#refuse(INVALID_REQUEST, `The message is nested more than ${MAX_JSON_DEPTH} deep`, id, batch);
    }
    if (batch) mend(value);
    let message;
    try {
      message = this.#parse!(value);
    } catch {
      // To answer an error could start an endless exchange, and this id is not one of the client's.
      if (!("method" in fields) && ("error" in fields || "result" in fields)) return;
      return this.#refuse(INVALID_REQUEST, "Invalid request: this is not a JSON-RPC 2.0 message", id, batch);
    }
    this.#track(message, batch);
    this.onmessage?.(message);
  }

  #track(message: JSONRPCMessage, batch?: Batch): void {
    if (!("method" in message)) return;
    if (message.method === "notifications/cancelled") this.#settle(message.params?.requestId);
    // A subscription's reply comes only at the end, so nothing waits for it.
    else if ("id" in message && message.method !== "subscriptions/listen" && !this.#unanswered.has(message.id)) {
      this.#unanswered.set(message.id, batch);
      if (batch) batch.awaited++;
    }
  }
}
