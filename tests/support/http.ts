// Starts `holdall http` on a free loopback port, in a scratch folder that is its root.
import { request } from "node:http";
import { Client as ModernClient, StreamableHTTPClientTransport as ModernTransport } from "@modelcontextprotocol/client";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { startHttpServer } from "../../scripts/conformance/http_server.ts";
import { HOLDALL, scratch } from "./holdall.ts";

export const KEY = "key-for-tests";
export const AUTHORIZED = { authorization: `Bearer ${KEY}` };

/** Use with `await using`. */
export async function startHttp({ files, options = [], env, command = HOLDALL, root = true } = {}) {
  const place = scratch(files);
  const server = await startHttpServer([
    ...command,
    "http",
    "--port",
    "0",
    ...root ? ["--root", place.root] : [],
    ...options,
  ], {
    cwd: place.root,
    env: { ...place.env, MCP_API_KEY: KEY, ...env },
  });
  const clients = [];

  /** A request with the key, unless `headers` says otherwise. It is node:http, since `fetch` will not set Host. */
  const send = (path, { body, headers, method = body === undefined ? "GET" : "POST", signal } = {}) =>
    new Promise((resolve, reject) => {
      const all = Object.entries({ ...AUTHORIZED, ...headers }).filter(([, value]) => value !== undefined);
      const how = { method, headers: Object.fromEntries(all), signal, agent: false };
      request(new URL(path, server.url), how, (reply) => {
        let text = "";
        reply.setEncoding("utf8").on("data", (part) => text += part).on("error", reject);
        reply.on("end", () => {
          const json = reply.headers["content-type"]?.includes("json") ? JSON.parse(text) : undefined;
          resolve({ status: reply.statusCode, headers: reply.headers, text, json });
        });
      }).on("error", reject).end(body?.constructor === Object || Array.isArray(body) ? JSON.stringify(body) : body);
    });

  return {
    ...server,
    root: place.root,
    send,
    rest: (name, args, how) => send("/mcp/tools/call", { body: { name, arguments: args }, ...how }),
    /** A JSON-RPC message to /mcp, as a client from before 2026 sends it. */
    rpc: (message, { headers, ...how } = {}) =>
      send("/mcp", {
        body: { jsonrpc: "2.0", ...message },
        headers: { "content-type": "application/json", accept: "application/json, text/event-stream", ...headers },
        ...how,
      }),
    /** An official client: the 2.x one at 2026-07-28 if `modern`. `prepare` gets it before it connects. */
    async connect({ modern, capabilities = {}, prepare } = {}) {
      const info = { name: "tests", version: "1" };
      const client = modern
        ? new ModernClient(info, { capabilities, versionNegotiation: { mode: { pin: "2026-07-28" } } })
        : new Client(info, { capabilities });
      const Transport = modern ? ModernTransport : StreamableHTTPClientTransport;
      const transport = new Transport(new URL(server.url), { requestInit: { headers: AUTHORIZED } });
      prepare?.(client);
      clients.push(client);
      await client.connect(transport);
      const call = (name, args = {}, how) =>
        client.callTool({ name, arguments: args }, ...modern ? [how] : [undefined, how]);
      return { client, transport, call };
    },
    async [Symbol.asyncDispose]() {
      await Promise.all(clients.map((client) => client.close()));
      await server.stop();
      place[Symbol.dispose]();
    },
  };
}
