import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, StartupError } from "../../core/errors.ts";
import type { Host } from "../../core/host.ts";
import { log } from "../../core/log.ts";
import { createApp } from "./app.ts";
import { Endpoint } from "./endpoint.ts";
import type { HttpSettings } from "./settings.ts";

/** For replies that are ready but not yet sent. */
const FLUSH_MS = 3000;
const POLL_MS = 20;
const LULL_MS = 100;
const MAX_LULL_WAIT_MS = 1000;

export interface Listening {
  url: string;
  /** Takes no more connections, gives running calls `limitMs` to finish, and ends every stream. */
  drain(limitMs: number): Promise<void>;
}

export async function listen(host: Host, settings: HttpSettings): Promise<Listening> {
  const endpoint = new Endpoint(host);
  const app = createApp(host, endpoint, settings);
  let unanswered = 0, arrived = 0, hold: Promise<unknown> | undefined, server: Deno.HttpServer<Deno.NetAddr>;
  try {
    server = Deno.serve({ hostname: settings.address, port: settings.port, onListen() {} }, async (request, info) => {
      unanswered++;
      arrived++;
      try {
        if (hold) await hold;
        return await app.fetch(request, info);
      } finally {
        unanswered--;
      }
    });
  } catch (error) {
    await endpoint.close();
    const advice = error instanceof Deno.errors.AddrInUse ? ". Choose another with --port" : "";
    throw new StartupError(`Cannot listen on ${settings.address}, port ${settings.port}: ${messageOf(error)}${advice}`);
  }

  const { hostname, port } = server.addr;
  return {
    url: `http://${hostname.includes(":") ? `[${hostname}]` : hostname}:${port}/mcp`,
    async drain(limitMs) {
      log("info", { draining: host.running });
      // Closing the port drops connections that are not yet read, and a proxy will not send their POSTs again. So new
      // requests are held, which brings a lull, and the port closes in that.
      const lull = untilUnchanged(() => arrived);
      const closed = lull.then(() => server.shutdown());
      await (hold = lull);
      const deadline = performance.now() + limitMs;
      do await sleep(POLL_MS); while ((unanswered || host.running) && performance.now() < deadline);
      await endpoint.close();
      await Promise.race([closed, sleep(FLUSH_MS, undefined, { ref: false })]);
    },
  };
}

async function untilUnchanged(read: () => number): Promise<void> {
  for (let waited = 0, last; last !== read() && waited < MAX_LULL_WAIT_MS; waited += LULL_MS) {
    last = read();
    await sleep(LULL_MS);
  }
}
