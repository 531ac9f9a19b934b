// The official Inspector lists and calls, over stdio and over HTTP.
import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { modernNode, npmPackage } from "../bench/harness.ts";
import { exec } from "../lib/project.ts";
import { startHttpServer } from "./http_server.ts";

const CALL = ["--method", "tools/call", "--tool-name", "add_numbers", "--tool-arg", "a=0.1", "b=0.2"];

export async function runInspector(holdall: string, cwd: string): Promise<boolean> {
  const node = await modernNode();
  const folder = await npmPackage("@modelcontextprotocol/inspector@2.19.0");
  const { bin } = JSON.parse(Deno.readTextFileSync(join(folder, "package.json")));
  const env = { HOME: cwd, PATH: `${dirname(node)}:${Deno.env.get("PATH")}` };
  const inspect = async (args: string[]) =>
    JSON.parse(await exec([node, join(folder, bin["mcp-inspector"]), "--cli", ...args], { cwd, env }));

  const key = crypto.randomUUID();
  const server = await startHttpServer([holdall, "http", "--port", "0"], { cwd, env: { MCP_API_KEY: key, HOME: cwd } });
  const targets = { stdio: [holdall], HTTP: [server.url, "--header", `Authorization: Bearer ${key}`] };
  try {
    for (const [name, target] of Object.entries(targets)) {
      const { tools } = await inspect([...target, "--method", "tools/list"]);
      assert.ok(tools.some((tool: { name: string }) => tool.name === "sqlite_query"));
      assert.deepEqual((await inspect([...target, ...CALL])).structuredContent, { result: 0.3 });
      console.log(`Inspector over ${name}: listed ${tools.length} tools, and called one`);
    }
    return true;
  } finally {
    await server.stop();
  }
}
