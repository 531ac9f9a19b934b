// Source files that the index does not cover, or covers only in part. An answer names those that could change it.
import { posix } from "node:path";
import type { Path } from "./facts.ts";
import type { Records } from "./index/records.ts";
import type { Workspace } from "./workspace.ts";

/** Languages that no scan reads, and templates, which call code too. */
const OTHER_SOURCE = new Set(
  `adb ads asm astro bash cbl clj cljc cljs cob coffee cr cshtml cu cuh dart ejs el elm erb erl ex exs f f03 f90 f95 fs fsx
  gd gleam gradle groovy haml hbs hrl hs htm html hx ino ipynb j2 jinja jinja2 jl jsp kt kts liquid lisp lua m marko mdx ml
  mli mm mustache nim njk pas pl pm ps1 pug purs pxd pyx r razor res rkt sc scala scm sh slim sol sv swift tcl templ tmpl
  twig v vala vb vhd xaml zig zsh`.split(/\s+/),
);
/** The `problem` of such a file in the index. */
export const NOT_READ = "Its language is not read";
const MOST_NAMED = 5;
const MAX_SEARCHED_BYTES = 32 << 20;
const MAX_SCRIPT_BYTES = 256 << 10;

export function isOtherSource(workspace: Workspace, file: string): boolean {
  const kind = posix.extname(file).slice(1).toLowerCase();
  if (kind) return OTHER_SOURCE.has(kind);
  return /(^|\/)(bin|exe|scripts?|tools)\/[^/]+$/.test(file) &&
    Boolean(workspace.text(workspace.pathOf(file), MAX_SCRIPT_BYTES)?.startsWith("#!"));
}

export function someOf(items: string[], most = MOST_NAMED): string {
  return items.slice(0, most).join(", ") + (items.length > most ? ` and ${items.length - most} more` : "");
}

/** Says which kinds of file were not read, if any of these were. */
export function kindsNotRead(files: string[]): string[] {
  const kinds = [...Map.groupBy(files, (file) => posix.extname(file) || "with no extension")].sort(([, a], [, b]) =>
    b.length - a.length
  );
  const counts = kinds.map(([kind, { length }]) => `${length} ${kind}`).join(", ");
  return files.length ? [`Files in other languages were not read: ${counts}`] : [];
}

/** The files that were skipped, have syntax errors or are in other languages. */
export function faultyFiles(records: Records): string[] {
  return records.column("SELECT id FROM code_files WHERE problem IS NOT NULL ORDER BY id");
}

/** UTF-16 has a NUL beside each letter. */
export function searchableText(workspace: Workspace, file: string): string | undefined {
  return workspace.text(workspace.pathOf(file), MAX_SEARCHED_BYTES)?.replaceAll("\0", "");
}

export function wordPattern(words: string[]): RegExp {
  return new RegExp(`(?<![\\w$])(${words.map(RegExp.escape).join("|")})(?![\\w$])`);
}

/** Names the files in which one of these words is written and may have been missed. `homes` declare the words. */
export function missedUses(
  { records, workspace }: { records: Records; workspace: Workspace },
  words: string[],
  homes: string[] = [],
): string[] {
  if (!words.length) return [];
  const written = wordPattern(words);
  const note = (which: string, candidates: string[]) => {
    // A file that cannot be searched may hold anything.
    const files = candidates.filter((file) => {
      const text = searchableText(workspace, file);
      return text === undefined || written.test(text);
    });
    return files.length ? [`Uses may be missing from files ${which}, so search them: ${someOf(files)}`] : [];
  };
  const strays = new Set([...new Set(homes)].flatMap((home) => strayImporters(records, home)));
  return [
    ...note("that were not read in full", faultyFiles(records)),
    ...note("whose imports were not resolved", [...strays]),
  ];
}

/** Files that import what was taken for a library, by a path that fits this file. Python's and Go's can be set anywhere. */
function strayImporters(records: Records, home: string): string[] {
  const folder = posix.dirname(home), kind = posix.extname(home);
  if (kind !== ".py" && kind !== ".go") return [];
  const path = `/${home.replace(/(\/__init__)?\.py$/, "")}`;
  const packages = records.column("SELECT name FROM nodes WHERE type = 'package'")
    .filter((name) =>
      kind === ".go" ? name.endsWith(`/${folder}`) && name.includes(".") : `${path}/`.includes(`/${name}/`)
    );
  const sql = "SELECT source FROM edges WHERE target = 'package:' || ? AND relationship = 'imports'";
  const fits = ({ module = "", names }: Path) =>
    [[module], [module, ...names]].some((parts) => path.endsWith(`/${parts.join(".").replaceAll(".", "/")}`));
  return packages.flatMap((name) => records.column(sql, name)).filter((file) =>
    file !== home && file.endsWith(kind) && (kind === ".go" || records.facts(file).imports.some(fits))
  );
}
