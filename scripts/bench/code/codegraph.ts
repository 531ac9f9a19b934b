// The peer for code, started as its own docs advise, with its downloads and telemetry off.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Server } from "../../lib/bare_client.ts";
import { peakMemoryMb } from "../../lib/processes.ts";
import { modernNode, npmPackage } from "../harness.ts";

const SWITCHED_OFF = ["UPDATE_CHECK", "DOWNLOAD", "DAEMON", "INSTALL_REFRESH"];

/** The CPU seconds of all this process's children that have ended. */
function endedChildrenCpu(): number {
  const fields = Deno.readTextFileSync("/proc/self/stat").replace(/^.*\) /s, "").split(" ");
  return (Number(fields[13]) + Number(fields[14])) / 100;
}

export async function codegraph(scratch: string) {
  const folder = await npmPackage("@colbymchenry/codegraph@1.6.1"), home = join(scratch, "home");
  const [node, script] = [await modernNode(), Deno.realPathSync(join(folder, "../../.bin/codegraph"))];
  const env = {
    ...Object.fromEntries(SWITCHED_OFF.map((name) => [`CODEGRAPH_NO_${name}`, "1"])),
    HOME: home,
    PATH: Deno.env.get("PATH")!,
    DO_NOT_TRACK: "1",
    CODEGRAPH_TELEMETRY: "0",
    CODEGRAPH_MCP_TOOLS: "explore,callers,impact,node,files",
  };
  mkdirSync(home, { recursive: true });
  return {
    /** Indexes a folder from nothing. */
    async index(corpus: string): Promise<{ cold: number; scanMb: number; cpu: number }> {
      rmSync(join(corpus, ".codegraph"), { recursive: true, force: true });
      const started = performance.now(), cpuBefore = endedChildrenCpu();
      const child = spawn(node, [script, "init", corpus], { env, stdio: "ignore" });
      const scanMb = await peakMemoryMb(child.pid!, async () => assert.equal((await once(child, "exit"))[0], 0));
      return { cold: performance.now() - started, scanMb, cpu: endedChildrenCpu() - cpuBefore };
    },
    serve: (corpus: string) => Server.start([node, script, "serve", "--mcp", "--no-watch", "--path", corpus], { env }),
  };
}
