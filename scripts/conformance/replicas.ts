// Two replicas behind nginx, with the config in docs/http.md, serve calls while each in turn is stopped and restarted.
import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { exec, PROJECT } from "../lib/project.ts";
import { type HttpServer, startHttpServer } from "./http_server.ts";

const KEY = crypto.randomUUID();
const HEADERS = { Authorization: `Bearer ${KEY}` };
const CALLERS = 4;
const RESTARTS = 4;

type Call = (args: Record<string, unknown>) => Promise<unknown>;

export async function runReplicas(holdall: string, cwd: string): Promise<boolean> {
  const launch = (port: string) =>
    startHttpServer([holdall, "http", "--port", port, "--allow-host", "mcp.example.com", "--rate-limit", "0"], {
      cwd,
      env: { MCP_API_KEY: KEY, HOME: cwd },
    });
  const replicas = [await launch("0"), await launch("0")];
  const served = ({ stderr }: HttpServer) => stderr().includes('"tool":"sqlite_query"');
  const traffic = { running: true, answered: 0, failures: [] as string[] };
  try {
    await using nginx = await startNginx(cwd, replicas.map(({ url }) => new URL(url).port));
    const callers = [restCall(nginx), await modernCall(nginx)].flatMap((call) => Array<Call>(CALLERS).fill(call));
    const calling = Promise.all(callers.map((call) => keepCalling(call, traffic)));
    try {
      for (let round = 0; round <= RESTARTS; round++) {
        await until(() => replicas.every(served), "both replicas serve");
        if (round === RESTARTS) break;
        const replica = replicas[round % 2];
        assert.equal(await replica.stop(), 0);
        const before = traffic.answered;
        await until(() => traffic.answered > before + 50, "one replica serves alone");
        replicas[round % 2] = await launch(new URL(replica.url).port);
      }
    } finally {
      traffic.running = false;
      await calling;
    }
  } finally {
    await Promise.all(replicas.map((replica) => replica.stop()));
  }
  const { answered, failures } = traffic;
  console.log(`Behind nginx, through ${RESTARTS} restarts: ${answered} right answers, ${failures.length} failures`);
  for (const failure of new Set(failures)) console.log(`  ${failure}`);
  return failures.length === 0;
}

async function keepCalling(call: Call, traffic: { running: boolean; answered: number; failures: string[] }) {
  while (traffic.running) {
    const token = crypto.randomUUID();
    try {
      const result = await call({ dbPath: ":memory:", sql: "SELECT ?", params: [token] });
      assert.deepEqual((result as { structuredContent: { rows: unknown } }).structuredContent.rows, [[token]]);
      traffic.answered++;
    } catch (error) {
      traffic.failures.push(String(error).replace(/\s+/g, " ").slice(0, 160));
    }
  }
}

type Nginx = Awaited<ReturnType<typeof startNginx>>;

function restCall({ base, fetch }: Nginx): Call {
  return async (args) => {
    const body = JSON.stringify({ name: "sqlite_query", arguments: args });
    const response = await fetch(`${base}/mcp/tools/call`, { method: "POST", headers: HEADERS, body });
    if (!response.ok) throw new Error(`REST ${response.status}: ${await response.text()}`);
    return response.json();
  };
}

async function modernCall({ base, fetch }: Nginx): Promise<Call> {
  const client = new Client({ name: "replicas", version: "1" }, {
    versionNegotiation: { mode: { pin: "2026-07-28" } },
  });
  const url = new URL(`${base}/mcp`);
  await client.connect(new StreamableHTTPClientTransport(url, { fetch, requestInit: { headers: HEADERS } }));
  return (args) => client.callTool({ name: "sqlite_query", arguments: args });
}

/** Only the ports and the certificate differ from the page's config. */
async function startNginx(folder: string, ports: string[]) {
  const [cert, key, config] = ["cert.pem", "key.pem", "nginx.conf"].map((name) => join(folder, name));
  await exec([
    ..."openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=localhost".split(" "),
    ...["-addext", "subjectAltName=IP:127.0.0.1", "-addext", "basicConstraints=CA:FALSE", "-keyout", key, "-out", cert],
  ]);
  const probe = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const { port } = probe.addr;
  probe.close();
  const site = /```nginx\n(.*?)```/s.exec(Deno.readTextFileSync(join(PROJECT, "docs/http.md")))![1]
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replace(/:300([12])\b/g, (_, which) => `:${ports[which - 1]}`)
    .replace(/\S+fullchain\.pem/, cert).replace(/\S+privkey\.pem/, key);
  const temp = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((use) => `${use}_temp_path ${use};`).join(" ");
  Deno.writeTextFileSync(config, `daemon off; pid nginx.pid; events {} http { access_log off; ${temp}\n${site}}`);
  const nginx = new Deno.Command("nginx", { args: ["-p", folder, "-c", config, "-e", "nginx.log"] }).spawn();

  const client = Deno.createHttpClient({ caCerts: [Deno.readTextFileSync(cert)] });
  const base = `https://127.0.0.1:${port}`;
  const trusting = (url: string | URL, init?: RequestInit) => fetch(url, { ...init, client });
  const stop = async () => {
    nginx.kill();
    await nginx.status;
  };
  const isUp = () => trusting(`${base}/health`).then((response) => response.json(), () => false);
  await until(isUp, "nginx answers").catch((error) => stop().then(() => Promise.reject(error)));
  return { base, fetch: trusting, [Symbol.asyncDispose]: stop };
}

async function until(check: () => unknown, what: string): Promise<void> {
  for (const deadline = Date.now() + 30_000; !await check(); await sleep(50)) {
    assert.ok(Date.now() < deadline, `Gave up waiting until ${what}`);
  }
}
