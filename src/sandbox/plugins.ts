// Plug-ins as the host sees them: declarations alone, since their code never runs there.
import { pathToFileURL } from "node:url";
import { Call } from "../core/call.ts";
import { messageOf, StartupError } from "../core/errors.ts";
import type { Runner } from "../core/instances.ts";
import type { Module } from "../core/module.ts";
import type { Cells } from "./cells.ts";
import { absolutePath } from "./policy.ts";
import type { Pool } from "./pool.ts";

export interface Plugin {
  file: string;
  url: string;
  module: Module;
}

type Declarations = Omit<Module, "instructions"> & { instructions?: string };

const LOAD_MS = 30_000;
const NO_GRANT_YET = "A plug-in's top level is granted nothing: do this in init or a handler, and declare it in needs";

/** A plug-in's needs are inside its file, so a cell that is granted nothing reads them first. */
export async function probePlugin(path: string, cells: Cells): Promise<Plugin> {
  const file = absolutePath(path);
  requireFile(file);
  const url = pathToFileURL(file).href;
  const probe = cells.pool({}, [url]);
  try {
    return { file, url, module: await describe(file, probe, false) };
  } finally {
    await probe.close();
  }
}

/** Starts the plug-in in the cell where it stays, and learns what it offers once its `init` has run. */
export async function startPlugin({ file }: Plugin, pool: Pool): Promise<{ module: Module; runner: Runner }> {
  const runner: Runner = {
    invoke: (target, input, line) =>
      pool.invoke(target, input, line).finally(() => {
        // A cell that this call ended comes back at once, or the plug-in would miss events until its next call.
        if (!pool.cells.size) describe(file, pool, true).catch(() => {});
      }),
  };
  return { module: await describe(file, pool, true), runner };
}

function requireFile(file: string): void {
  try {
    if (Deno.statSync(file).isFile) return;
  } catch (error) {
    // Loading reports any other cause.
    if (!(error instanceof Deno.errors.NotFound)) return;
  }
  throw new StartupError(`Cannot load the plug-in ${file}: there is no such file`);
}

async function describe(file: string, pool: Pool, start: boolean): Promise<Module> {
  const call = new Call({}, LOAD_MS);
  try {
    const { instructions = "", ...module } = await pool.request({ type: "describe", start }, call) as Declarations;
    return { ...module, instructions: () => instructions };
  } catch (error) {
    const cause = call.signal.aborted ? `It was still loading after ${LOAD_MS / 1000} s` : messageOf(error);
    throw new StartupError(`Cannot load the plug-in ${file}: ${explain(cause, start)}`);
  } finally {
    call.end();
  }
}

function explain(cause: string, started: boolean): string {
  const advice = started ? "The plug-in must declare this in its needs" : NO_GRANT_YET;
  // Deno has printed an error that ended the cell, with the stack that the cause here lacks.
  if (/^The module failed: (?!its process ended)/.test(cause)) {
    return `see the error above${cause.includes("--allow-") ? `. Do not add the flag. ${advice}` : ""}`;
  }
  return cause
    .replace(/^The module failed: /, "")
    .replace(/, run again with the --allow-\w+ flag(.*)/s, `$1. ${advice}`);
}
