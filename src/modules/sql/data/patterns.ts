// The files that a path with `*` stands for.
import { basename, join } from "node:path";
import type { Paths } from "../../../core/policy.ts";
import { unreadable } from "../../../formats/tables/table.ts";
import { statOrExplain } from "../engines/sqlite/connection.ts";
import { attempt } from "./labels.ts";

const MAX_VISITED = 100_000;
const SEPARATOR = Deno.build.os === "windows" ? /[\\/]/ : "/";

export function isPattern(realPath: string): boolean {
  return realPath.includes("*") && !attempt(() => Deno.statSync(realPath));
}

/** What lies directly in a folder, but for hidden and secret files, links, and the marks of workbooks that are open. */
export function visibleIn(folder: string, paths: Paths): (Deno.DirEntry & { path: string })[] {
  return [...Deno.readDirSync(folder)].map((entry) => ({ ...entry, path: join(folder, entry.name) }))
    .filter(({ name, path, isSymlink }) => !isSymlink && !/^(\.|~\$)/.test(name) && paths.mayRead(path))
    .sort((a, b) => a.name < b.name ? -1 : 1);
}

/** `*` is any part of one name, and `**` any run of folders. `folder` is the name of the last that the pattern spells out. */
export function expand(pattern: string, paths: Paths): { folder: string; files: string[] } {
  const parts = pattern.split(SEPARATOR), first = parts.findIndex((part) => part.includes("*"));
  const typed = first ? `${parts.slice(0, first).join("/")}/` : ".", base = paths.read(typed);
  const files = new Set<string>();
  let visited = 0;
  const search = (folder: string, [part, ...rest]: string[]) => {
    if (part === "**") search(folder, rest.length ? rest : ["*"]);
    // Exports are often named in another case than people remember.
    const fits = new RegExp(`^${part.normalize().split(/\*+/).map(RegExp.escape).join(".*")}$`, "is");
    for (const { name, path, isFile, isDirectory } of visibleIn(folder, paths)) {
      if (++visited > MAX_VISITED) {
        const hint = "Start the pattern at a deeper folder";
        throw unreadable({ shown: pattern }, `it would search over ${MAX_VISITED} files`, { code: "too_large", hint });
      }
      if (!fits.test(name.normalize())) continue;
      if (isDirectory && part === "**") search(path, [part, ...rest]);
      else if (isDirectory && rest.length) search(path, rest);
      else if (isFile && !rest.length) files.add(path);
    }
  };
  if (statOrExplain(base, typed).isDirectory) search(base, parts.slice(first).filter(Boolean));
  return { folder: basename(base) || "files", files: [...files].sort() };
}
