// Plug-ins as the host sees them: declarations alone, since their code never runs there.
import { pathToFileURL } from "node:url";
import { Call } from "../core/call.ts";
import { messageOf, StartupError } from "../core/errors.ts";
import type { Module } from "../core/module.ts";
import type { Cells } from "./cells.ts";
import { absolutePath } from "./policy.ts";
import type { Pool } from "./pool.ts";

export interface Plugin {
  file: string;
  url: string;
  module: Module;
}

const LOAD_MS = 30_000;

/** A plug-in's needs are inside its file, so a cell that is granted nothing reads them first. */
export async function probePlugin(path: string, cells: Cells): Promise<Plugin> {
  const file = absolutePath(path);
  const url = pathToFileURL(file).href;
  const probe = cells.pool({}, [url]);
  try {
    return { file, url, module: await describePlugin(file, probe, false) };
  } finally {
    await probe.close();
  }
}

export async function describePlugin(file: string, pool: Pool, start: boolean): Promise<Module> {
  const call = new Call({}, LOAD_MS);
  try {
    return await pool.request({ type: "describe", start }, call) as Module;
  } catch (error) {
    throw new StartupError(`Cannot load the plug-in ${file}: ${messageOf(error)}`);
  } finally {
    call.end();
  }
}
