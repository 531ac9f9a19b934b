// Which file a Python module is.
import { posix } from "node:path";
import { type Entity, moduleAt, type Project, type Resolver, type Settings } from "../../link/entities.ts";
import { foldersAbove } from "../../link/tracker.ts";

function moduleIn(path: string, project: Project): Entity | undefined {
  const found = moduleAt([posix.join(path, "__init__.py"), `${path}.py`, `${path}.pyi`], project);
  return found ?? (project.hasFolder(path) ? { kind: "package", name: path } : undefined);
}

export function pythonResolver(settings: Settings): Resolver {
  const projects = settings.named("pyproject.toml").map((id) => posix.dirname(id));
  return {
    locate(specifier, file, project) {
      const dots = /^\.*/.exec(specifier)![0].length, names = specifier.slice(dots).split(".");
      if (dots) return moduleIn(posix.join(file, "../".repeat(dots), ...names).replace(/\/$/, ""), project);
      // Python's path is not known, so it is taken to hold each folder above the file that is no package, and its src.
      const within = (folder: string) => [posix.join(folder, ...names), posix.join(folder, "src", ...names)];
      const paths = foldersAbove(file).filter((folder) => !project.has(posix.join(folder, "__init__.py"))).flatMap(
        within,
      );
      if (project.has("__init__.py") && posix.basename(settings.pathOf("")) === names[0]) {
        paths.push(posix.join(".", ...names.slice(1)));
      }
      // The packages of a workspace's other projects are installed beside this one.
      const offers = (folder: string) =>
        ["", "src"].some((inner) => project.has(posix.join(folder, inner, names[0], "__init__.py")));
      if (names[0] !== "tests") paths.push(...projects.filter(offers).flatMap(within));
      const found = paths.flatMap((path) => moduleIn(path, project) ?? []);
      return found.find(({ kind }) => kind === "module") ?? found[0] ?? { kind: "external", name: specifier };
    },
    inside(holder, name, project) {
      const isPackage = holder.kind === "module" && posix.basename(holder.file) === "__init__.py";
      const folder = holder.kind === "package" ? holder.name : isPackage ? posix.dirname(holder.file) : undefined;
      const found = folder && moduleIn(posix.join(folder, name), project);
      return found ? [found] : [];
    },
  };
}
