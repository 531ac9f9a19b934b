import { StartupError } from "../core/errors.ts";
import { findBuiltIn } from "../modules/mod.ts";
import type { Module } from "./module.ts";

/** A built-in module as a user's module may depend on it. */
async function asDependency(name: string): Promise<Module | undefined> {
  const builtIn = await findBuiltIn(name);
  if (!builtIn) return undefined;
  const { depends, cells, api, close } = builtIn;
  // An API outlives any call, so it gets none of a call's parts.
  const init: Module["init"] = ({ progress: _, elicit: __, sample: ___, ...base }) => api?.(base);
  return { name, depends, needs: cells?.[0].needs, init, close };
}

/** The given modules and all that they depend on, each after its dependencies. */
export async function inStartOrder(modules: Module[]): Promise<Module[]> {
  const given = new Map<string, Module>();
  for (const module of modules) {
    if (given.has(module.name)) throw new StartupError(`Two modules are named "${module.name}"`);
    given.set(module.name, module);
  }
  const ordered = new Map<string, Module>();

  async function visit(module: Module, trail: string[]): Promise<void> {
    if (ordered.has(module.name)) return;
    const path = [...trail, module.name];
    if (trail.includes(module.name)) {
      throw new StartupError(`Modules depend on each other in a cycle: ${path.join(" → ")}`);
    }
    for (const name of module.depends ?? []) {
      const dependency = given.get(name) ?? await asDependency(name);
      if (!dependency) throw new StartupError(`Module "${module.name}" depends on "${name}", which does not exist`);
      await visit(dependency, path);
    }
    ordered.set(module.name, module);
  }

  for (const module of modules) await visit(module, []);
  return [...ordered.values()];
}

/** A module's dependencies, direct or not, and then itself. `all` holds every one of them. */
export function withDependencies(module: Module, all: Module[]): Module[] {
  const direct = all.filter(({ name }) => module.depends?.includes(name));
  return [...new Set([...direct.flatMap((dependency) => withDependencies(dependency, all)), module])];
}
