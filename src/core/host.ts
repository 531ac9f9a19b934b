import { budgetFor, withinBudget } from "./budget.ts";
import { type Call, State } from "./call.ts";
import { type Cell, type CellOptions, type Functions, remote } from "./cell.ts";
import { type Caller, type Channel, TimedChannel, untilAborted } from "./channel.ts";
import { callContext, type ModuleContext } from "./context.ts";
import { framesOf, isToolError, toFailure, ToolError } from "./errors.ts";
import type { Events } from "./events.ts";
import { quote } from "./json.ts";
import { log, msSince } from "./log.ts";
import { didYouMean } from "./near.ts";
import type { Needs } from "./policy.ts";
import type { Registry, ToolEntry } from "./registry.ts";
import { renderFailure, renderValue, type ToolResult } from "./result.ts";

const CLEAN_UP_MS = 10_000;

/** Where cells run. */
export interface Sandbox {
  invoke(cell: Cell, name: string, args: unknown[], channel: Channel, alone?: boolean): Promise<unknown>;
}

export interface HostParts {
  server: Call["server"];
  instructions: string;
  registry: Registry;
  events: Events;
  base: ModuleContext;
  /** Moves the cells to a client's roots, and gives the context that goes with them. */
  rebase?(folders: string[]): ModuleContext;
  sandbox: Sandbox;
  /** Stops every cell, and closes the modules. */
  close(): Promise<void>;
}

export interface Client extends Caller {
  session?: State;
  /** Nobody gets the outcome, so the work discloses nothing. */
  unseen?: boolean;
}

/** The one call path, behind stdio, HTTP, the REST routes and `holdall call`. */
export class Host {
  readonly server: Call["server"];
  readonly instructions: string;
  readonly registry: Registry;
  readonly events: Events;
  /** Takes the folders that the client works in as the roots. It is absent where they do not count. */
  readonly useRoots?: (folders: string[]) => void;
  #base: ModuleContext;
  #sandbox: Sandbox;
  #closeCells: () => Promise<void>;
  #process = new State();
  #disclosed = false;
  #running = new Set<TimedChannel>();

  constructor({ server, instructions, registry, events, base, rebase, sandbox, close }: HostParts) {
    this.server = server;
    this.instructions = instructions;
    this.registry = registry;
    this.events = events;
    this.#base = base;
    this.useRoots = rebase && ((folders) => this.#base = rebase(folders));
    this.#sandbox = sandbox;
    this.#closeCells = close;
  }

  /** How many calls have begun and not ended. */
  get running(): number {
    return this.#running.size;
  }

  startModules(): void {
    for (const { atStart } of this.registry.modules) if (atStart) this.run({ unseen: true }, atStart).catch(() => {});
  }

  /** Throws `not_found`, which each front end reports in its own way. */
  findTool(name: string): ToolEntry {
    const entry = this.registry.tools.get(name);
    if (entry) return entry;
    const hint = didYouMean(name, this.registry.tools.keys(), "List the tools to see their names");
    throw new ToolError("not_found", `Unknown tool ${quote(name)}`, { hint });
  }

  /** Validates, runs under the deadline, pages, renders and logs. It never throws. */
  async callTool({ tool, parse }: ToolEntry, args: unknown, client: Client = {}): Promise<ToolResult> {
    const started = performance.now();
    let result, outcome = "ok";
    try {
      const input = await parse(args), budget = budgetFor(args);
      const value = await this.run(client, (call) => tool.run(input, call), budget);
      result = renderValue(withinBudget(tool, input, value, budget));
    } catch (error) {
      if (!isToolError(error)) log("debug", { tool: tool.name, stack: framesOf(error) });
      const failure = toFailure(error);
      outcome = failure.code;
      result = renderFailure(failure);
    }
    log(outcome === "internal_error" ? "error" : "info", { tool: tool.name, ms: msSince(started), outcome });
    return result;
  }

  /** Runs a tool's, resource's or prompt's handler under the deadline. It throws what that throws. */
  async run<T>(client: Client, handler: (call: Call) => T | Promise<T>, budget = Infinity): Promise<T> {
    // Arming from the cells that were used covers every source of private data, with no code of its own.
    let usedPrivate = false;
    const arm = () => void (this.#disclosed ||= usedPrivate && !client.unseen);
    const channel = new TimedChannel(client, this.#base.policy.timeoutMs, arm);
    const call: Call = Object.assign(callContext(this.#base, channel), {
      in: <Service>(cell: Cell<Service>, options?: CellOptions) => {
        usedPrivate ||= isPrivate(cell.needs);
        return remote<Service>((name, args) => this.#invoke(cell, name, args, channel, options));
      },
      session: client.session,
      process: this.#process,
      server: this.server,
      budget,
      disclosed: () => this.#disclosed,
    });
    this.#running.add(channel);
    try {
      return await handler(call);
    } finally {
      this.#running.delete(channel);
      arm();
      channel.end();
    }
  }

  /** Stops the running calls and lets them clean up, which takes cells, before the cells close. */
  async close(): Promise<void> {
    for (const channel of this.#running) channel.cancel();
    for (const until = performance.now() + CLEAN_UP_MS; this.#running.size && performance.now() < until;) {
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
    await this.#closeCells();
  }

  async #invoke(cell: Cell, name: string, args: unknown[], channel: Channel, { signal, alone }: CellOptions = {}) {
    if (cell.inHost) {
      const service = await cell.load(this.#base) as Functions;
      return await untilAborted(service[name](callContext(this.#base, channel), ...args), channel.signal);
    }
    const own = signal && new TimedChannel({ signal }, Infinity);
    try {
      return await this.#sandbox.invoke(cell, name, args, own ?? channel, alone);
    } finally {
      own?.end();
    }
  }
}

function isPrivate({ read, write, state, cache, databases }: Needs): boolean {
  return Boolean(read || write || state || cache || databases);
}
