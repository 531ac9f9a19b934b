import { type ListToolsResult, Server } from "@modelcontextprotocol/server";
import type { Host } from "../core/host.ts";
import { type Connection, withCaller } from "./caller.ts";
import { serveCompletion } from "./completion.ts";
import { refuseCursors } from "./cursors.ts";
import { CAPABILITIES } from "./offer.ts";
import { servePrompts } from "./prompts.ts";
import { serveResources } from "./resources.ts";

/** The SDK's server for one connection. It holds no logic: every request goes down the host's call path. */
export function createServer(host: Host, connection: Omit<Connection, "server">): Server {
  const { name, version } = host.server;
  const server = new Server({ name, version }, { instructions: host.instructions || undefined });
  equip(host, { ...connection, server });
  return server;
}

/** Gives a server that is not yet connected its capabilities and handlers. */
export function equip(host: Host, connection: Connection): void {
  const { server } = connection;
  server.registerCapabilities(CAPABILITIES);
  server.setRequestHandler("tools/list", () => ({ tools: host.registry.listTools() }) as ListToolsResult);
  server.setRequestHandler(
    "tools/call",
    ({ params }, ctx) =>
      withCaller(
        connection,
        ctx,
        (caller) => host.callTool(host.findTool(params.name), params.arguments, caller),
      ),
  );
  serveResources(host, connection);
  servePrompts(host, connection);
  serveCompletion(host, connection);
  refuseCursors(server);
}
