// A plug-in as its own cell sees it.
import { type ArgumentParser, argumentParser } from "../core/arguments.ts";
import { isRecord } from "../core/json.ts";
import type { Module, Tool } from "../core/module.ts";
import { portableSchema } from "../core/schema.ts";
import type { Guest } from "./cell_worker.ts";

/** `files` are the imported plug-in files, the cell's own last. */
export async function loadGuest(files: { default?: unknown }[]): Promise<Guest> {
  const modules = await Promise.all(files.map((file) => moduleOf(file.default)));
  const own = modules.at(-1)!;
  const parsers = new Map<string, ArgumentParser>();
  return {
    find: (name) => modules.find((module) => module.name === name),
    async describe(instances) {
      const { name, depends, needs, tools = [], resources, prompts } = await instances?.start(own.name) ?? own;
      // Functions fall away as this becomes JSON.
      return { name, depends, needs, resources, prompts, tools: tools.map(describeTool) };
    },
    parse(module, name, args) {
      if (!parsers.has(name)) {
        const { input } = module.tools!.find((tool) => tool.name === name)!;
        parsers.set(name, argumentParser(input, portableSchema(name, input)));
      }
      return parsers.get(name)!(args);
    },
  };
}

async function moduleOf(exported: unknown): Promise<Module> {
  const module = typeof exported === "function" ? await exported() : exported;
  if (isRecord(module) && typeof module.name === "string") return module as unknown as Module;
  throw new Error("its default export must be a module with a name, or a function that returns one");
}

function describeTool({ name, description, effect, input, run }: Tool): unknown {
  return { name, description, effect, input: portableSchema(name, input), run: typeof run === "function" };
}
