import type { AsyncLocalStorage } from "node:async_hooks";
import { callContext, type Line } from "./call.ts";
import { type Context, type InitContext, type ModuleContext, RESOURCE_UPDATED } from "./context.ts";
import { messageOf, ToolError } from "./errors.ts";
import type { Events } from "./events.ts";
import { handle } from "./handlers.ts";
import { log } from "./log.ts";
import type { Loose, Module } from "./module.ts";
import { type Catalog, inStartOrder } from "./order.ts";
import type { Paths, Policy } from "./policy.ts";
import { content } from "./result.ts";

/** One handler of one module. A resource's name is its URI. */
export interface Target {
  module: string;
  kind: "tool" | "job" | "resource" | "prompt" | "completeResource" | "completePrompt";
  name: string;
}

/** Where a module's handlers run: in this process, or in a pool of cells. */
export interface Runner {
  invoke(target: Target, input: unknown, line: Line, options?: { alone?: boolean }): Promise<unknown>;
}

interface Instance {
  /** The module, with what its `init` registered. */
  module: Module;
  ctx: ModuleContext;
  /** What `init` returned or put on its `ctx`, here and in each dependency. */
  apis: Record<string, unknown>;
}

export function moduleContext(policy: Policy, paths: Paths, events: Events): ModuleContext {
  return {
    policy,
    paths,
    ToolError,
    content,
    log: (level, data) => log(level, { data }),
    on: (event, listener) => events.on(event, listener),
    off: (event, listener) => events.off(event, listener),
    emit: (event, data) => events.emit(event, data),
    resourceUpdated: (uri) => events.emit(RESOURCE_UPDATED, { uri: String(uri) }),
  };
}

/** The modules that are running in this process. */
export class Instances implements Runner {
  #started = new Map<string, Instance>();
  #starting: Promise<unknown> = Promise.resolve();
  /** Leads from `init`'s `ctx` to the running call. It is set up only once a module has registered a handler. */
  #calls?: AsyncLocalStorage<Context>;

  constructor(private catalog: Catalog, private base: ModuleContext) {}

  /** Starts a module after its dependencies. A failed start is tried again by the next call. */
  async start(name: string): Promise<Module> {
    if (!this.#started.has(name)) {
      await (this.#starting = this.#starting.catch(() => {}).then(async () => {
        for (const module of await inStartOrder([(await this.catalog(name))!], this.catalog)) {
          if (!this.#started.has(module.name)) this.#started.set(module.name, await this.#init(module));
        }
      }));
    }
    return this.#started.get(name)!.module;
  }

  async invoke(target: Target, input: unknown, line: Line): Promise<unknown> {
    if (!this.#started.has(target.module)) await this.start(target.module);
    const { module, ctx: base } = this.#started.get(target.module)!;
    const ctx = callContext(base, line);
    return await (this.#calls?.run(ctx, handle, module, target, input, ctx) ?? handle(module, target, input, ctx));
  }

  async close(): Promise<void> {
    for (const { module } of [...this.#started.values()].reverse()) {
      try {
        await module.close?.();
      } catch (error) {
        log("warn", { module: module.name, closing: messageOf(error) });
      }
    }
    this.#started.clear();
  }

  async #init(declared: Module): Promise<Instance> {
    const [tools, resources] = [[...declared.tools ?? []], [...declared.resources ?? []]];
    const module = { ...declared, tools, resources, close: () => declared.close?.() };
    const apis = Object.assign({}, ...(module.depends ?? []).map((name) => this.#started.get(name)!.apis));
    let open = true, registered = false;
    const register = <T>(list: T[], item: T) => {
      if (!open) throw new Error("Tools and resources can be registered only while init runs");
      list.push(item);
      registered = true;
    };
    const registerResource: InitContext["registerResource"] = (uri, name, description, mimeType, read) =>
      register(resources, { uri, name, description, mimeType, read });
    const ctx: InitContext & Record<string, Loose> = Object.assign(this.#runningCall(), apis, this.base, {
      registerTool: (name, description, input, run) => register(tools, { name, description, input, run }),
      registerResource,
      registerResourceTemplate: registerResource,
    } as Partial<InitContext>);

    const given = new Set(Object.keys(ctx));
    const api = await declared.init?.(ctx);
    open = false;
    for (const key of Object.keys(ctx)) if (!given.has(key)) apis[key] = ctx[key];
    if (api !== undefined) apis[module.name] = api;
    if (registered) this.#calls ??= new (await import("node:async_hooks")).AsyncLocalStorage();
    return { module, apis, ctx: { ...apis, ...this.base } };
  }

  #runningCall(): Pick<InitContext, "signal" | "progress" | "elicit" | "sample"> {
    const call = () => {
      const ctx = this.#calls?.getStore();
      if (ctx) return ctx;
      throw new Error("This part of ctx exists only during a call: use the ctx that is a handler's second argument");
    };
    const parts: Omit<InitContext, keyof ModuleContext | `register${string}` | "signal"> = {
      progress: (...values) => call().progress(...values),
      elicit: (request) => call().elicit(request),
      async sample(request) {
        const { content } = await call().sample(request);
        if (typeof content.text === "string") return content.text;
        throw new ToolError("upstream_error", `The client's model replied with ${content.type}, not text`);
      },
    };
    // Not enumerable, so that `init` can copy its `ctx`.
    return Object.defineProperty(parts, "signal", { get: () => call().signal }) as InitContext;
  }
}
