// Trino's client protocol: post a statement, then follow `nextUri` to its end.
import http from "node:http";
import https from "node:https";
import { setTimeout as sleep } from "node:timers/promises";
import { ToolError } from "../../../../core/errors.ts";
import { ConnectionLost, loginRefused } from "../server/faults.ts";
import type { Server, Sink } from "../server/session.ts";
import { tlsOptions } from "../server/tls.ts";
import { explain, type TrinoError } from "./faults.ts";
import { parseExactly, rowReader } from "./values.ts";

interface Page {
  nextUri?: string;
  columns?: { name: string; type: string }[];
  data?: unknown[][];
  updateCount?: number;
  error?: TrinoError;
}

interface Response {
  status: number;
  headers: http.IncomingHttpHeaders;
  body: string;
}

interface Outcome {
  changes: number;
  /** Of the transaction that the statement started. */
  transaction?: string;
}

/** The protocol asks a client to fetch a page again after these. */
const TRY_AGAIN = [429, 502, 503, 504];
/** A cell that ran out of memory could not cancel its statement. */
const MAX_PAGE_MB = 64;

export class Wire {
  #agent: http.Agent;
  /** When a connection that was reused breaks, Deno sends the request again. A write must go only once. */
  #writingAgent: http.Agent;
  #isLost = false;
  #closed = new AbortController();
  #next?: string;

  constructor(private server: Server) {
    const tls = tlsOptions(server);
    const agent = (keepAlive: boolean) => tls ? new https.Agent({ keepAlive, ...tls }) : new http.Agent({ keepAlive });
    [this.#agent, this.#writingAgent] = [agent(true), agent(false)];
  }

  get isOpen(): boolean {
    return !this.#isLost && !this.#closed.signal.aborted;
  }

  /** Fails as the network does, where `run` would report a lost connection. */
  async version(): Promise<string> {
    const { status, body } = await this.#request("GET", "/v1/info");
    const version = status === 200 && /"nodeVersion":\{"version":"(.*?)"/.exec(body)?.[1];
    if (!version) throw this.#badStatus(status, body);
    return version;
  }

  /** `transaction` is its id, NONE to start one, or left out for a statement that commits by itself. */
  async run(sql: string, sink?: Sink, transaction?: string): Promise<Outcome> {
    try {
      return await this.#follow(await this.#send("POST", "/v1/statement", sql, transaction), sink);
    } catch (error) {
      // The server goes on for minutes with a statement whose client has gone quiet.
      await this.cancel().catch(() => {});
      throw error;
    } finally {
      this.#next = undefined;
      sink?.end?.();
    }
  }

  async #follow(response: Response, sink?: Sink): Promise<Outcome> {
    const outcome: Outcome = { changes: 0 };
    let read: ReturnType<typeof rowReader> | undefined, wanted = true;
    for (;;) {
      if (response.status !== 200) throw this.#badStatus(response.status, response.body);
      const { nextUri, columns, data = [], updateCount, error } = parseExactly(response.body) as Page;
      // Only its path is used, so that no reply can send the password to another host.
      this.#next = nextUri && new URL(nextUri).pathname + new URL(nextUri).search;
      if (error) throw explain(error);
      outcome.changes = updateCount ?? outcome.changes;
      outcome.transaction ??= response.headers["x-trino-started-transaction-id"]?.toString();
      if (sink && columns) {
        if (!read) sink.columns(columns.map(({ name }) => name));
        read ??= rowReader(columns.map(({ type }) => type), sink.fullOffsets);
        wanted &&= data.every((row) => sink.row(read!(row)));
      }
      if (!this.#next) return outcome;
      while (TRY_AGAIN.includes((response = await this.#send("GET", this.#next)).status)) await sleep(100);
    }
  }

  async cancel(): Promise<void> {
    if (this.#next) await this.#send("DELETE", this.#next);
  }

  close(): void {
    this.#closed.abort();
    this.#agent.destroy();
  }

  #send(method: string, path: string, body?: string, transaction?: string): Promise<Response> {
    return this.#request(method, path, body, transaction).catch((error) => {
      if (error instanceof ToolError) throw error;
      this.#isLost = true;
      throw new ConnectionLost(this.server, error);
    });
  }

  async #request(method: string, path: string, body?: string, transaction?: string): Promise<Response> {
    const { host, port, user, password, sslmode, path: [catalog, schema] } = this.server;
    const headers = {
      "X-Trino-User": user,
      "X-Trino-Source": "holdall",
      // Without it, times lose all but three digits.
      "X-Trino-Client-Capabilities": "PARAMETRIC_DATETIME",
      ...catalog && { "X-Trino-Catalog": catalog },
      ...schema && { "X-Trino-Schema": schema },
      ...transaction && { "X-Trino-Transaction-Id": transaction },
    };
    const auth = password ? `${user}:${password}` : undefined;
    const agent = method === "POST" && !transaction ? this.#writingAgent : this.#agent;
    const options = { host, port, method, path, headers, auth, agent, signal: this.#closed.signal };
    const response = await new Promise<http.IncomingMessage>((resolve, reject) =>
      (sslmode === "disable" ? http : https).request(options, resolve).on("error", reject).end(body)
    );
    return { status: response.statusCode ?? 0, headers: response.headers, body: await readBody(response) };
  }

  #badStatus(status: number, body: string): ToolError {
    const reason = `status ${status}${body.includes("<") ? "" : ` ${body.slice(0, 200).trim()}`}`;
    if (status === 401 || status === 403) return loginRefused(this.server, reason);
    return new ConnectionLost(this.server, `it answered with ${reason}`);
  }
}

async function readBody(response: http.IncomingMessage): Promise<string> {
  let body = "";
  for await (const part of response.setEncoding("utf8")) {
    if ((body += part).length <= MAX_PAGE_MB * 1e6) continue;
    throw new ToolError("too_large", `The server sent over ${MAX_PAGE_MB} MB of rows at once`, {
      hint: "Add a LIMIT, or select less of each long value",
    });
  }
  return body;
}
