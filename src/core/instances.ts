import { callContext, type Line } from "./call.ts";
import type { Context, InitContext, ModuleContext } from "./context.ts";
import { messageOf, ToolError } from "./errors.ts";
import type { Events } from "./events.ts";
import { log } from "./log.ts";
import type { Loose, Module, Resource } from "./module.ts";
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
  /** What `init` returned, here and in each dependency. */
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
  };
}

/** The modules that are running in this process. */
export class Instances implements Runner {
  #started = new Map<string, Instance>();
  #starting: Promise<unknown> = Promise.resolve();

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
    const { module, ctx } = this.#started.get(target.module)!;
    return await handle(module, target, input, callContext(ctx, line));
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
    const module = { ...declared, tools: [...declared.tools ?? []], resources: [...declared.resources ?? []] };
    const apis = Object.assign({}, ...(module.depends ?? []).map((name) => this.#started.get(name)!.apis));
    const registerResource: InitContext["registerResource"] = (uri, name, description, mimeType, read) => {
      module.resources.push({ uri, name, description, mimeType, read });
    };
    apis[module.name] = await module.init?.({
      ...apis,
      ...this.base,
      registerTool: (name, description, input, run) => void module.tools.push({ name, description, input, run }),
      registerResource,
      registerResourceTemplate: registerResource,
    } as InitContext);
    return { module, apis, ctx: { ...apis, ...this.base } };
  }
}

async function handle(module: Module, { kind, name }: Target, input: Loose, ctx: Context): Promise<unknown> {
  const resource = () => module.resources!.find(({ uri }) => uri === name)!;
  const prompt = () => module.prompts!.find((prompt) => prompt.name === name)!;
  const complete = ({ complete = {} }: Pick<Resource, "complete">) =>
    Object.hasOwn(complete, input.name) ? complete[input.name](input.value, ctx) : [];
  switch (kind) {
    case "tool":
      return collect(await module.tools!.find((tool) => tool.name === name)!.run!(input, ctx), ctx);
    case "job":
      return module.jobs![name](input, ctx);
    case "resource": {
      const body = await resource().read!(input, ctx);
      return body instanceof Uint8Array ? { blob: body.toBase64() } : { text: body };
    }
    case "prompt":
      return prompt().get(input, ctx);
    case "completeResource":
      return complete(resource());
    case "completePrompt":
      return complete(prompt());
  }
}

/** A generator's strings stream as progress, and its result is their joined text. */
async function collect(result: Loose, ctx: Context): Promise<unknown> {
  if (typeof result?.[Symbol.asyncIterator] !== "function") return result;
  const parts: string[] = [];
  for await (const part of result) {
    ctx.signal.throwIfAborted();
    ctx.progress(parts.push(String(part)), undefined, String(part));
  }
  return parts.join("");
}
