import "../sandbox/console_to_stderr.ts";
import { lazy } from "../core/module.ts";
import { serveOnStdio } from "../protocol/stdio.ts";
import type { CommandLine } from "./options.ts";
import { knownTools, stopSignal, withStartup } from "./startup.ts";

export async function run({ options }: CommandLine): Promise<number> {
  if (Deno.stdin.isTerminal()) console.error("Serving MCP on stdio. For other commands, see holdall --help");
  await withStartup(options, async (startup) => {
    startup.startEarlyCells();
    const { serverInfo, instructions } = startup, tools = knownTools(startup)?.map(({ tool }) => tool);
    const host = lazy(async () => {
      const host = await startup.load();
      host.startModules();
      return host;
    });
    await serveOnStdio(host, tools && { serverInfo, instructions, tools }, stopSignal("SIGHUP"));
  });
  return 0;
}
