// Source files that the index does not cover, or covers only in part. An answer names those that could change it.
import { posix } from "node:path";
import type { Records } from "./index/records.ts";
import type { Workspace } from "./workspace.ts";

/** Languages that no scan reads, and templates, which call code too. */
const OTHER_SOURCE = new Set(
  `astro clj cljs coffee cshtml dart ejs elm erb erl ex exs fs gradle groovy haml hbs hs html ipynb j2 jinja jl jsp kt kts
  lua m mdx ml mm nim pl pm pug pxd pyx r razor scala sol swift templ twig vb zig`.split(/\s+/),
);
/** The `problem` of such a file in the index. */
export const NOT_READ = "Its language is not read";
const MOST_NAMED = 5;
const MAX_SEARCHED_BYTES = 32 << 20;

export function isOtherSource(file: string): boolean {
  return OTHER_SOURCE.has(posix.extname(file).slice(1).toLowerCase());
}

export function someOf(items: string[], most = MOST_NAMED): string {
  return items.slice(0, most).join(", ") + (items.length > most ? ` and ${items.length - most} more` : "");
}

/** Says which kinds of file were not read, if any of these were. */
export function kindsNotRead(files: string[]): string[] {
  const kinds = [...Map.groupBy(files, (file) => posix.extname(file))].sort(([, a], [, b]) => b.length - a.length);
  const counts = kinds.map(([kind, { length }]) => `${length} ${kind}`).join(", ");
  return files.length ? [`Files in other languages were not read: ${counts}`] : [];
}

/** The files that were skipped, have syntax errors or are in other languages. */
export function faultyFiles(records: Records): string[] {
  return records.column("SELECT id FROM code_files WHERE problem IS NOT NULL ORDER BY id");
}

/** Names the faulty files in which one of these words is written. */
export function missedUses(
  { records, workspace }: { records: Records; workspace: Workspace },
  words: string[],
): string[] {
  const faulty = faultyFiles(records);
  if (!faulty.length || !words.length) return [];
  const written = new RegExp(`(?<![\\w$])(${words.map(RegExp.escape).join("|")})(?![\\w$])`);
  // UTF-16 has a NUL beside each letter. A file that cannot be searched may hold anything.
  const files = faulty.filter((file) => {
    const text = workspace.text(workspace.pathOf(file), MAX_SEARCHED_BYTES);
    return text === undefined || written.test(text.replaceAll("\0", ""));
  });
  return files.length
    ? [`Uses may be missing from files that were not read in full, so search them: ${someOf(files)}`]
    : [];
}
