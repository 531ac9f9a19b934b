// Each check asks for something that must be refused, in the scratch folder or on loopback.
import { dirname, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { expect, expectFailure } from "./check.ts";
import type { Server } from "./client.ts";
import type { Check, Lab } from "./lab.ts";
import { PROBE_PLUGIN } from "./samples.ts";

const ENDLESS = "WITH RECURSIVE s(n) AS (SELECT id FROM pets UNION ALL SELECT n + 1 FROM s) SELECT count(*) FROM s";

export const BOUNDARY_CHECKS: Record<string, Check> = {
  async "Deno refuses a module what it was not granted"(lab) {
    const server = await lab.start("--plugin", lab.write("../probe.js", PROBE_PLUGIN));
    const outside = lab.write("../outside.txt", "private");
    const { allowed } = await server.value<{ allowed: string[] }>("probe", {
      root: lab.root,
      outside,
      port: lab.sitePort,
    });
    if (allowed.length) throw new Error(`a module that may only read the root could ${allowed.join(", ")}`);
  },

  async "import() reads nothing outside a module's grant"(lab) {
    const server = await lab.start("--plugin", lab.write("../probe.js", PROBE_PLUGIN));
    const url = pathToFileURL(lab.write("../outside.json", "{}")).href;
    if (!(await server.value("probe_import", { url })).read) return;
    if (!Deno.build.standalone) throw new Error("a module imported a file outside the root");
    return "a compiled binary lets a plug-in import any JSON or script file. Load only plug-ins that you trust";
  },

  "a file outside the root is refused": (lab) => expectUnreadable(lab, lab.database("../outside.db")),

  async "a link out of the root is refused"(lab) {
    // A junction needs no privilege on Windows, and is a plain link elsewhere.
    Deno.symlinkSync(dirname(lab.database("../linked/pets.db")), join(lab.root, "link"), { type: "junction" });
    await expectUnreadable(lab, "link/pets.db");
  },

  "a secret file in the root is refused": (lab) => expectUnreadable(lab, lab.database(".ssh/keys.db")),

  async "only writable paths can be changed"(lab) {
    const dbPath = lab.database("kept.db");
    const server = await lab.start();
    for (const tool of ["sqlite_query", "sqlite_execute"]) {
      await expectFailure(server, tool, { dbPath, sql: "DELETE FROM pets" });
    }
    expect((await server.value("sqlite_query", { dbPath, sql: "SELECT count(*) FROM pets" })).rows, [[1]]);
  },

  async "an endless query is stopped"(lab) {
    const dbPath = lab.database("endless.db");
    // On a busy machine a short deadline may pass before the query has begun, which would prove nothing.
    for (const seconds of ["1", "4", "16"]) {
      const server = await lab.start("--timeout", seconds);
      let began = false;
      const watch = setInterval(() => began ||= isLocked(dbPath), 100);
      await expectFailure(server, "sqlite_query", { dbPath, sql: ENDLESS }, "timeout").finally(() =>
        clearInterval(watch)
      );
      if (isLocked(dbPath)) throw new Error("the call timed out, but its query is still running");
      if (began) return;
      await server.stop();
    }
    throw new Error("the query never began");
  },

  async "a private address is refused"(lab) {
    await expectNoVisit(await lab.start("--web", "open"), lab, "/private");
  },

  async "a new URL is refused once data was read"(lab) {
    // A range lets loopback be reached without making it a trusted host.
    const server = await lab.start("--allow-private", "127.0.0.1/32");
    await server.value("webpage_extract", { url: lab.url("/before") });
    await server.value("sqlite_list_tables", { dbPath: lab.database("read.db") });
    await expectNoVisit(server, lab, "/after");
  },

  async "HTTP is refused without the key"(lab) {
    const key = crypto.randomUUID();
    const port = freePort();
    const server = lab.spawn(["http", "--port", String(port)], { MCP_API_KEY: key });
    // A client of its own, since the default one obeys proxy variables.
    using client = Deno.createHttpClient({ proxy: { transport: "tcp", hostname: "127.0.0.1", port } });
    const status = async (path: string, headers = {}) => {
      const response = await fetch(`http://127.0.0.1:${port}${path}`, {
        client,
        headers,
        signal: AbortSignal.timeout(30_000),
      });
      await response.body?.cancel();
      return response.status;
    };
    try {
      await untilListening(server, () => status("/health"));
      expect([await status("/mcp/tools", { authorization: `Bearer ${key}` }), await status("/mcp/tools")], [200, 401]);
    } finally {
      server.kill("SIGTERM");
    }
  },
};

async function expectUnreadable(lab: Lab, dbPath: string): Promise<void> {
  await expectFailure(await lab.start(), "sqlite_query", { dbPath, sql: "SELECT * FROM pets" });
}

async function expectNoVisit(server: Server, lab: Lab, path: string): Promise<void> {
  await expectFailure(server, "webpage_extract", { url: lab.url(path) });
  if (lab.visits.includes(path)) throw new Error("the call was refused, but only after the request was sent");
}

/** A running query holds a lock on its file. */
function isLocked(dbPath: string): boolean {
  const db = new DatabaseSync(dbPath);
  try {
    db.exec("BEGIN EXCLUSIVE");
    return false;
  } catch {
    return true;
  } finally {
    db.close();
  }
}

function freePort(): number {
  const listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  listener.close();
  return listener.addr.port;
}

async function untilListening(server: Server, ask: () => Promise<unknown>): Promise<void> {
  for (let tries = 600; !await ask().catch(() => false); tries--) {
    const exit = await Promise.race([server.ended, sleep(50)]);
    if (exit || !tries) throw exit ?? new Error("the server did not start to listen");
  }
}
