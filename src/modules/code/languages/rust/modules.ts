// Which file a Rust module is.
import { posix } from "node:path";
import {
  type Entity,
  moduleAt,
  type Project,
  type Resolver,
  type Settings,
  type SymbolEntity,
} from "../../link/entities.ts";
import { foldersAbove } from "../../link/tracker.ts";

const CRATE_ROOT = /(^|\/)((lib|main|build)|(bin|tests|examples|benches)\/[^/]+)\.rs$/;
/** The first `name` after `[package]` and before the next table. */
const PACKAGE_NAME = /^\[package\](?:(?!^\[).)*?^\s*name\s*=\s*["']([^"']+)/ms;

const listed = (entity?: Entity): Entity[] => entity ? [entity] : [];

/** The folder of a module's children. */
export function folderOf(file: string): string {
  return CRATE_ROOT.test(file) || posix.basename(file) === "mod.rs"
    ? posix.dirname(file)
    : file.slice(0, -".rs".length);
}

function parentOf(file: string, project: Project): Entity[] {
  const folder = posix.dirname(posix.basename(file) === "mod.rs" ? posix.dirname(file) : file);
  return listed(
    moduleAt([`${folder}.rs`, ...["mod.rs", "lib.rs", "main.rs"].map((name) => posix.join(folder, name))], project),
  );
}

/** A package may have both a library and a program, and which one holds the file is not recorded. */
function crateOf(file: string, project: Project): Entity[] {
  if (CRATE_ROOT.test(file)) return [{ kind: "module", file }];
  const rootsIn = (folder: string) =>
    ["lib.rs", "main.rs"].flatMap((name) => listed(moduleAt([posix.join(folder, name)], project)));
  return foldersAbove(file).values().map(rootsIn).find((roots) => roots.length) ?? [];
}

export const macroTag = (name: string): string => `rust macro ${name}`;
/** `#[macro_export]` puts a macro in its crate's root, wherever it is written. */
export const exportedMacroTag = (name: string): string => `rust exported macro ${name}`;

const rootOf = (file: string, project: Project) => (crateOf(file, project)[0] as { file: string } | undefined)?.file;

/** Macros need no import: `#[macro_use]` and the order of `mod` lines spread them. So the nearest are meant. */
function macrosFor(file: string, name: string, project: Project): Entity[] {
  const all = project.tagged(macroTag(name)), root = all.length && rootOf(file, project);
  const isInCrate = (one: SymbolEntity) => {
    const other = rootOf(one.file, project);
    // Helpers that tests share lie under no root.
    return other === undefined ? one.file.startsWith(`${posix.dirname(file)}/`) : other === root;
  };
  const choices = [
    all.filter((one) => one.file === file),
    all.filter(isInCrate),
    project.tagged(exportedMacroTag(name)),
  ];
  return choices.find(({ length }) => length) ?? [{ kind: "external", name }];
}

export function rustResolver(settings: Settings): Resolver {
  const libraries = new Map(
    settings.named("Cargo.toml").map((id) => {
      const name = PACKAGE_NAME.exec(settings.read(settings.pathOf(id)) ?? "")?.[1];
      return [name?.replaceAll("-", "_"), posix.join(id, "../src/lib.rs")];
    }),
  );
  const library = (name: string, project: Project) =>
    libraries.has(name) ? moduleAt([libraries.get(name)!], project) : undefined;
  // In the 2015 edition, which is the default, the path of a `use` starts at the crate's root.
  const isOld = new Map(
    settings.named("Cargo.toml").map((
      id,
    ) => [posix.dirname(id), !/^\s*edition\b(?!.*2015)/m.test(settings.read(settings.pathOf(id)) ?? "")]),
  );
  return {
    // `mod name;` has the specifier `name`, or `./path` after `#[path]`, and `extern crate name;` has `::name`.
    locate(name, file, project) {
      if (name.startsWith("./")) return moduleAt([posix.join(file, "..", name)], project);
      if (name === "::self") return crateOf(file, project)[0];
      if (name.startsWith("::")) return library(name.slice(2), project) ?? { kind: "external", name: name.slice(2) };
      const paths = [folderOf(file), file.slice(0, -".rs".length)].map((folder) => posix.join(folder, name));
      return moduleAt(paths.flatMap((path) => [`${path}.rs`, `${path}/mod.rs`]), project);
    },
    inside(holder, name, project) {
      if (name !== "super") {
        if (holder.kind !== "module" || !CRATE_ROOT.test(holder.file)) return [];
        return project.tagged(exportedMacroTag(name)).filter(({ file }) => rootOf(file, project) === holder.file);
      }
      if (holder.kind !== "symbol") return holder.kind === "module" ? parentOf(holder.file, project) : [];
      const { file, definition: { parent } } = holder;
      const definition = project.outline(file).definitions.find(({ key }) => key === parent);
      return [definition ? { kind: "symbol", file, definition } : { kind: "module", file }];
    },
    around(file, name, project) {
      if (name.endsWith("!")) return macrosFor(file, name.slice(0, -1), project);
      if (name === "crate") return crateOf(file, project);
      if (name === "super") return parentOf(file, project);
      if (name === "self") return [{ kind: "module", file }];
      return listed(library(name, project));
    },
    root: (file, project) =>
      isOld.get(foldersAbove(file).find((folder) => isOld.has(folder))!) ? crateOf(file, project) : [],
  };
}
