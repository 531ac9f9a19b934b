// deno task clients [CLIENT]…: installs Holdall and four real clients, and checks what their model receives.
// Linux only. The clients run in a network namespace that has loopback alone, which takes root.
import { dirname, join } from "node:path";
import { modernNode, npmPackages } from "./bench/harness.ts";
import { install } from "./install.ts";

const CLIENTS = [
  "@anthropic-ai/claude-code@2.1.358",
  "@openai/codex@0.177.4",
  "@google/gemini-cli@0.72.0",
  "opencode-ai@1.19.5",
];

const folder = Deno.makeTempDirSync({ prefix: "holdall-clients-" });
try {
  const drive = [Deno.execPath(), "run", "-A", "--no-config", join(import.meta.dirname!, "clients", "drive.ts")];
  const args = [await install(folder), await npmPackages("clients", CLIENTS), ...Deno.args];
  const env = { PATH: `${dirname(await modernNode())}:${Deno.env.get("PATH")}` };
  const isolated = ["-n", "sh", "-c", 'ip link set lo up && exec "$@"', "sh", ...drive, ...args];
  Deno.exitCode = (await new Deno.Command("unshare", { args: isolated, env }).spawn().status).code;
} finally {
  Deno.removeSync(folder, { recursive: true });
}
