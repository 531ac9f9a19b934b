import {
  createMcpHandler,
  isJSONRPCRequest,
  isLegacyRequest,
  type McpHttpHandler,
  McpServer,
  SUPPORTED_PROTOCOL_VERSIONS,
} from "@modelcontextprotocol/server";
import type { Host } from "../../core/host.ts";
import { isRecord } from "../../core/json.ts";
import { log } from "../../core/log.ts";
import type { Connection } from "../caller.ts";
import { mend } from "../mend.ts";
import { onResourceUpdated } from "../resources.ts";
import { equip } from "../server.ts";
import { Sessions } from "./sessions.ts";

/** Streamable HTTP. A client from before 2026 that sends `initialize` gets a session; any other request stands alone. */
export class Endpoint {
  #sessions: Sessions;
  #stateless: McpHttpHandler;

  constructor(host: Host) {
    this.#sessions = new Sessions(host);
    this.#stateless = createMcpHandler(({ era }) => serverForOneRequest(host, era), {
      onerror: (error) => log("debug", { protocol: error.name }),
    });
    onResourceUpdated(host, (uri) => this.#stateless.notify.resourceUpdated(uri));
  }

  async serve(received: Request, body: unknown, info: Deno.ServeHandlerInfo): Promise<Response> {
    const request = withPlainAccept(received);
    [body].flat().forEach(mend);
    const id = request.headers.get("mcp-session-id");
    const begins = isRecord(body) && body.method === "initialize";
    if ((begins || id) && (namesEarlierRevision(request, body) || await isLegacyRequest(request, body))) {
      return begins ? this.#sessions.begin(request, body, info) : this.#sessions.find(id!).serve(request, body, info);
    }
    return this.#stateless.fetch(request, { parsedBody: body });
  }

  /** Ends every session and stream. */
  async close(): Promise<void> {
    await Promise.all([this.#sessions.close(), this.#stateless.close()]);
  }
}

/** Settles most of a session's requests, in a fraction of the time that the SDK takes to classify one. */
function namesEarlierRevision({ headers }: Request, body: unknown): boolean {
  return SUPPORTED_PROTOCOL_VERSIONS.includes(headers.get("mcp-protocol-version")!) && isJSONRPCRequest(body) &&
    !body.params?._meta;
}

/** The SDK wants both types named, so it would refuse curl and `fetch`, which accept anything. */
function withPlainAccept(request: Request): Request {
  if (!(request.headers.get("accept") ?? "*/*").includes("*/*")) return request;
  const headers = new Headers(request.headers);
  headers.set("accept", "application/json, text/event-stream");
  return new Request(request.url, { method: request.method, headers, signal: request.signal });
}

/** Only for an `McpServer` does the SDK check `Mcp-Param-*` headers against the arguments that they mirror. */
function serverForOneRequest(host: Host, era: Connection["era"]): McpServer {
  const { name, version } = host.server;
  const outer = new McpServer({ name, version }, { instructions: host.instructions || undefined });
  outer.toolInputSchemaJson = (tool) => host.registry.tools.get(tool)?.listing.inputSchema;
  equip(host, { server: outer.server, era });
  return outer;
}
