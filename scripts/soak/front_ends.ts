// The ways into Holdall that a soak run uses.
import assert from "node:assert/strict";
import { type Json, Server } from "../lib/bare_client.ts";

/** Gives the call's result. On `signal` it cancels or drops the connection, and rejects. */
export type Send = (name: string, args: Json, signal: AbortSignal) => Promise<Json>;

export interface FrontEnd {
  pid: number;
  ways: Send[];
  stop(): Promise<void>;
}

const KEY = "soak";
const REPLY_MS = 120_000;

export async function overStdio(command: string[]): Promise<FrontEnd> {
  const server = await Server.start(command);
  const send: Send = (name, args, signal) =>
    new Promise((resolve, reject) => {
      server.call(name, args, REPLY_MS).then(resolve, reject);
      const requestId = server.lastId;
      signal.addEventListener("abort", () => reject(server.cancel(requestId)));
    });
  const stop = async () => {
    await server.stop();
    assert.deepEqual([server.noise, server.strays], [[], []], "lines that were no protocol, and replies sent twice");
  };
  return { pid: server.child.pid!, ways: [send], stop };
}

export async function overHttp(command: string[]): Promise<FrontEnd> {
  const server = new Server([...command, "http", "--port", "0", "--rate-limit", "0"], { env: { MCP_API_KEY: KEY } });
  let url: string | undefined;
  while (!(url = /http:\S+\/mcp/.exec(server.stderr)?.[0])) {
    assert.equal(server.child.exitCode, null, server.stderr);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  const post = (path: string, body: Json, headers = {}, signal?: AbortSignal) =>
    fetch(url + path, {
      method: "POST",
      headers: {
        "authorization": `Bearer ${KEY}`,
        "content-type": "application/json",
        "accept": "application/json, text/event-stream",
        ...headers,
      },
      body: JSON.stringify(body),
      signal: AbortSignal.any([AbortSignal.timeout(REPLY_MS), ...signal ? [signal] : []]),
    });
  let lastId = 0;
  const request = async (params: Json, headers: Json, signal: AbortSignal) => {
    const id = ++lastId;
    const text = await (await post("", { jsonrpc: "2.0", id, method: "tools/call", params }, headers, signal)).text();
    const replies = (text.match(/\{.*\}/g) ?? []).map((line) => JSON.parse(line));
    assert.deepEqual(replies.map(({ id }) => id), [id], text);
    return replies[0].result;
  };

  const clientInfo = { name: "soak", version: "1" };
  const params = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo };
  const opened = await post("", { jsonrpc: "2.0", id: 0, method: "initialize", params });
  await opened.text();
  const session = { "mcp-session-id": opened.headers.get("mcp-session-id") };
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": {},
    "io.modelcontextprotocol/clientInfo": clientInfo,
  };
  const modern = { "mcp-protocol-version": "2026-07-28", "mcp-method": "tools/call" };
  return {
    pid: server.child.pid!,
    ways: [
      async (name, args, signal) => (await post("/tools/call", { name, arguments: args }, {}, signal)).json(),
      (name, args, signal) => request({ name, arguments: args }, session, signal),
      (name, args, signal) => request({ name, arguments: args, _meta }, { ...modern, "mcp-name": name }, signal),
    ],
    async stop() {
      Deno.kill(server.child.pid!, "SIGTERM");
      assert.equal(await server.exited, 0);
    },
  };
}
