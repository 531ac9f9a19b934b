// One user's module as a cell's service: each function calls a handler, and turns what it returns into plain data.
import { type ArgumentParser, argumentParser } from "../core/arguments.ts";
import type { Context } from "../core/context.ts";
import { ToolError } from "../core/errors.ts";
import { exactJson } from "../core/exact.ts";
import { MAX_MESSAGE_BYTES } from "../core/json.ts";
import type { Policy } from "../core/policy.ts";
import { toMessages } from "../core/result.ts";
import { portableSchema } from "../core/schema.ts";
import type { Instances } from "./instances.ts";
import type { Completers, Loose, Module, Tool } from "./module.ts";
import { checkShape, warnOfUnknownFields } from "./shape.ts";

export type Service = ReturnType<typeof serviceOf>;
export type Declarations = ReturnType<typeof declarations>;
type Argument = { name: string; value: string };

export function serviceOf(name: string, instances: Instances) {
  const parsers = new WeakMap<Tool, ArgumentParser>();
  const parserOf = (tool: Tool) =>
    parsers.getOrInsertComputed(tool, () => argumentParser(tool.input, portableSchema(tool.name, tool.input)));
  // A handler that was told to stop may return what it has so far, which must not pass for the whole.
  const run = <T>(ctx: Context, handler: (module: Module, ctx: Context) => Promise<T>) =>
    instances.run(name, ctx, handler).finally(() => ctx.signal.throwIfAborted());

  function find<Item>(items: Item[] | undefined, field: keyof Item, wanted: string): Item {
    const item = items?.find((item) => item[field] === wanted);
    if (item) return item;
    // A plug-in's cell reads the file anew each time that it starts.
    throw new ToolError("not_found", `The module "${name}" no longer has "${wanted}"`, {
      hint: "Restart the server, since the module has changed",
    });
  }

  return {
    /** What the module offers, once its `init` has run. */
    async describe({ policy }: Pick<Context, "policy">) {
      const module = await instances.start(name);
      checkShape(module);
      warnOfUnknownFields(module);
      // So that a faulty schema stops start-up.
      module.tools?.forEach(parserOf);
      return declarations(module, policy);
    },
    callTool: (ctx: Context, toolName: string, args: unknown) =>
      run(ctx, async ({ tools }, ctx) => {
        const tool = find(tools, "name", toolName);
        return exactJson(await collect(await tool.run(await parserOf(tool)(args), ctx), ctx));
      }),
    readResource: (ctx: Context, uri: string, variables: Record<string, string>) =>
      run(ctx, async ({ resources }, ctx) => toContents(await find(resources, "uri", uri).read(variables, ctx))),
    getPrompt: (ctx: Context, prompt: string, args: Record<string, string>) =>
      run(ctx, async ({ prompts }, ctx) => toMessages(await find(prompts, "name", prompt).get(args, ctx))),
    completeResource: (ctx: Context, uri: string, argument: Argument) =>
      run(ctx, ({ resources }, ctx) => complete(find(resources, "uri", uri), argument, ctx)),
    completePrompt: (ctx: Context, prompt: string, argument: Argument) =>
      run(ctx, ({ prompts }, ctx) => complete(find(prompts, "name", prompt), argument, ctx)),
    close: () => instances.close(),
  };
}

/** What the host needs to list the module, with none of its code. */
function declarations(module: Module, policy: Policy) {
  const { tools = [], resources = [], prompts = [] } = module;
  return {
    instructions: module.instructions?.(policy) ?? "",
    tools: tools.filter((tool) => tool.when?.(policy) ?? true).map(({ name, description, effect, input }) => (
      { name, description, effect: effect ?? "destroy", input: portableSchema(name, input) }
    )),
    resources: resources.map(({ uri, name, description, mimeType }) => ({ uri, name, description, mimeType })),
    prompts: prompts.map((prompt) => ({
      name: prompt.name,
      description: prompt.description,
      arguments: prompt.arguments?.map(({ name, description, required }) => (
        { name, description, required: Boolean(required) }
      )),
    })),
  };
}

/** A generator's strings stream as progress, and its result is their joined text. */
async function collect(result: Loose, ctx: Context): Promise<unknown> {
  if (typeof result?.[Symbol.asyncIterator] !== "function") return result;
  let text = "", count = 0;
  for await (const part of result) {
    ctx.signal.throwIfAborted();
    if (typeof part !== "string") throw new TypeError(`A streaming tool must yield strings, but gave a ${typeof part}`);
    text += part;
    if (text.length > MAX_MESSAGE_BYTES) {
      throw new ToolError("too_large", `The streamed text is over ${MAX_MESSAGE_BYTES >> 20} MB`, {
        hint: "Ask for less",
      });
    }
    ctx.progress(++count, undefined, part);
  }
  return text;
}

function toContents(body: unknown): string | { blob: string } {
  if (body === undefined || body === null) throw new ToolError("not_found", "There is no such resource");
  if (typeof body === "string") return body;
  if (body instanceof Uint8Array) return { blob: body.toBase64() };
  throw new TypeError("A resource's read must return a string or a Uint8Array");
}

async function complete(
  { complete = {} }: { complete?: Completers },
  { name, value }: Argument,
  ctx: Context,
): Promise<string[]> {
  const values = Object.hasOwn(complete, name) ? await complete[name](value, ctx) : [];
  if (Array.isArray(values) && values.every((one) => typeof one === "string")) return values;
  throw new TypeError(`The completer of "${name}" must return a list of strings`);
}
