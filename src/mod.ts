/**
 * Holdall as a library, for a server of one's own. docs/modules.md is the guide.
 *
 * @module
 */
import { COMMANDS, exitAfter, runCommand, SERVE } from "./cli/commands.ts";
import { parseCommandLine } from "./cli/options.ts";
import type { HostOptions, OwnServer } from "./cli/startup.ts";
import { logUnhandled } from "./core/log.ts";
import { findBuiltIn } from "./modules/mod.ts";
import type { Module } from "./plugins/module.ts";
import { readEnv } from "./sandbox/permissions.ts";

export type { Context } from "./core/context.ts";
export { ToolError } from "./core/errors.ts";
export type { Needs } from "./core/policy.ts";
export { defineModule, defineTool } from "./plugins/module.ts";
export type { InitContext, Module, Prompt, Resource, Tool } from "./plugins/module.ts";

// `serve` knows these by identity. They are declarations alone: a module's libraries load on its first call.
const builtIn = async (name: string) => await findBuiltIn(name) as Module;
export const sqlite: Module = await builtIn("sqlite");
export const sqliteWrite: Module = await builtIn("sqlite-write");
export const database: Module = await builtIn("database");
export const web: Module = await builtIn("web");
export const document: Module = await builtIn("document");
export const text: Module = await builtIn("text");
export const time: Module = await builtIn("time");
export const math: Module = await builtIn("math");
export const jwt: Module = await builtIn("jwt");
export const tencent: Module = await builtIn("tencent");
export const travel: Module = await builtIn("travel");
export const health: Module = await builtIn("health");
export const recall: Module = await builtIn("recall");
export const patterns: Module = await builtIn("patterns");
export const beacon: Module = await builtIn("beacon");
export const query: Module = await builtIn("query");
export const graphExport: Module = await builtIn("export");
export const diff: Module = await builtIn("diff");
export const stats: Module = await builtIn("stats");
export const scanner: Module = await builtIn("scanner");
export const refactor: Module = await builtIn("refactor");
export const prompt: Module = await builtIn("prompt");
export const code: Module = await builtIn("code");

export interface ServerSpec extends OwnServer {
  /** A command line as `holdall` takes it, such as `["http", "--root", "data"]`. The default is the script's own. */
  args?: string[];
}

const OWN_COMMANDS = ["http", "call", "trust", "tools"];

/** Serves the modules on stdio, or runs the command that `args` names. It then closes them, and ends the process. */
export function serve({ args = Deno.args, ...own }: ServerSpec): Promise<never> {
  // As in a cell: a promise that a handler forgot must not end every other call.
  addEventListener("unhandledrejection", logUnhandled);
  return exitAfter(own.name, async () => {
    const line = parseCommandLine(args, OWN_COMMANDS, readEnv);
    const options: HostOptions = { ...line.options, own };
    if (options.version) console.log(`${own.name} ${own.version}`);
    else if (options.help) console.log(usage(own.name));
    else return await runCommand({ ...line, options });
  });
}

function usage(name: string): string {
  const commands = [SERVE, ...OWN_COMMANDS.map((command) => COMMANDS[command])];
  const rows = commands.map(({ usage, help }) => `${`${name} ${usage}`.padEnd(40)} ${help}`);
  return [...rows, "", "The options are Holdall's, such as --root DIR, --timeout SECONDS and --port N"].join("\n");
}
