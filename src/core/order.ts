import { StartupError } from "./errors.ts";
import type { Module, Needs } from "./module.ts";

/** Finds a module by name, loading it if need be. */
export type Catalog = (name: string) => Module | undefined | Promise<Module | undefined>;

/** The given modules and all that they depend on, each after its dependencies. */
export async function inStartOrder(modules: Module[], catalog: Catalog): Promise<Module[]> {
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
      const dependency = given.get(name) ?? await catalog(name);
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

export function sumNeeds(modules: Module[]): Needs {
  const sum: Needs = {};
  for (const { needs = {} } of modules) {
    for (const key of ["read", "write", "net", "state"] as const) if (needs[key]) sum[key] = true;
    if (needs.cache && sum.cache !== "write") sum.cache = needs.cache;
    if (needs.memoryMb) sum.memoryMb = Math.max(sum.memoryMb ?? 0, needs.memoryMb);
    if (needs.env?.length) sum.env = [...new Set([...sum.env ?? [], ...needs.env])];
  }
  return sum;
}
