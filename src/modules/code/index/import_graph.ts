import type { FileRow, Records } from "./records.ts";

export interface Module extends Pick<FileRow, "id" | "hash" | "size" | "ambient" | "reshaped"> {
  imports: string[];
  exposes: string[];
}

export const SMALL_PROJECT_BYTES = 1 << 20;

/** Which JavaScript and TypeScript files import which. A file's types rest on all that it imports, however far. */
export class ImportGraph {
  readonly modules = new Map<string, Module>();
  #importers = new Map<string, string[]>();
  #exposers = new Map<string, string[]>();
  #reaches = new Map<string, Set<string>>();

  constructor(records: Records) {
    const sql =
      "SELECT id, hash, size, ambient, reshaped, imports, exposes FROM code_files WHERE shape IS NOT NULL ORDER BY id";
    for (const row of records.all<FileRow>(sql)) {
      const module = { ...row, imports: JSON.parse(row.imports), exposes: JSON.parse(row.exposes) };
      this.modules.set(row.id, module);
      for (const imported of module.imports) this.#importers.getOrInsert(imported, []).push(row.id);
      for (const exposed of module.exposes) this.#exposers.getOrInsert(exposed, []).push(row.id);
    }
  }

  where(test: (module: Module) => unknown): string[] {
    return this.modules.values().filter(test).map(({ id }) => id).toArray();
  }

  /** The files that pass this one's exports around as one object. */
  exposersOf(file: string): string[] {
    return this.#exposers.get(file) ?? [];
  }

  withImporters(files: Iterable<string>): Set<string> {
    return spread(files, (file) => this.#importers.get(file));
  }

  /** Nearest first, and not through files that are `known` with all their imports. */
  withImports(files: string[], known: Set<string>): Set<string> {
    const isNew = (file: string) => !known.has(file) && this.modules.has(file);
    return spread(files.filter(isNew), (file) => this.modules.get(file)!.imports.filter(isNew));
  }

  /** The files that imports join to this one, whichever way. */
  projectOf(file: string): Set<string> {
    return spread([file], (one) => [...this.modules.get(one)?.imports ?? [], ...this.#importers.get(one) ?? []]);
  }

  sizeOf(files: Iterable<string>): number {
    return Iterator.from(files).reduce((sum, file) => sum + (this.modules.get(file)?.size ?? 0), 0);
  }

  /**
   * The files worth searching for a member of this one. Only its own project can know its type, but a small one may
   * well be a script that is handed the value untyped.
   */
  reachOf(file: string): Set<string> {
    if (!this.#reaches.has(file)) {
      const reach = this.#reach(file);
      for (const one of this.projectOf(file)) this.#reaches.set(one, reach);
    }
    return this.#reaches.get(file)!;
  }

  #reach(file: string): Set<string> {
    const reach = this.projectOf(file), waiting = new Set(this.modules.keys()).difference(reach);
    if (reach.values().some((one) => this.modules.get(one)?.ambient === "global")) return reach.union(waiting);
    for (const other of waiting) {
      const project = this.projectOf(other), isSmall = this.sizeOf(project) <= SMALL_PROJECT_BYTES;
      for (const one of project) if (waiting.delete(one) && isSmall) reach.add(one);
    }
    return reach;
  }
}

function spread(start: Iterable<string>, next: (file: string) => string[] | undefined): Set<string> {
  const found = new Set(start);
  for (const file of found) next(file)?.forEach((other) => found.add(other));
  return found;
}
