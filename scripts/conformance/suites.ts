// The protocol's official suites, against `holdall http` with the fixture as a plug-in.
import { once } from "node:events";
import { createServer, request, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { modernNode, npmPackage } from "../bench/harness.ts";
import { startHttpServer } from "./http_server.ts";

const RUNS = [
  { version: "0.1.16", args: [] },
  { version: "0.2.0-alpha.12", args: ["--requirements", "2026-07-28"] },
  // The suite runs these two without scoring them, so each gets a run that can fail.
  { version: "0.2.0-alpha.12", args: ["--scenario", "http-header-validation", "--spec-version", "2026-07-28"] },
  {
    version: "0.2.0-alpha.12",
    args: ["--scenario", "http-custom-header-server-validation", "--spec-version", "2026-07-28"],
  },
];

const NOT_APPLICABLE = `Scenarios that the suites do not score, and that cannot apply:
  json-schema-2020-12  wants $schema and $defs listed as written. Holdall rewrites them, since some clients reject them
  server-sse-polling   wants a call to outlive its connection. In Holdall a dropped connection stops the call
  tasks-*              test an optional extension, which Holdall does not offer`;

export async function runSuites(holdall: string, cwd: string): Promise<boolean> {
  const key = crypto.randomUUID();
  const command = [holdall, "http", "--port", "0", "--plugin", join(import.meta.dirname!, "fixture.ts")];
  const server = await startHttpServer(command, { cwd, env: { MCP_API_KEY: key, HOME: cwd } });
  const proxy = await keyAddingProxy(server.url, key);
  let passed = true;
  try {
    for (const { version, args } of RUNS) {
      const suite = join(await npmPackage(`@modelcontextprotocol/conformance@${version}`), "dist/index.js");
      const url = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}/mcp`;
      const { success, stdout, stderr } = await new Deno.Command(await modernNode(), {
        args: [suite, "server", "--url", url, ...args],
        cwd,
      }).output();
      const output = new TextDecoder().decode(stdout);
      const totals = success ? Math.max(output.search(/=== SUMMARY|Test Results:/), 0) : 0;
      console.log(`\n## conformance ${version} ${args.join(" ")}\n${output.slice(totals)}`);
      if (!success) console.log(new TextDecoder().decode(stderr));
      passed &&= success;
    }
    console.log(NOT_APPLICABLE);
    return passed;
  } finally {
    proxy.closeAllConnections();
    proxy.close();
    await server.stop();
  }
}

/** The suites send no key. Everything else, the Host header too, passes unchanged. */
async function keyAddingProxy(target: string, key: string): Promise<Server> {
  const proxy = createServer((incoming, outgoing) => {
    const headers = { ...incoming.headers, authorization: `Bearer ${key}` };
    const upstream = request(target, { method: incoming.method, headers, agent: false }, (reply) => {
      outgoing.writeHead(reply.statusCode!, reply.headers).flushHeaders();
      reply.on("error", () => outgoing.destroy()).pipe(outgoing);
    });
    upstream.on("error", () => outgoing.destroy());
    outgoing.on("close", () => upstream.destroy());
    incoming.pipe(upstream);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  return proxy;
}
