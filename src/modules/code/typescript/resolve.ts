// Finds the scanned file that an import names.
import { isBuiltin } from "node:module";
import { posix } from "node:path";
import ts from "typescript";
import { isRecord } from "../../../core/json.ts";
import type { Entity, Project, Resolver, Settings, Typing } from "../link/entities.ts";
import { isDeclarationFile } from "../link/typings.ts";
import { BASE_OPTIONS, Configs, type Json } from "./configs.ts";
import { globalTag } from "./read.ts";

const PACKAGE = /^((?:@[^/]+\/)?[^/]+)(.*)$/s;
const BUILT = /^(\.\/)?((dist|lib|build|out|esm|cjs|es|types|dts)\/)+/;

/** The compiler looks for `Tag.vue` under the name of its declarations, `Tag.d.vue.ts`. */
const withComponents = (path: string) => path.replace(/\.d\.(vue|svelte)\.ts$/, ".$1");

export class ModuleResolver implements Resolver {
  #configs: Configs;

  constructor(private settings: Settings) {
    this.#configs = new Configs(settings);
  }

  locate(specifier: string, file: string, project: Project): Entity | undefined {
    const importer = this.settings.pathOf(file), folder = posix.dirname(importer);
    const host: ts.ModuleResolutionHost = {
      fileExists: (path) => {
        if (path.endsWith("/package.json")) return this.#configs.above(posix.dirname(path), "package.json")[0] === path;
        const id = this.settings.idOf(withComponents(path));
        return id !== undefined && project.has(id);
      },
      directoryExists: (path) => !path.includes("/node_modules") || importer.includes("/node_modules"),
      readFile: (path) => this.settings.read(path),
    };
    const find = (name: string, options = BASE_OPTIONS) => {
      const path = ts.resolveModuleName(name, importer, options, host).resolvedModule?.resolvedFileName;
      const id = path && this.settings.idOf(withComponents(path));
      // A package.json exists for the compiler, but is no module of ours.
      return id && project.has(id) ? id : undefined;
    };
    const isRelative = ts.isExternalModuleNameRelative(specifier);

    const candidates = function* (this: ModuleResolver) {
      if (!isRelative) yield* this.#mapped(specifier, folder).map((path) => find(path));
      for (const options of this.#configs.options(folder)) yield find(specifier, options);
      if (isRelative) return;
      yield* this.#inWorkspace(specifier).values().map((path) => find(path));
      yield* this.#byConvention(specifier, folder).values().map((path) => find(path));
    };
    const found = candidates.call(this).find(Boolean);
    if (found) return { kind: "module", file: this.#moduleFor(found, project) };
    if (isRelative || !/^(@\w|\w)/.test(specifier)) return;
    return { kind: "external", name: specifier, undeclared: !this.#isDeclared(specifier, folder) };
  }

  typings(file: string, project: Project): Typing[] {
    if (!isDeclarationFile(file)) return [];
    const codeAt = (stem: string) =>
      ["", ".js", ".jsx", ".cjs", ".mjs", "/index.js"].map((end) => stem + end)
        .filter((id) => /\.[cm]?jsx?$/.test(id) && project.has(id));
    const beside = codeAt(file.replace(/\.d\.ts$/, "").replace(/\.d\.([cm])ts$/, ".$1js"));
    const [path] = this.#configs.above(posix.dirname(this.settings.pathOf(file)), "package.json");
    const entries = (path ? entryPoints(this.#configs.json(path)) : []).flatMap((entries) => {
      const ids = entries.flatMap((entry) => this.settings.idOf(posix.join(path, "..", entry)) ?? []);
      return ids.filter((id) => isDeclarationFile(id) && project.has(id))
        .flatMap((types) => ids.flatMap(codeAt).map((code) => ({ types, code })));
    });
    return [...beside.map((code) => ({ types: file, code })), ...entries];
  }

  /** A declaration file that only has `declare module "name"` offers nothing itself, so its JavaScript stands in. */
  #moduleFor(file: string, project: Project): string {
    if (!isDeclarationFile(file)) return file;
    const { definitions, bindings, stars } = project.outline(file);
    const passesOn = stars.length || bindings.some(([, { module }]) => module);
    if (passesOn || definitions.some(({ local, parent }) => !local && !parent)) return file;
    return this.typings(file, project).find(({ types }) => types === file)?.code ?? file;
  }

  /** Frameworks set these aliases in code, or in a generated tsconfig that a fresh clone lacks. */
  #byConvention(specifier: string, folder: string): string[] {
    const [, alias, rest = ""] = /^(\$lib|@|~)(\/.*)?$/s.exec(specifier) ?? [];
    const [manifest] = alias ? this.#configs.above(folder, "package.json") : [];
    const bases = !manifest ? [] : alias === "$lib" ? ["src/lib"] : ["src", "app", "."];
    return bases.map((base) => posix.join(manifest, "..", base + rest));
  }

  /** A name that no manifest lists may be a bundler's alias for a folder of the project. */
  #isDeclared(specifier: string, folder: string): boolean {
    const [, name] = PACKAGE.exec(specifier) ?? [], manifests = this.#configs.above(folder, "package.json");
    return !manifests.length || specifier.includes(":") || isBuiltin(specifier) ||
      manifests.some((path) =>
        Object.entries(this.#configs.json(path))
          .some(([field, listed]) => /dependencies$/i.test(field) && isRecord(listed) && name in listed)
      );
  }

  around(_file: string, name: string, project: Project): Entity[] {
    return project.tagged(globalTag(name));
  }

  #mapped(specifier: string, folder: string): string[] {
    return this.#configs.importMaps(folder).flatMap(({ base, imports }) => {
      const [key] = Object.keys(imports).filter((key) =>
        key.endsWith("/") ? specifier.startsWith(key) : key === specifier
      )
        .sort((a, b) => b.length - a.length);
      const target = imports[key];
      return typeof target === "string" && target.startsWith(".")
        ? posix.join(base, target + specifier.slice(key.length))
        : [];
    });
  }

  /** A manifest usually names built files. Their sources are tried first, since those are what an edit must change. */
  #inWorkspace(specifier: string): string[] {
    const [, name, subpath] = PACKAGE.exec(specifier) ?? [];
    const { folder, manifest } = this.#configs.workspace(name) ?? {};
    if (!folder || !manifest) return [];
    const fields = subpath ? [] : [manifest.source, manifest.types, manifest.module, manifest.main];
    const entries = [...exported(manifest, `.${subpath}`), ...fields.flatMap(leaves)];
    const sources = entries.map((entry) => entry.replace(BUILT, "src/").replace(/(\.d)?\.[cm]?[jt]s$/, ""));
    return [...sources, ...entries, `src${subpath}`, `.${subpath}`].map((entry) => posix.join(folder, entry));
  }
}

function subpathsOf({ exports }: Json): Json {
  return isRecord(exports) && Object.keys(exports)[0]?.startsWith(".") ? exports : { ".": exports };
}

/** For each way to import a package, the files that it may lead to. */
function entryPoints(manifest: Json): string[][] {
  const { types, typings, source, module, main = "index.js" } = manifest;
  return [[types, typings, source, module, main], ...Object.values(subpathsOf(manifest))].map(leaves);
}

/** The files that a manifest's `exports` gives for a subpath, under any condition. */
function exported(manifest: Json, subpath: string): string[] {
  const bySubpath = subpathsOf(manifest);
  if (subpath in bySubpath) return leaves(bySubpath[subpath]);
  return Object.entries(bySubpath).flatMap(([pattern, target]) => {
    const [before, after] = pattern.split("*");
    if (after === undefined || !subpath.startsWith(before) || !subpath.endsWith(after)) return [];
    return leaves(target).map((file) =>
      file.split("*").join(subpath.slice(before.length, subpath.length - after.length))
    );
  });
}

function leaves(target: unknown): string[] {
  return typeof target === "string" ? [target] : Object.values(target ?? {}).flatMap(leaves);
}
