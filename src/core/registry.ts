import { type ArgumentParser, argumentParser } from "./arguments.ts";
import { StartupError } from "./errors.ts";
import type { Module, Prompt, Resource, Tool } from "./module.ts";
import type { Policy } from "./policy.ts";
import { type JsonSchema, portableSchema } from "./schema.ts";

export interface ToolListing {
  name: string;
  description: string;
  inputSchema: JsonSchema;
  annotations: { readOnlyHint: boolean; destructiveHint?: boolean; openWorldHint: boolean };
}

interface Prepared {
  listing: ToolListing;
  parse: ArgumentParser;
}

/** A tool is checked and its schema converted on first use, since doing all of them would delay the first answer. */
export class ToolEntry {
  #prepared?: Prepared;

  constructor(readonly owner: Module, readonly tool: Tool) {}

  get listing(): ToolListing {
    return (this.#prepared ??= prepare(this.owner, this.tool)).listing;
  }

  get parse(): ArgumentParser {
    return (this.#prepared ??= prepare(this.owner, this.tool)).parse;
  }
}

/** Everything that the listed modules offer, by name. */
export class Registry {
  readonly tools = new Map<string, ToolEntry>();
  readonly resources = new Map<string, { owner: Module; resource: Resource }>();
  readonly prompts = new Map<string, { owner: Module; prompt: Prompt }>();

  constructor(readonly modules: Module[], policy: Policy) {
    for (const owner of modules) {
      const { tools = [], resources = [], prompts = [] } = owner;
      for (const tool of tools) {
        if (tool.when?.(policy) ?? true) add(this.tools, "tool", tool.name, new ToolEntry(owner, tool));
      }
      for (const resource of resources) add(this.resources, "resource", resource.uri, { owner, resource });
      for (const prompt of prompts) add(this.prompts, "prompt", prompt.name, { owner, prompt });
    }
  }

  listTools(): ToolListing[] {
    return [...this.tools.values()].map(({ listing }) => listing);
  }
}

function add<T extends { owner: Module }>(known: Map<string, T>, kind: string, name: string, item: T): void {
  const first = known.get(name)?.owner.name;
  if (first) {
    throw new StartupError(`The ${kind} "${name}" is declared twice: in "${first}" and "${item.owner.name}"`);
  }
  known.set(name, item);
}

function prepare(owner: Module, tool: Tool): Prepared {
  const { name, description, effect } = tool;
  const refuse = (reason: string) => {
    throw new StartupError(`Cannot register tool "${name}" of module "${owner.name}": ${reason}`);
  };
  // The strictest rule among clients.
  if (typeof name !== "string" || !/^[\w-]{1,60}$/.test(name)) refuse("a name is 1 to 60 letters, digits, _ or -");
  if (typeof description !== "string" || !description) refuse("it has no description");
  if (!["read", "write", "destroy"].includes(effect)) refuse('its effect must be "read", "write" or "destroy"');
  const inputSchema = portableSchema(name, tool.input);
  const annotations = {
    readOnlyHint: effect === "read",
    ...effect !== "read" && { destructiveHint: effect === "destroy" },
    openWorldHint: (owner.cells ?? []).some(({ needs }) => needs.net || needs.databases),
  };
  const parse = tool.checksInCell ? (args: unknown) => args : argumentParser(tool.input, inputSchema);
  return { parse, listing: { name, description, inputSchema, annotations } };
}
