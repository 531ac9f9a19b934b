import { ToolError } from "../core/errors.ts";
import type { Host } from "../core/host.ts";
import { quote } from "../core/json.ts";
import type { Prompt } from "../core/module.ts";
import { didYouMean } from "../core/near.ts";
import { sizeChecked } from "../core/reply_size.ts";
import { type Connection, withCaller } from "./caller.ts";

export function servePrompts(host: Host, connection: Connection): void {
  const { server } = connection;
  server.setRequestHandler("prompts/list", () => ({
    prompts: [...host.registry.prompts.values()].map(({ prompt }) => ({
      name: prompt.name,
      description: prompt.description,
      arguments: prompt.arguments,
    })),
  }));
  server.setRequestHandler("prompts/get", ({ params }, ctx) =>
    withCaller(connection, ctx, async (caller) => {
      const prompt = findPrompt(host, params.name);
      const args = params.arguments ?? {};
      checkArguments(prompt, args);
      const messages = sizeChecked(await host.run(caller, (call) => prompt.get(args, call)));
      return { description: prompt.description, messages };
    }));
}

export function findPrompt({ registry }: Host, name: string): Prompt {
  const entry = registry.prompts.get(name);
  if (entry) return entry.prompt;
  const hint = didYouMean(name, registry.prompts.keys(), "List the prompts to see their names");
  throw new ToolError("not_found", `Unknown prompt ${quote(name)}`, { hint });
}

function checkArguments({ arguments: declared = [] }: Prompt, args: Record<string, string>): void {
  const names = declared.map(({ name }) => name);
  const hint = names.length ? `The arguments are: ${names.join(", ")}` : "The prompt takes no arguments";
  const unknown = Object.keys(args).find((name) => !names.includes(name));
  if (unknown !== undefined) throw new ToolError("invalid_input", `Unknown argument ${quote(unknown)}`, { hint });
  const missing = declared.find(({ name, required }) => required && !Object.hasOwn(args, name));
  if (missing) throw new ToolError("invalid_input", `The argument "${missing.name}" is required`, { hint });
}
