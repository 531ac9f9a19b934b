// Users' modules as the host sees them: declarations whose handlers call a cell.
import { pathToFileURL } from "node:url";
import { type Cell, type Remote, remote } from "../core/cell.ts";
import { TimedChannel } from "../core/channel.ts";
import type { ModuleContext } from "../core/context.ts";
import { CellFailed, messageOf, StartupError } from "../core/errors.ts";
import type { Module } from "../core/module.ts";
import { type Needs, sumNeeds } from "../core/policy.ts";
import type { Cells } from "../sandbox/cells.ts";
import { absolutePath } from "../sandbox/places.ts";
import type { Guest } from "./guest.ts";
import { Instances } from "./instances.ts";
import type { Module as UserModule } from "./module.ts";
import { inStartOrder, withDependencies } from "./order.ts";
import { type Declarations, type Service, serviceOf } from "./service.ts";

const LOAD_MS = 30_000;
/** A plug-in may end a stopped call by itself, so that its memory lasts. */
const GRACE_MS = 250;
const NO_GRANT_YET = "A plug-in's top level is granted nothing: do this in init or a handler, and declare it in needs";

export const NO_PACKAGES = "A compiled binary cannot load a plug-in's npm: or jsr: imports. Make it one file with " +
  "`deno bundle`, or install Holdall from npm or a clone";

export interface UserModules {
  modules: Module[];
  instructions: string[];
  /** Their names and their dependencies'. */
  names: string[];
  close(): Promise<void>;
}

/** Starts the modules of a user's own server in the host, and each plug-in in a cell of its own. */
export async function startUserModules(
  own: UserModule[],
  paths: string[],
  cells: Cells,
  base: ModuleContext,
): Promise<UserModules> {
  const files = new Map(
    await Promise.all(paths.map(absolutePath).map(async (file) => [await probe(file, cells), file] as const)),
  );
  const given = [...own, ...files.keys()];
  const all = await inStartOrder(given);
  const inHost = new Instances(own, base);

  async function start(module: UserModule): Promise<[Cell<Service>, Declarations]> {
    const used = withDependencies(module, all), file = files.get(module);
    const needs = sumNeeds(used.map(({ needs = {} }) => needs));
    if (file) {
      const cell = guestCell(module.name, needs, used.flatMap((one) => files.get(one) ?? []));
      return [cell, await whileLoading(file, cell, cells, (guest) => guest.describe())];
    }
    const service = serviceOf(module.name, inHost);
    const cell = { name: module.name, needs, inHost: true, load: () => Promise.resolve(service) };
    return [cell, await service.describe(base)];
  }

  try {
    const started = [];
    for (const module of all) if (given.includes(module)) started.push(await start(module));
    return {
      modules: started.map((one) => declare(...one)),
      instructions: started.map(([, { instructions }]) => instructions),
      names: all.map(({ name }) => name),
      close: () => inHost.close(),
    };
  } catch (error) {
    await inHost.close();
    throw error;
  }
}

function declare(cell: Cell<Service>, { tools, resources, prompts }: Declarations): Module {
  return {
    name: cell.name,
    cells: [cell],
    tools: tools.map((tool) => ({
      ...tool,
      whole: true,
      checksInCell: true,
      run: (args, call) => call.in(cell).callTool(tool.name, args),
    })),
    resources: resources.map((resource) => ({
      ...resource,
      read: (variables, call) => call.in(cell).readResource(resource.uri, variables),
      complete: (argument, call) => call.in(cell).completeResource(resource.uri, argument),
    })),
    prompts: prompts.map((prompt) => ({
      ...prompt,
      get: (args, call) => call.in(cell).getPrompt(prompt.name, args),
      complete: (argument, call) => call.in(cell).completePrompt(prompt.name, argument),
    })),
  };
}

function guestCell(name: string, needs: Needs, files: string[]): Cell<Guest> {
  const load = () => Promise.reject(new Error("A plug-in's code never runs in the host"));
  return { name, needs, plugins: files.map((file) => pathToFileURL(file).href), graceMs: GRACE_MS, load };
}

/** A plug-in's needs are inside its file, so a cell that is granted nothing reads them first. */
async function probe(file: string, cells: Cells): Promise<UserModule> {
  requireFile(file);
  const cell = guestCell("", {}, [file]);
  try {
    return await whileLoading(file, cell, cells, (guest) => guest.identify());
  } finally {
    await cells.close([cell]);
  }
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

async function whileLoading<T>(file: string, cell: Cell, cells: Cells, ask: (guest: Remote<Guest>) => Promise<T>) {
  const channel = new TimedChannel({}, LOAD_MS);
  try {
    return await ask(remote<Guest>((name, args) => cells.invoke(cell, name, args, channel)));
  } catch (error) {
    const cause = channel.signal.aborted ? `It was still loading after ${LOAD_MS / 1000} s` : explain(error, cell);
    throw new StartupError(`Cannot load the plug-in ${file}: ${cause}`);
  } finally {
    channel.end();
  }
}

function explain(error: unknown, { name }: Cell): string {
  const advice = name ? "The plug-in must declare this in its needs" : NO_GRANT_YET;
  const cause = error instanceof CellFailed ? error.reason : messageOf(error);
  // Deno has printed an error that ended the cell, with the stack that the cause here lacks.
  if (error instanceof CellFailed && error.printed) {
    if (cause.includes("--allow-")) return `see the error above. Do not add the flag. ${advice}`;
    return `see the error above${Deno.build.standalone ? `. ${NO_PACKAGES}` : ""}`;
  }
  return cause.replace(/, run again with the --allow-\w+ flag(.*)/s, `$1. ${advice}`);
}
