// Calls one handler of a running module, and turns what it returns into plain data.
import type { Context } from "./context.ts";
import { ToolError } from "./errors.ts";
import type { Target } from "./instances.ts";
import { MAX_MESSAGE_BYTES } from "./json.ts";
import type { Loose, Module, Resource } from "./module.ts";
import { toMessages } from "./result.ts";

export async function handle(module: Module, { kind, name }: Target, input: Loose, ctx: Context): Promise<unknown> {
  const found = <T>(handler: T | undefined): T => {
    if (handler) return handler;
    // A plug-in's cell reads the file anew each time that it starts.
    throw new ToolError("not_found", `The module "${module.name}" no longer has "${name}"`, {
      hint: "Restart the server, since the module has changed",
    });
  };
  const resource = () => found(module.resources?.find(({ uri }) => uri === name));
  const prompt = () => found(module.prompts?.find((prompt) => prompt.name === name));
  switch (kind) {
    case "tool":
      return collect(await found(module.tools?.find((tool) => tool.name === name)).run!(input, ctx), ctx);
    case "job":
      return module.jobs![name](input, ctx);
    case "resource":
      return toContents(await resource().read!(input, ctx));
    case "prompt":
      return toMessages(await prompt().get(input, ctx));
    case "completeResource":
      return complete(resource(), input, ctx);
    case "completePrompt":
      return complete(prompt(), input, ctx);
  }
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

function toContents(body: unknown): { text: string } | { blob: string } {
  if (body === undefined || body === null) throw new ToolError("not_found", "There is no such resource");
  if (typeof body === "string") return { text: body };
  if (body instanceof Uint8Array) return { blob: body.toBase64() };
  throw new TypeError("A resource's read must return a string or a Uint8Array");
}

async function complete(
  { complete = {} }: Pick<Resource, "complete">,
  { name, value }: { name: string; value: string },
  ctx: Context,
): Promise<string[]> {
  const values = Object.hasOwn(complete, name) ? await complete[name](value, ctx) : [];
  if (Array.isArray(values) && values.every((one) => typeof one === "string")) return values;
  throw new TypeError(`The completer of "${name}" must return a list of strings`);
}
