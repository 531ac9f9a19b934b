import { StartupError } from "../core/errors.ts";
import { flushLog } from "../core/log.ts";
import type { CommandLine } from "./options.ts";

export interface Command {
  usage: string;
  help: string;
  /** Each command loads only its own code. `run` gives the exit code. */
  load(): Promise<{ run(line: CommandLine): number | Promise<number> }>;
}

export const SERVE: Command = { usage: "", help: "Serve MCP on stdio", load: () => import("./stdio.ts") };

export const COMMANDS: Record<string, Command> = {
  http: { usage: "http", help: "Serve MCP and REST over HTTP", load: () => import("./http.ts") },
  call: { usage: "call TOOL [name=value]…", help: "Call one tool", load: () => import("./call.ts") },
  trust: {
    usage: "trust [HOST] [--remove]",
    help: "Trust a web host, stop trusting it, or list them",
    load: () => import("./trust.ts"),
  },
  tools: {
    usage: "tools",
    help: "List the tools, and what each module may read, write and reach",
    load: () => import("./tools.ts"),
  },
  config: {
    usage: "config CLIENT",
    help: "Print a client's entry for the options given",
    load: () => import("./config.ts"),
  },
  doctor: {
    usage: "doctor [PART]…",
    help: "Check its files, modules and boundaries",
    load: () => import("./doctor.ts"),
  },
};

const BAD_USAGE = 2;

/** Gives the exit code. */
export async function runCommand(line: CommandLine): Promise<number> {
  const { run } = await (line.command ? COMMANDS[line.command] : SERVE).load();
  return await run(line);
}

/** Ends the process with the code that `work` gives, if any. A mistake in usage is reported under the program's name. */
export async function exitAfter(program: string, work: () => Promise<number | void>): Promise<never> {
  let code;
  try {
    code = await work() ?? 0;
  } catch (error) {
    if (!(error instanceof StartupError)) throw error;
    // The message may refer to what a cell has printed.
    await flushLog();
    console.error(`${program}: ${error.message}`);
    code = BAD_USAGE;
  }
  await flushLog();
  Deno.exit(code);
}
