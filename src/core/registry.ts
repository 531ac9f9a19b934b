import { type ArgumentParser, argumentParser } from "./arguments.ts";
import { StartupError } from "./errors.ts";
import type { Runner } from "./instances.ts";
import type { Module, Needs, Prompt, Resource, Tool } from "./module.ts";
import type { Policy } from "./policy.ts";
import { type JsonSchema, portableSchema } from "./schema.ts";

/** A loaded module, and where it runs. */
export interface Placed {
  module: Module;
  /** Its dependencies and itself, by name. */
  uses: string[];
  /** What it needs, itself or through them. */
  needs: Needs;
  runner: Runner;
  /** False for a module that is loaded only as a dependency. */
  listed: boolean;
  /** A plug-in's validators are code, so they run in its cell. */
  validatesInCell?: boolean;
}

export interface ToolListing {
  name: string;
  description: string;
  inputSchema: JsonSchema;
  annotations: { readOnlyHint: boolean; destructiveHint?: boolean; openWorldHint: boolean };
}

export interface ToolEntry {
  owner: Placed;
  tool: Tool;
  listing: ToolListing;
  parse: ArgumentParser;
}

/** Everything that the listed modules offer, by name. */
export class Registry {
  readonly tools = new Map<string, ToolEntry>();
  readonly resources = new Map<string, { owner: Placed; resource: Resource }>();
  readonly prompts = new Map<string, { owner: Placed; prompt: Prompt }>();
  readonly instructions: string;

  constructor(readonly modules: Placed[], policy: Policy) {
    const listed = modules.filter(({ listed }) => listed);
    for (const owner of listed) {
      const { tools = [], resources = [], prompts = [] } = owner.module;
      for (const tool of tools) if (tool.when?.(policy) ?? true) add(this.tools, "tool", tool.name, entry(owner, tool));
      for (const resource of resources) add(this.resources, "resource", resource.uri, { owner, resource });
      for (const prompt of prompts) add(this.prompts, "prompt", prompt.name, { owner, prompt });
    }
    this.instructions = listed.flatMap(({ module }) => module.instructions?.(policy) || []).join("\n");
  }

  listTools(): ToolListing[] {
    return [...this.tools.values()].map(({ listing }) => listing);
  }
}

function add<T extends { owner: Placed }>(known: Map<string, T>, kind: string, name: string, item: T): void {
  const first = known.get(name)?.owner.module.name;
  if (first) {
    throw new StartupError(`The ${kind} "${name}" is declared twice: in "${first}" and "${item.owner.module.name}"`);
  }
  known.set(name, item);
}

function entry(owner: Placed, tool: Tool): ToolEntry {
  const { name, description, effect = "destroy" } = tool;
  const refuse = (reason: string) => {
    throw new StartupError(`Cannot register tool "${name}" of module "${owner.module.name}": ${reason}`);
  };
  // The strictest rule among clients.
  if (typeof name !== "string" || !/^[\w-]{1,60}$/.test(name)) refuse("a name is 1 to 60 letters, digits, _ or -");
  if (typeof description !== "string" || !description) refuse("it has no description");
  if (!["read", "write", "destroy"].includes(effect)) refuse('its effect must be "read", "write" or "destroy"');
  if (!tool.run && !tool.host) refuse("it has no run function");
  const inputSchema = portableSchema(name, tool.input);
  const annotations = {
    readOnlyHint: effect === "read",
    ...effect !== "read" && { destructiveHint: effect === "destroy" },
    openWorldHint: Boolean(owner.needs.net),
  };
  const parse = owner.validatesInCell ? (args: unknown) => args : argumentParser(tool.input, inputSchema);
  return { owner, tool, parse, listing: { name, description, inputSchema, annotations } };
}
