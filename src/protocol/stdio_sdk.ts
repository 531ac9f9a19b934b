import { setImmediate } from "node:timers";
import { parseJSONRPCMessage, type Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { State } from "../core/call.ts";
import type { Host } from "../core/host.ts";
import { log } from "../core/log.ts";
import type { LineTransport } from "./line_transport.ts";
import { askDirectly } from "./questions.ts";
import { refuseOtherRevisions } from "./revisions.ts";
import { RootWatch } from "./roots.ts";
import { createServer } from "./server.ts";
import type { SdkPart } from "./shortcut.ts";

/** Puts the SDK behind the transport. `opening` is an `initialize` that has been answered without it. */
export async function attachSdk(
  host: Host,
  transport: LineTransport,
  session: State,
  opening?: object,
): Promise<SdkPart & { close(): Promise<void> }> {
  const roots = host.useRoots && new RootWatch(host.useRoots);
  let server: Server;
  const serving = serveStdio(({ era }) => {
    server = createServer(host, { era, session, roots });
    if (era === "modern") refuseOtherRevisions(server);
    else if (roots) {
      server.setNotificationHandler("notifications/roots/list_changed", server.oninitialized = askForRoots);
    }
    return server;
  }, { transport, onerror: (error) => log("debug", { protocol: error.name }) });

  function askForRoots(): void {
    if (server.getClientCapabilities()?.roots) roots?.refresh(() => server.listRoots());
  }

  if (opening) {
    await transport.replay("initialize", opening);
    askForRoots();
  }
  transport.handOver(parseJSONRPCMessage);
  return {
    ask: (signal) => (question, request) =>
      askDirectly(server, { signal, send: server.request.bind(server) }, question, request),
    // The SDK hears of a change of roots only after the transport has passed on a call that came with it.
    rooted: () => new Promise((resolve) => setImmediate(resolve)).then(() => roots?.pending),
    close: () => serving.close(),
  };
}
