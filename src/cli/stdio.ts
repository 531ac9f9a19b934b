import "../sandbox/console_to_stderr.ts";
import type { Host } from "../core/host.ts";
import { serveOnStdio } from "../protocol/stdio.ts";
import type { CommandLine } from "./options.ts";
import { knownTools, stopSignal, withStartup } from "./startup.ts";

export async function run({ options }: CommandLine): Promise<number> {
  if (Deno.stdin.isTerminal()) console.error("Serving MCP on stdio. For other commands, see holdall --help");
  await withStartup(options, async (startup) => {
    startup.startEarlyCells();
    const { serverInfo, instructions } = startup, known = knownTools(startup), tools = known?.map(({ tool }) => tool);
    let loading: Promise<Host> | undefined;
    const host = (forTool?: string) => {
      if (!loading) startup.startCell(known?.find(({ tool }) => tool.name === forTool)?.cell);
      return loading ??= startup.load().then((host) => (host.startModules(), host));
    };
    await serveOnStdio(host, tools && { serverInfo, instructions, tools }, stopSignal("SIGHUP"));
  });
  return 0;
}
