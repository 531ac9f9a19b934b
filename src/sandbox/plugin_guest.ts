// A plug-in as its own cell sees it.
import { type ArgumentParser, argumentParser } from "../core/arguments.ts";
import { framesOf, messageOf, ToolError } from "../core/errors.ts";
import { exactJson } from "../core/exact.ts";
import { log } from "../core/log.ts";
import type { Module } from "../core/module.ts";
import type { Policy } from "../core/policy.ts";
import { portableSchema } from "../core/schema.ts";
import { checkShape } from "../core/shape.ts";
import type { Guest } from "./cell_worker.ts";
import { entryUrl } from "./self.ts";

/** `files` are the imported plug-in files, the cell's own last. */
export async function loadGuest(files: { default?: unknown }[]): Promise<Guest> {
  const modules = await Promise.all(files.map((file) => moduleOf(file.default))).catch(withPlace);
  const own = modules.at(-1)!;
  const parsers = new Map<string, ArgumentParser>();

  // A timer that throws belongs to a call that may have ended, and must not cost the one that runs now.
  addEventListener("error", (event) => {
    event.preventDefault();
    log("warn", { module: own.name, uncaught: event.message });
  });

  function parserFor(module: Module, name: string): ArgumentParser {
    return parsers.getOrInsertComputed(name, () => {
      const input = module.tools!.find((tool) => tool.name === name)?.input;
      return argumentParser(input, portableSchema(name, input));
    });
  }

  return {
    find: (name) => modules.find((module) => module.name === name),
    async describe(instances, policy) {
      if (!instances) return { name: own.name, depends: own.depends, needs: own.needs };
      const started = await instances.start(own.name).catch(withPlace);
      checkShape(started);
      // So that a faulty schema stops start-up.
      for (const { name } of started.tools ?? []) parserFor(started, name);
      return declarations(started, policy);
    },
    async invoke(instances, target, input, line) {
      if (target.kind !== "tool") return instances.invoke(target, input, line);
      const args = await parserFor(await instances.start(target.module), target.name)(input);
      return exactJson(await instances.invoke(target, args, line));
    },
  };
}

async function moduleOf(exported: unknown): Promise<Module> {
  if (exported === undefined) throw new Error("It has no default export");
  const module = typeof exported === "function" ? await exported() : exported;
  checkShape(module);
  return module;
}

/** What the host needs to list the module, with none of its code. */
function declarations(module: Module, policy: Policy): unknown {
  const { name, depends, needs, tools = [], resources = [], prompts = [] } = module;
  return {
    name,
    depends,
    needs,
    instructions: module.instructions?.(policy),
    tools: tools.filter((tool) => tool.when?.(policy) ?? true).map(({ name, description, effect, input, run }) => (
      { name, description, effect, input: portableSchema(name, input), run: Boolean(run) }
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

/** Adds the file and line of the innermost frame that is not Holdall's own. */
function withPlace(error: unknown): never {
  const ours = new URL(".", entryUrl("worker")).href;
  const places = framesOf(error).flatMap((frame) => /file:.*:\d+(?=:\d+\)?$)/.exec(frame)?.[0] ?? []);
  const place = places.find((one) => !one.startsWith(ours));
  throw new ToolError("internal_error", messageOf(error) + (place ? ` (${place})` : ""));
}
