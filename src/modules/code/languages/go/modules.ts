// Which folder a Go package is.
import { posix } from "node:path";
import type { Entity, Project, Resolver, Settings } from "../../link/entities.ts";

/** A package is a folder, and all its files share their names. */
export const packageTag = (folder: string, name: string): string => `go ${folder}/${name}`;
/** Finds a package that is not named after its folder. */
export const clauseTag = (name: string): string => `go package ${name}`;

export function goResolver(settings: Settings): Resolver {
  const modules = settings.named("go.mod").flatMap((id) => {
    const name = /^\s*module\s+"?([^\s"]+)/m.exec(settings.read(settings.pathOf(id)) ?? "")?.[1];
    return name ? { name, folder: posix.dirname(id) } : [];
  }).sort((a, b) => b.name.length - a.name.length);
  function locate(specifier: string): Entity & { name: string } {
    const own = modules.find(({ name }) => `${specifier}/`.startsWith(`${name}/`));
    if (!own) return { kind: "external", name: specifier };
    return { kind: "package", name: posix.join(own.folder, specifier.slice(own.name.length)) };
  }
  function importedAs(file: string, name: string, project: Project): Entity[] {
    const folders = project.tagged(clauseTag(name)).map(({ file }) => posix.dirname(file));
    if (!folders.length) return [];
    return project.outline(file).bindings.map(([, { module }]) => locate(module!))
      .filter(({ kind, name }) => kind === "package" && folders.includes(name));
  }
  return {
    locate,
    // A folder may also hold an outside test package, and programs that a build tag keeps apart.
    inside: (holder, name, project) =>
      holder.kind === "package"
        ? project.tagged(packageTag(holder.name, name))
          .filter(({ file }) => !/^main$|_test$/.test(project.outline(file).package ?? ""))
        : [],
    around(file, name, project) {
      const own = project.tagged(packageTag(posix.dirname(file), name))
        .filter((other) => project.outline(other.file).package === project.outline(file).package);
      return own.length ? own : importedAs(file, name, project);
    },
  };
}
