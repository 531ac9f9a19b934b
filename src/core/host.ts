import { Call, callContext, type Caller } from "./call.ts";
import { type HostContext, type JobOptions, Keeper, type ModuleContext } from "./context.ts";
import { framesOf, isToolError, toFailure, ToolError } from "./errors.ts";
import type { Events } from "./events.ts";
import type { Target } from "./instances.ts";
import { isRecord, quote } from "./json.ts";
import { log, msSince } from "./log.ts";
import type { HostHandler, Loose } from "./module.ts";
import { didYouMean } from "./near.ts";
import type { Placed, Registry, ToolEntry } from "./registry.ts";
import { sizeChecked } from "./reply_size.ts";
import { renderFailure, renderValue, type ToolResult } from "./result.ts";

const CLEAN_UP_MS = 10_000;

export interface HostParts {
  name: string;
  version: string;
  registry: Registry;
  events: Events;
  base: ModuleContext;
  /** Stops every cell, and closes the modules. */
  close(): Promise<void>;
}

/** The one call path, behind stdio, HTTP, the REST routes and `holdall call`. */
export class Host {
  readonly server: HostContext["server"];
  readonly registry: Registry;
  readonly events: Events;
  #closeModules: () => Promise<void>;
  #base: ModuleContext;
  #process = new Keeper();
  #disclosed = false;
  #running = new Set<Call>();

  constructor({ name, version, registry, events, base, close }: HostParts) {
    const modules = registry.modules.filter(({ listed }) => listed).map(({ module }) => module.name);
    this.server = { name, version, modules };
    this.registry = registry;
    this.events = events;
    this.#closeModules = close;
    this.#base = base;
  }

  /** How many calls have begun and not ended. */
  get running(): number {
    return this.#running.size;
  }

  /** Starts the cells that are certain to be used. A failure here shows in the first real call. */
  warmUp(): void {
    for (const owner of this.registry.modules) {
      const name = owner.module.warmUp?.(this.#base.policy);
      if (!name) continue;
      const call = new Call({}, this.#base.policy.timeoutMs);
      owner.runner.invoke({ module: owner.module.name, kind: "job", name }, {}, call).catch(() => {}).then(() =>
        call.end()
      );
    }
  }

  /** Throws `not_found`, which each front end reports in its own way. */
  findTool(name: string): ToolEntry {
    const entry = this.registry.tools.get(name);
    if (entry) return entry;
    const hint = didYouMean(name, this.registry.tools.keys(), "List the tools to see their names");
    throw new ToolError("not_found", `Unknown tool ${quote(name)}`, { hint });
  }

  /** Validates, runs under the deadline, renders and logs. It never throws. */
  async callTool({ owner, tool, parse }: ToolEntry, args: unknown, caller: Caller = {}): Promise<ToolResult> {
    const started = performance.now();
    const discloses = tool.discloses?.(isRecord(args) ? args : {}) ?? true;
    let result, outcome = "ok";
    try {
      const value = await this.#within(owner, caller, discloses, async (call, host) => {
        const input = await parse(args);
        const notes: string[] = [];
        for (const { module } of this.registry.modules) {
          if (module.beforeCall) await module.beforeCall({ tool, args: input, uses: owner.uses, notes }, host());
        }
        return withNotes(await run(owner, { kind: "tool", name: tool.name }, input, call, host, tool.host), notes);
      });
      result = renderValue(value);
    } catch (error) {
      if (!isToolError(error)) log("debug", { tool: tool.name, stack: framesOf(error) });
      const failure = toFailure(error);
      outcome = failure.code;
      result = renderFailure(failure);
    }
    log(outcome === "internal_error" ? "error" : "info", { tool: tool.name, ms: msSince(started), outcome });
    return result;
  }

  /** Runs a resource's or prompt's handler under the same rules as a tool's. It throws what that throws. */
  perform(owner: Placed, target: Omit<Target, "module">, input: unknown, caller: Caller = {}): Promise<unknown> {
    const wrapper = target.kind === "resource" ? this.registry.resources.get(target.name)?.resource.host : undefined;
    return this.#within(owner, caller, true, (call, host) => run<Loose>(owner, target, input, call, host, wrapper))
      .then(sizeChecked);
  }

  /** Stops the running calls and lets them clean up, which takes cells, before the cells and modules close. */
  async close(): Promise<void> {
    for (const call of this.#running) call.cancel();
    for (const until = performance.now() + CLEAN_UP_MS; this.#running.size && performance.now() < until;) {
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
    await this.#closeModules();
  }

  async #within<T>(
    { needs }: Placed,
    caller: Caller,
    discloses: boolean,
    work: (call: Call, host: () => HostContext) => Promise<T>,
  ): Promise<T> {
    // Arming from `needs` covers every module, present or future, with no code of its own.
    const arm = () => void (this.#disclosed ||= discloses && Boolean(needs.read || needs.write || needs.state));
    const call = new Call(caller, this.#base.policy.timeoutMs, arm);
    let host: HostContext | undefined;
    this.#running.add(call);
    try {
      return await work(call, () => host ??= this.#hostContext(call, caller));
    } finally {
      this.#running.delete(call);
      arm();
      call.end();
    }
  }

  #hostContext(call: Call, { session }: Caller): HostContext {
    const job = async (module: string, name: string, input: unknown, { signal, alone }: JobOptions = {}) => {
      const { runner } = this.registry.modules.find((placed) => placed.module.name === module)!;
      const own = signal && new Call({ signal }, Infinity);
      try {
        return await runner.invoke({ module, kind: "job", name }, input, own ?? call, { alone });
      } finally {
        own?.end();
      }
    };
    return Object.assign(callContext(this.#base, call), {
      session,
      process: this.#process,
      server: this.server,
      disclosed: () => this.#disclosed,
      job: job as HostContext["job"],
    });
  }
}

async function run<Input>(
  owner: Placed,
  target: Omit<Target, "module">,
  input: Input,
  call: Call,
  host: () => HostContext,
  wrapper?: HostHandler<Input>,
): Promise<unknown> {
  const next = (given: unknown = input) => owner.runner.invoke({ module: owner.module.name, ...target }, given, call);
  return await (wrapper ? wrapper(input, host(), next) : next());
}

function withNotes(value: unknown, notes: string[]): unknown {
  return notes.length && isRecord(value) ? { ...value, notes: [value.notes ?? [], notes].flat() } : value;
}
