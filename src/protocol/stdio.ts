import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { State } from "../core/call.ts";
import type { Host } from "../core/host.ts";
import { log } from "../core/log.ts";
import { LineTransport } from "./line_transport.ts";
import { refuseOtherRevisions } from "./revisions.ts";
import { RootWatch } from "./roots.ts";
import { createServer } from "./server.ts";

const DRAIN_MS = 3000;

/** Serves until the input ends or `stopped` resolves, and then finishes the calls in flight. */
export async function serveOnStdio(host: Host, stopped: Promise<unknown>): Promise<void> {
  const transport = new LineTransport();
  const session = new State();
  const roots = host.useRoots && new RootWatch(host.useRoots);
  const serving = serveStdio(({ era }) => {
    const server = createServer(host, { era, session, roots });
    if (era === "modern") refuseOtherRevisions(server);
    else if (roots) {
      const refresh = () => server.getClientCapabilities()?.roots && roots.refresh(() => server.listRoots());
      server.oninitialized = refresh;
      server.setNotificationHandler("notifications/roots/list_changed", refresh);
    }
    return server;
  }, {
    transport,
    onerror: (error) => log("debug", { protocol: error.name }),
  });
  await Promise.race([transport.ended, stopped]);
  // A client that closes the input and then signals is about to kill, and clean-up needs the time that is left.
  await Promise.race([transport.drain(DRAIN_MS), Promise.all([transport.ended, stopped])]);
  await serving.close();
}
