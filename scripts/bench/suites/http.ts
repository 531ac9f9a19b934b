// A point query on Chinook from 50 callers at once, beside DBHub's HTTP mode. They take turns, so that a busy moment
// costs both alike. The callers use bare requests, since an SDK client would cost more than the servers do.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startHttpServer } from "../../conformance/http_server.ts";
import { cpuSeconds, descendants } from "../../lib/processes.ts";
import { type Bench, dataPath, type Figure, median, modernNode, npmPackage, timeMs } from "../harness.ts";

const CALLERS = 50;
const CALLS_EACH = 20;
const ROUNDS = 5;
const KEY = crypto.randomUUID();
const INFO = { name: "bench", version: "1" };
const HEADERS = {
  "authorization": `Bearer ${KEY}`,
  "content-type": "application/json",
  "accept": "application/json, text/event-stream",
};

interface Contender {
  url: string;
  tool: string;
  pid: number;
  stop(): Promise<unknown>;
}

type Sample = Record<"rate" | "p99" | "cpu", number>;

/** Gives the reply's text. */
type Ask = (sql: string, id: number) => Promise<string>;

function post(url: string, message: object, headers = {}): Promise<Response> {
  const body = JSON.stringify({ jsonrpc: "2.0", ...message });
  return fetch(url, { method: "POST", headers: { ...HEADERS, ...headers }, body });
}

const CALLERS_BY_REVISION: Record<string, (server: Contender) => Ask | Promise<Ask>> = {
  async "2025-11-25"({ url, tool }) {
    const params = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: INFO };
    const greeting = await post(url, { id: 0, method: "initialize", params });
    await greeting.text();
    const session = greeting.headers.get("mcp-session-id");
    const headers = { "mcp-protocol-version": "2025-11-25", ...session && { "mcp-session-id": session } };
    await (await post(url, { method: "notifications/initialized" }, headers)).text();
    return async (sql, id) =>
      (await post(url, { id, method: "tools/call", params: { name: tool, arguments: { sql } } }, headers)).text();
  },
  "2026-07-28"({ url, tool }) {
    const headers = { "mcp-protocol-version": "2026-07-28", "mcp-method": "tools/call", "mcp-name": tool };
    const _meta = {
      "io.modelcontextprotocol/protocolVersion": "2026-07-28",
      "io.modelcontextprotocol/clientInfo": INFO,
      "io.modelcontextprotocol/clientCapabilities": {},
    };
    return async (sql, id) =>
      (await post(url, { id, method: "tools/call", params: { name: tool, arguments: { sql }, _meta } }, headers))
        .text();
  },
};

async function startHoldall({ holdall, scratch }: Bench, db: string): Promise<Contender> {
  const command = [holdall, "http", "--port", "0", "--db", db, "--rate-limit", "0"];
  const server = await startHttpServer(command, { cwd: scratch, env: { MCP_API_KEY: KEY, HOME: scratch } });
  return { ...server, tool: "sqlite_query" };
}

async function startDbhub({ scratch }: Bench, db: string): Promise<Contender> {
  const main = join(await npmPackage("@bytebase/dbhub@1.4.0"), "dist/index.js");
  const probe = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const { port } = probe.addr;
  probe.close();
  const args = [main, "--transport", "http", "--port", String(port), "--dsn", `sqlite://${db}`];
  const child = spawn(await modernNode(), args, { cwd: scratch, env: { DBHUB_HOST: "127.0.0.1" }, stdio: "ignore" });
  const closed = once(child, "close");
  while (!await fetch(`http://127.0.0.1:${port}/healthz`).then((reply) => reply.text(), () => false)) {
    assert.equal(child.exitCode, null, "DBHub did not start");
    await sleep(100);
  }
  return {
    url: `http://127.0.0.1:${port}/mcp`,
    tool: "execute_sql",
    pid: child.pid!,
    stop: () => (child.kill(), closed),
  };
}

async function oneRound(server: Contender, revision: string): Promise<Sample> {
  const callers = await Promise.all(Array.from({ length: CALLERS }, () => CALLERS_BY_REVISION[revision](server)));
  const latencies: number[] = [];
  const cpuMs = () => [server.pid, ...descendants(server.pid)].reduce((sum, pid) => sum + cpuSeconds(pid) * 1000, 0);
  const cpuBefore = cpuMs();
  const total = await timeMs(() =>
    Promise.all(callers.map(async (ask, caller) => {
      for (let call = 1; call <= CALLS_EACH; call++) {
        const sql = `SELECT * FROM Track WHERE TrackId = ${caller * CALLS_EACH + call}`;
        latencies.push(await timeMs(async () => assert.match(await ask(sql, call), /Milliseconds/)));
      }
    }))
  );
  latencies.sort((a, b) => a - b);
  return {
    rate: latencies.length / total * 1000,
    p99: latencies[Math.floor(latencies.length * 0.99)],
    cpu: (cpuMs() - cpuBefore) / latencies.length,
  };
}

export default async function (bench: Bench): Promise<Figure[]> {
  const servers: Contender[] = [];
  const figures: Figure[] = [];
  try {
    for (const start of [startHoldall, startDbhub]) {
      const db = join(bench.scratch, `${start.name}.sqlite`);
      Deno.writeFileSync(db, Deno.readFileSync(dataPath("chinook.sqlite")));
      servers.push(await start(bench, db));
    }
    for (const revision of Object.keys(CALLERS_BY_REVISION)) {
      const rounds: Sample[][] = [[], []];
      for (let round = 0; round < ROUNDS; round++) {
        for (const [at, server] of servers.entries()) rounds[at].push(await oneRound(server, revision));
      }
      const measure = (key: keyof Sample) => {
        const [holdall, DBHub] = rounds.map((samples) => median(samples.map((sample) => sample[key])));
        return { holdall, peers: { DBHub } };
      };
      const name = `${CALLERS} callers at ${revision}`;
      figures.push(
        { name, unit: "calls a second", ...measure("rate"), target: { peer: "DBHub", atLeast: 1 } },
        { name, unit: "p99 ms", ...measure("p99"), target: { peer: "DBHub", atMost: 1 } },
        { name, unit: "CPU ms a call", ...measure("cpu") },
      );
    }
    return figures;
  } finally {
    await Promise.all(servers.map((server) => server.stop()));
  }
}
