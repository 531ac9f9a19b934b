import "../sandbox/console_to_stderr.ts";
import { serveOnStdio } from "../protocol/stdio.ts";
import type { CommandLine } from "./options.ts";
import { stopSignal, withHost } from "./with_host.ts";

export async function run({ options }: CommandLine): Promise<number> {
  if (Deno.stdin.isTerminal()) console.error("Serving MCP on stdio. For other commands, see holdall --help");
  await withHost(options, (host) => serveOnStdio(host, stopSignal()));
  return 0;
}
