import { type ListToolsResult, Server } from "@modelcontextprotocol/server";
import type { Keeper } from "../core/context.ts";
import type { Host } from "../core/host.ts";
import { type Connection, withCaller } from "./caller.ts";
import { rethrow } from "./errors.ts";
import { serveResources } from "./resources.ts";

/** The SDK's server for one connection. It holds no logic: every request goes down the host's call path. */
export function createServer(host: Host, era: Connection["era"], session?: Keeper): Server {
  const { name, version } = host.server;
  const server = new Server({ name, version }, {
    capabilities: { tools: {}, resources: {}, logging: {} },
    instructions: host.registry.instructions || undefined,
  });
  const connection = { server, era, session };

  server.setRequestHandler("tools/list", () => ({ tools: host.registry.listTools() }) as ListToolsResult);
  server.setRequestHandler(
    "tools/call",
    ({ params }, ctx) =>
      withCaller(connection, ctx, (caller) => host.callTool(host.findTool(params.name), params.arguments, caller))
        .catch(rethrow),
  );
  serveResources(host, connection);
  return server;
}
