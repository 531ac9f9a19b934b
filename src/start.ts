// Puts a host together: the only place that knows core, the sandbox and the modules at once.
import { moduleContext } from "./core/context.ts";
import { StartupError } from "./core/errors.ts";
import { Events } from "./core/events.ts";
import { Host } from "./core/host.ts";
import { setLogLevel } from "./core/log.ts";
import type { Logins, Policy } from "./core/policy.ts";
import { VERSION } from "./core/version.ts";
import { CELLS } from "./modules/cells.ts";
import { instructionsFor } from "./modules/instructions.ts";
import { loadBuiltIns } from "./modules/mod.ts";
import type { UserModules } from "./plugins/load.ts";
import type { Module as UserModule } from "./plugins/module.ts";
import { Cells } from "./sandbox/cells.ts";
import { createPaths } from "./sandbox/paths.ts";

export interface HostSpec {
  name?: string;
  version?: string;
  policy: Policy;
  logins?: Logins;
  /** Gives the policy for a client's roots, where they count. */
  withRoots?(folders: string[]): Policy;
  /** The names of the built-in modules that are listed. */
  builtIn?: string[];
  /** The modules of a user's own server, which run in the host. */
  own?: UserModule[];
  /** Paths of plug-in files. */
  plugins?: string[];
}

/** A host whose modules have not loaded yet. */
export class Startup {
  readonly serverInfo: { name: string; version: string };
  /** Those of the built-in modules. */
  readonly instructions: string;
  #events = new Events();
  #cells: Cells;
  #users?: UserModules;
  #loading?: Promise<Host>;

  constructor(readonly spec: HostSpec) {
    const { name = "holdall", version = VERSION, policy, builtIn = [] } = spec;
    setLogLevel(policy.logLevel);
    this.serverInfo = { name, version };
    this.instructions = instructionsFor(builtIn, policy, Boolean(spec.withRoots));
    this.#cells = new Cells(policy, this.#events, spec.logins);
  }

  /** Starts the cells that are certain to be used. A failure here shows in the first real call. */
  startEarlyCells(): void {
    for (const cell of CELLS) if (cell.startsEarly?.(this.spec.policy)) this.#cells.start(cell);
  }

  /** Lets a built-in cell start while the modules load. */
  startCell(name: string | undefined): void {
    for (const cell of CELLS) if (cell.name === name) this.#cells.start(cell);
  }

  /** `only` names the built-in modules to load, where one call is all that will be made. */
  load(only?: string[]): Promise<Host> {
    return this.#loading ??= this.#load(only).catch(async (error) => {
      await this.#closeCells();
      throw error;
    });
  }

  async close(): Promise<void> {
    await (this.#loading?.then((host) => host.close(), () => {}) ?? this.#closeCells());
  }

  async #load(only?: string[]): Promise<Host> {
    const { policy, withRoots, builtIn = [], own = [], plugins = [] } = this.spec;
    const events = this.#events, cells = this.#cells;
    const contextOf = (policy: Policy) => moduleContext(policy, createPaths(policy), events);
    const base = contextOf(policy);
    const [{ Registry }, modules] = await Promise.all([import("./core/registry.ts"), loadBuiltIns(only ?? builtIn)]);
    if (own.length || plugins.length) {
      this.#users = await (await import("./plugins/load.ts")).startUserModules(own, plugins, cells, base);
    }
    const { modules: added = [], instructions = [], names = [] } = this.#users ?? {};
    const twice = added.find(({ name }) => builtIn.includes(name));
    if (twice) throw new StartupError(`Two modules are named "${twice.name}"`);
    const registry = new Registry([...modules, ...added], policy);
    // So that a fault in a user's tool stops start-up.
    if (added.length) registry.listTools();
    const host = new Host({
      server: { ...this.serverInfo, modules: [...builtIn, ...added.map(({ name }) => name)] },
      instructions: [this.instructions, ...instructions].filter(Boolean).join("\n"),
      registry,
      events,
      base,
      rebase: withRoots && ((folders) => {
        const policy = withRoots(folders);
        cells.changePolicy(policy);
        return contextOf(policy);
      }),
      sandbox: cells,
      close: () => this.#closeCells(),
    });
    events.emit("modules:ready", { modules: [...new Set([...builtIn, ...names])] });
    return host;
  }

  async #closeCells(): Promise<void> {
    await this.#cells.close();
    await this.#users?.close();
  }
}

export function startHost(spec: HostSpec): Promise<Host> {
  return new Startup(spec).load();
}
