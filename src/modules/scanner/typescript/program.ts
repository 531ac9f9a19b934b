// A compiler program over some scanned files, the standard library and the installed packages' declarations.
import ts from "typescript";
import type { Module } from "../index/import_graph.ts";
import type { Mention } from "../link/link_file.ts";
import type { Linker } from "../link/linker.ts";
import { hashOf, type Workspace } from "../workspace.ts";
import { BASE_OPTIONS } from "./configs.ts";
import { LIBS } from "./libs.ts";
import { MemberResolver } from "./members.ts";
import { parse } from "./read.ts";

/** Past this, further packages are left untyped, and calls that need them count as unresolved. */
const MAX_PACKAGE_BYTES = 4 << 20;
const OPTIONS = { ...BASE_OPTIONS, noLib: true, skipLibCheck: true };
const LIB_TEXTS = new Map(Object.entries(LIBS).map(([name, text]) => [`/(lib)/${name}.d.ts`, text]));

/** The last program's syntax trees, since the next question is usually about the same files. */
const parsed = new Map<string, { hash: string; source: ts.SourceFile }>();

export class TypedProgram {
  #program: ts.Program;
  #members: MemberResolver;
  #modules: Map<string, Module>;
  #packageBytes = 0;

  constructor(modules: Module[], private linker: Linker, private workspace: Workspace) {
    this.#modules = new Map(modules.map((module) => [workspace.pathOf(module.id), module]));
    for (const path of parsed.keys()) {
      if (!this.#modules.has(path) && !LIB_TEXTS.has(path)) parsed.delete(path);
    }
    const rootNames = [...LIB_TEXTS.keys(), ...[...this.#modules.keys()].sort()];
    this.#program = ts.createProgram({ rootNames, options: OPTIONS, host: this.#host() });
    this.#members = new MemberResolver(this.#program.getTypeChecker(), (path) => this.#modules.get(path)?.id);
  }

  /** What each of these member names refers to, wherever the file writes it. */
  mentions(file: string, names: Set<string>): Map<string, Mention[]> {
    const source = this.#program.getSourceFile(this.workspace.pathOf(file));
    return source ? this.#members.mentionsIn(source, names) : new Map();
  }

  #host(): ts.CompilerHost {
    const { workspace } = this, cache = ts.createModuleResolutionCache("/", (path) => path, OPTIONS);
    const host: ts.CompilerHost = {
      getSourceFile: (path) => this.#source(path),
      fileExists: (path) => workspace.reach(path) !== undefined,
      directoryExists: (path) => workspace.reach(path) !== undefined,
      realpath: (path) => workspace.reach(path) ?? path,
      readFile: (path) => workspace.text(path),
      getDefaultLibFileName: () => "/(lib)/es5.d.ts",
      getCurrentDirectory: () => "/",
      getCanonicalFileName: (path) => path,
      useCaseSensitiveFileNames: () => true,
      getNewLine: () => "\n",
      writeFile() {},
      resolveModuleNameLiterals: (literals, importer) =>
        literals.map(({ text }) => {
          const file = this.#modules.get(importer)?.id, [own] = file ? this.linker.locate(text, file) : [];
          if (own?.kind !== "module") return ts.resolveModuleName(text, importer, OPTIONS, host, cache);
          const extension = /(\.d)?\.\w+$/.exec(own.file)![0];
          return { resolvedModule: { resolvedFileName: workspace.pathOf(own.file), extension } };
        }),
    };
    return host;
  }

  #source(path: string): ts.SourceFile | undefined {
    const known = parsed.get(path), module = this.#modules.get(path);
    if (known && (!module || known.hash === module.hash)) return known.source;
    const text = LIB_TEXTS.get(path) ?? (module ? this.workspace.text(path) : this.#packageText(path));
    if (text === undefined) return;
    parsed.set(path, { hash: module ? hashOf(text) : "", source: parse(path, text) });
    return parsed.get(path)!.source;
  }

  #packageText(path: string): string | undefined {
    if (!/\/node_modules\/.*\.d\.[cm]?ts$/.test(path) || this.#packageBytes > MAX_PACKAGE_BYTES) return;
    const text = this.workspace.text(path);
    this.#packageBytes += text?.length ?? 0;
    return text;
  }
}
