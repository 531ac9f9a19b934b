// Which `export *` of a file could offer a name. Asking each in turn would cost a barrel's size for every import.
import type { Path } from "../facts.ts";
import type { Entity, Project } from "./entities.ts";

/** The binding under which a CommonJS module or `export =` offers one value as the whole module. */
export const WHOLE = "export=";

type Locate = (specifier: string, file: string) => Entity[];

/** Gives the stars worth asking about a name, in their order. */
export function starIndex(file: string, project: Project, locate: Locate): (name: string) => Path[] {
  const { stars } = project.outline(file), byName = new Map<string, number[]>(), always: number[] = [];
  for (const [index, star] of stars.entries()) {
    const names = namesBehind(star, file, project, locate);
    if (!names) always.push(index);
    else for (const name of names) byName.getOrInsert(name, []).push(index);
  }
  return (name) => [...byName.get(name) ?? [], ...always].sort((a, b) => a - b).map((index) => stars[index]);
}

/** All that a star passes on, or nothing where only a lookup can tell. */
function namesBehind(first: Path, file: string, project: Project, locate: Locate): Set<string> | undefined {
  const names = new Set<string>(), seen = new Set<string>(), waiting: [Path, string][] = [[first, file]];
  for (const [star, from] of waiting) {
    if (star.module === undefined || star.names.length) return;
    const [module] = locate(star.module, from);
    if (module?.kind !== "module" || seen.has(module.file)) continue;
    seen.add(module.file);
    const { bindings, stars } = project.outline(module.file);
    for (const [name] of bindings) names.add(name);
    for (const inner of stars) waiting.push([inner, module.file]);
  }
  return names.has(WHOLE) ? undefined : names;
}
