import type { AsyncLocalStorage } from "node:async_hooks";
import type { Context, ModuleContext } from "../core/context.ts";
import { messageOf, ToolError } from "../core/errors.ts";
import { log } from "../core/log.ts";
import type { InitContext, Loose, Module } from "./module.ts";
import { inStartOrder, withDependencies } from "./order.ts";

interface Instance {
  /** The module, with what its `init` registered. */
  module: Module;
  /** What `init` returned or put on its `ctx`, here and in each dependency. */
  apis: Record<string, unknown>;
}

/** The users' modules that are running in this process, with their dependencies. */
export class Instances {
  #started = new Map<string, Instance>();
  #starting: Promise<unknown> = Promise.resolve();
  /** Leads from `init`'s `ctx` to the running call. It is set up only once a module has registered a handler. */
  #calls?: AsyncLocalStorage<Context>;

  constructor(private modules: Module[], private base: ModuleContext) {}

  /** Starts a module after its dependencies. A failed start is tried again by the next call. */
  async start(name: string): Promise<Module> {
    if (!this.#started.has(name)) {
      await (this.#starting = this.#starting.catch(() => {}).then(async () => {
        const all = await inStartOrder(this.modules);
        for (const module of withDependencies(all.find((module) => module.name === name)!, all)) {
          if (!this.#started.has(module.name)) this.#started.set(module.name, await this.#init(module));
        }
      }));
    }
    return this.#started.get(name)!.module;
  }

  /** Runs one of a module's handlers, with its APIs on `ctx`. */
  async run<T>(name: string, call: Context, handler: (module: Module, ctx: Context) => Promise<T>): Promise<T> {
    const module = await this.start(name);
    const ctx = { ...this.#started.get(name)!.apis, ...call };
    return await (this.#calls?.run(ctx, handler, module, ctx) ?? handler(module, ctx));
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
    return { module, apis };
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
