import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { posix, sep } from "node:path";
import { ToolError } from "../../core/errors.ts";
import { quote } from "../../core/json.ts";
import type { Paths, Policy } from "../../core/policy.ts";

export const MAX_SOURCE_BYTES = 2 * 1024 * 1024;

/** A folder that is scanned. */
export interface Folder {
  id: string;
  /** Patterns as in .gitignore, from this folder. */
  exclude: string[];
}

/** The compiler spells every path with `/`, on Windows too. */
export const slashed = (path: string) => path.split(sep).join("/");

/** The way from a folder down to a path, if there is one. */
function below(folder: string, path: string): string | undefined {
  if (path === folder) return "";
  const start = posix.join(folder, "/");
  return path.startsWith(start) ? path.slice(folder.length).replace(/^\//, "") : undefined;
}

export function hashOf(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("base64").slice(0, 22);
}

export function childOf(folder: string, name: string): string {
  return folder && name ? `${folder}/${name}` : folder || name;
}

/** Whether an id is a folder's own or lies below it. The first root's id is empty. */
export function isWithin(folder: string, id: string): boolean {
  return !folder || id === folder || id.startsWith(`${folder}/`);
}

/** The roots: how ids and real paths correspond, and the one way to read a file in them. */
export class Workspace {
  readonly roots: { id: string; path: string }[] = [];
  /** The granted places that lie in a root, with their real paths. One may let a secret folder through. */
  readonly granted: { id: string; path: string }[];

  constructor({ roots, writable }: Policy, readonly paths: Paths) {
    const all = [...new Set(roots.map(({ real }) => slashed(real)))];
    for (const [index, path] of all.entries()) {
      if (index && all.some((other) => other !== path && below(other, path) !== undefined)) continue;
      const name = posix.basename(path);
      let id = index ? name : "";
      const isTaken = () => this.roots.some((root) => root.id === id) || existsSync(posix.join(all[0], id));
      for (let count = 2; index && isTaken(); count++) id = `${name}~${count}`;
      this.roots.push({ id, path });
    }
    this.granted = [...roots, ...writable].flatMap(({ real }) => {
      const id = this.idOf(slashed(real));
      return id === undefined ? [] : { id, path: real };
    });
  }

  rootOf(id: string): { id: string; path: string } {
    return this.roots.findLast((root) => isWithin(root.id, id))!;
  }

  pathOf(id: string): string {
    const root = this.rootOf(id);
    return posix.join(root.path, id.slice(root.id.length));
  }

  idOf(path: string): string | undefined {
    for (const root of this.roots) {
      const way = below(root.path, path);
      if (way !== undefined) return childOf(root.id, way);
    }
  }

  /** The file or folder that an argument names. */
  find(path: string, verb: string): { id: string; isFolder: boolean } {
    const real = this.paths.read(path), id = this.idOf(slashed(real));
    if (id === undefined) {
      throw new ToolError("permission_denied", `Cannot ${verb} ${quote(path)}: it is outside every root`, {
        hint: "Have the operator add it with --root DIR",
      });
    }
    if (existsSync(real)) return { id, isFolder: Deno.statSync(real).isDirectory };
    // Replies name another root's files by their ids.
    const root = this.rootOf(id);
    if (root.id && this.pathOf(id) !== slashed(real)) return this.find(this.pathOf(id), verb);
    throw new ToolError("not_found", `Cannot ${verb} ${quote(path)}: there is no such file or folder`, {
      hint: "Pass a path from the root",
    });
  }

  folderId(dir = "."): string {
    const { id, isFolder } = this.find(dir, "scan");
    if (isFolder) return id;
    throw new ToolError("invalid_input", `Cannot scan ${quote(dir)}: it is a file`, {
      hint: "Pass a folder, or leave dir out for the whole root",
    });
  }

  /** The real path of something that exists and may be read. */
  reach(path: string): string | undefined {
    try {
      const real = this.paths.read(path);
      return existsSync(real) ? slashed(real) : undefined;
    } catch {
      return undefined;
    }
  }

  /** A file's text, or nothing if it is missing, too large or out of bounds. */
  text(path: string, maxBytes = MAX_SOURCE_BYTES): string | undefined {
    try {
      const real = this.paths.read(path), { isFile, size } = Deno.statSync(real);
      return isFile && size <= maxBytes ? new TextDecoder().decode(Deno.readFileSync(real)) : undefined;
    } catch {
      return undefined;
    }
  }
}
