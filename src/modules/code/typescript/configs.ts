// tsconfig.json, package.json and Deno's import maps, as far as they decide where an import leads.
import { posix } from "node:path";
import ts from "typescript";
import { isRecord } from "../../../core/json.ts";
import type { Settings } from "../link/entities.ts";

export type Json = Record<string, unknown>;

export const BASE_OPTIONS: ts.CompilerOptions = {
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  jsx: ts.JsxEmit.Preserve,
  allowJs: true,
  allowImportingTsExtensions: true,
  strict: true,
  noEmit: true,
  types: [],
};

function ancestors(folder: string): string[] {
  const above = posix.dirname(folder);
  return above === folder || above === "." ? [folder] : [folder, ...ancestors(above)];
}

export class Configs {
  #manifests: Set<string>;
  #json = new Map<string, Json>();
  #options = new Map<string, ts.CompilerOptions[]>();
  #packages?: Map<string, { folder: string; manifest: Json }>;

  constructor(private settings: Settings) {
    const names = ["tsconfig.json", "jsconfig.json", "package.json", "deno.json", "deno.jsonc"];
    this.#manifests = new Set(names.flatMap((name) => settings.named(name)).map((id) => settings.pathOf(id)));
  }

  /** The manifests of these names in a folder and above it, nearest first. */
  above(folder: string, ...names: string[]): string[] {
    return ancestors(folder).flatMap((one) => names.map((name) => posix.join(one, name)))
      .filter((path) => this.#manifests.has(path));
  }

  json(path: string): Json {
    return this.#json.getOrInsertComputed(path, () => {
      const { config } = ts.parseConfigFileTextToJson(path, this.settings.read(path) ?? "");
      return isRecord(config) ? config : {};
    });
  }

  /** The options of the nearest tsconfig, then of those that it refers to, which is where Vite's templates put paths. */
  options(folder: string): ts.CompilerOptions[] {
    const [path] = this.above(folder, "tsconfig.json", "jsconfig.json");
    if (!path) return [BASE_OPTIONS];
    return this.#options.getOrInsertComputed(path, () => {
      const own = this.#parse(path);
      const referred = own.projectReferences?.map((project) => this.#parse(ts.resolveProjectReferencePath(project)));
      return [own, ...referred?.filter(({ options }) => options.paths || options.baseUrl) ?? []]
        .map(({ options: { paths, pathsBasePath, baseUrl, rootDirs, moduleSuffixes, customConditions } }) => ({
          ...BASE_OPTIONS,
          ...{ paths, pathsBasePath, baseUrl, rootDirs, moduleSuffixes, customConditions },
        }));
    });
  }

  /** Each import map that applies in a folder, with the folder that its targets start from. */
  importMaps(folder: string): { base: string; imports: Json }[] {
    return this.above(folder, "deno.json", "deno.jsonc").flatMap((path) => {
      const { importMap } = this.json(path);
      const file = typeof importMap === "string" ? posix.join(posix.dirname(path), importMap) : path;
      const { imports } = this.json(file);
      return isRecord(imports) ? [{ base: posix.dirname(file), imports }] : [];
    });
  }

  /** The package of this name among the scanned files. */
  workspace(name: string): { folder: string; manifest: Json } | undefined {
    this.#packages ??= new Map(
      [...this.#manifests].filter((path) => !path.endsWith("sconfig.json"))
        // The shallowest wins, since deeper namesakes tend to be fixtures.
        .sort((a, b) => b.length - a.length)
        .map((path) => [this.json(path).name as string, { folder: posix.dirname(path), manifest: this.json(path) }]),
    );
    return this.#packages.get(name);
  }

  #parse(path: string): ts.ParsedCommandLine {
    const readFile = (file: string) => this.settings.read(file);
    const fileExists = (file: string) => readFile(file) !== undefined;
    const host = { useCaseSensitiveFileNames: true, readDirectory: () => [], readFile, fileExists };
    return ts.parseJsonConfigFileContent(this.json(path), host, posix.dirname(path), undefined, path);
  }
}
