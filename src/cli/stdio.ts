import "../sandbox/console_to_stderr.ts";
import type { CommandLine } from "./options.ts";
import { stopSignal, withHost } from "./with_host.ts";

export async function run({ options }: CommandLine): Promise<number> {
  if (Deno.stdin.isTerminal()) console.error("Serving MCP on stdio. For other commands, see holdall --help");
  await withHost(options, async (host) => {
    // Before the SDK loads, so that the two overlap.
    host.startModules();
    const { serveOnStdio } = await import("../protocol/stdio.ts");
    await serveOnStdio(host, stopSignal());
  });
  return 0;
}
