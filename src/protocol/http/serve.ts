import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, StartupError } from "../../core/errors.ts";
import type { Host } from "../../core/host.ts";
import { log } from "../../core/log.ts";
import { createApp } from "./app.ts";
import { Endpoint } from "./endpoint.ts";
import { Gate } from "./gate.ts";
import type { HttpSettings } from "./settings.ts";

/** For replies that are ready but not yet sent. */
const FLUSH_MS = 3000;
const POLL_MS = 20;

export interface Listening {
  url: string;
  /** Takes no more connections, gives running calls `limitMs` to finish, and ends every stream. */
  drain(limitMs: number): Promise<void>;
}

export async function listen(host: Host, settings: HttpSettings): Promise<Listening> {
  const endpoint = new Endpoint(host);
  const gate = new Gate();
  const app = createApp(host, endpoint, gate, settings);
  let unanswered = 0, server: Deno.HttpServer<Deno.NetAddr>;
  try {
    server = Deno.serve({ hostname: settings.address, port: settings.port, onListen() {} }, async (request, info) => {
      unanswered++;
      try {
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
      await gate.lull();
      const closed = server.shutdown();
      const deadline = performance.now() + limitMs;
      do await sleep(POLL_MS); while ((unanswered || host.running) && performance.now() < deadline);
      await endpoint.close();
      await Promise.race([closed, sleep(FLUSH_MS, undefined, { ref: false })]);
    },
  };
}
