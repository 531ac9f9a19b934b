// A compiler program over some scanned files, the standard library and the installed packages' declarations.
import ts from "typescript";
import { heapMb, trimHeap } from "../heap.ts";
import type { Module } from "../index/import_graph.ts";
import type { Mention } from "../facts.ts";
import { isComponent } from "../languages/components/script.ts";
import type { Linker } from "../link/linker.ts";
import type { Kinship } from "../lookalikes.ts";
import { hashOf, type Workspace } from "../workspace.ts";
import { BASE_OPTIONS } from "./configs.ts";
import { LIBS } from "./libs.ts";
import { MemberResolver } from "./members.ts";
import { parse } from "./read.ts";

/** Past this, further packages are left untyped, and calls that need them count as unresolved. */
const MAX_PACKAGE_BYTES = 4 << 20;
const MAX_GROWN_BYTES = 3 << 20;
/** Twice what the largest program's syntax trees take. A new checker must work out the common types again. */
const MAX_HEAP_MB = 600;
const MIN_CHECKER_MB = 100;
/** Up to this, much of the heap is the compiler, its standard library and the tokenizer, so little is to be freed. */
const SMALL_HEAP_MB = 300;
const OPTIONS = { ...BASE_OPTIONS, noLib: true, allowNonTsExtensions: true, skipLibCheck: true };
const LIB_TEXTS = new Map(Object.entries(LIBS).map(([name, text]) => [`/(lib)/${name}.d.ts`, text]));

/** The last program's syntax trees, since the next question is usually about the same files. */
const parsed = new Map<string, { hash: string; source: ts.SourceFile }>();

/** The scanned code as it is now. `settings` changes with any manifest, and when packages are installed. */
export interface Project {
  modules: Map<string, Module>;
  settings: string;
  linker: Linker;
  workspace: Workspace;
}

const versionOf = (module?: Module) => `${module?.hash} ${module?.imports}`;

let last: { program: TypedProgram; project: Project; files: Set<string>; heap: number } | undefined;

function isUnchanged(files: Set<string>, before: Project, now: Project): boolean {
  return before === now || before.settings === now.settings &&
      files.values().every((file) => versionOf(before.modules.get(file)) === versionOf(now.modules.get(file)));
}

/** The last program if it still serves. Otherwise a new one, made only once the old one's memory is free. */
export function programFor(asked: Set<string>, project: Project): TypedProgram {
  const sizeOf = (files: Set<string>) => files.values().reduce((sum, file) => sum + project.modules.get(file)!.size, 0);
  const isCurrent = last && isUnchanged(last.files, last.project, project);
  // A checker keeps every type that it has worked out, so one that has grown large is replaced.
  if (isCurrent && heapMb() < Math.max(MAX_HEAP_MB, last!.heap + MIN_CHECKER_MB) && asked.isSubsetOf(last!.files)) {
    last!.project = project;
    return last!.program;
  }
  // A search that goes level by level comes back to the same files, so a small program grows and is not parsed again.
  const files = isCurrent && sizeOf(asked.union(last!.files)) < MAX_GROWN_BYTES ? asked.union(last!.files) : asked;
  const modules = [...files].map((file) => project.modules.get(file)!);
  const paths = new Set(modules.map(({ id }) => project.workspace.pathOf(id)));
  last = undefined;
  for (const path of parsed.keys()) if (!paths.has(path) && !LIB_TEXTS.has(path)) parsed.delete(path);
  trimHeap(SMALL_HEAP_MB);
  const program = new TypedProgram(modules, project.linker, project.workspace);
  last = { program, project, files, heap: heapMb() };
  return program;
}

/** Frees a large program. A small one stays for the next edit. */
export function releaseProgram(): void {
  if (heapMb() <= SMALL_HEAP_MB) return;
  last = undefined;
  parsed.clear();
  trimHeap(0);
}

export class TypedProgram {
  #program: ts.Program;
  #members: MemberResolver;
  #modules: Map<string, Module>;
  #packageBytes = 0;

  constructor(modules: Module[], private linker: Linker, private workspace: Workspace) {
    this.#modules = new Map(modules.map((module) => [workspace.pathOf(module.id), module]));

    const rootNames = [...LIB_TEXTS.keys(), ...[...this.#modules.keys()].sort()];
    this.#program = ts.createProgram({ rootNames, options: OPTIONS, host: this.#host() });
    this.#members = new MemberResolver(this.#program.getTypeChecker(), (path) => this.#modules.get(path)?.id);
  }

  /** What each of these member names refers to, wherever the file writes it. */
  mentions(file: string, names: Set<string>, asKeys: boolean): Map<string, Mention[]> {
    const source = this.#program.getSourceFile(this.workspace.pathOf(file));
    return source ? this.#members.mentionsIn(source, names, asKeys) : new Map();
  }

  /** The members of this name that stand for others where the file passes a value on. */
  flows(file: string, name: string, near: RegExp): Kinship[] {
    const source = this.#program.getSourceFile(this.workspace.pathOf(file));
    return source ? this.#members.flowsIn(source, name, near) : [];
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
          const extension = isComponent(own.file) ? ".ts" : /(\.d)?\.\w+$/.exec(own.file)![0];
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
