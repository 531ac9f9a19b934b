import type { FileRow, Records } from "./records.ts";

export interface Module extends Pick<FileRow, "id" | "hash" | "size" | "ambient" | "reshaped"> {
  imports: string[];
  exposes: string[];
}

/** Which JavaScript and TypeScript files import which. A file's types rest on all that it imports, however far. */
export class ImportGraph {
  readonly modules = new Map<string, Module>();
  #importers = new Map<string, string[]>();

  constructor(records: Records) {
    const sql =
      "SELECT id, hash, size, ambient, reshaped, imports, exposes FROM code_files WHERE shape IS NOT NULL ORDER BY id";
    for (const row of records.all<FileRow>(sql)) {
      const module = { ...row, imports: JSON.parse(row.imports), exposes: JSON.parse(row.exposes) };
      this.modules.set(row.id, module);
      for (const imported of module.imports) this.#importers.getOrInsert(imported, []).push(row.id);
    }
  }

  where(test: (module: Module) => unknown): string[] {
    return this.modules.values().filter(test).map(({ id }) => id).toArray();
  }

  withImporters(files: Iterable<string>): Set<string> {
    return spread(files, (file) => this.#importers.get(file));
  }

  /** Nearest first. */
  withImports(files: Iterable<string>): Set<string> {
    return spread(files, (file) => this.modules.get(file)?.imports);
  }

  /** The files that imports join to this one, whichever way. */
  projectOf(file: string): Set<string> {
    return spread([file], (one) => [...this.modules.get(one)?.imports ?? [], ...this.#importers.get(one) ?? []]);
  }
}

function spread(start: Iterable<string>, next: (file: string) => string[] | undefined): Set<string> {
  const found = new Set(start);
  for (const file of found) next(file)?.forEach((other) => found.add(other));
  return found;
}
