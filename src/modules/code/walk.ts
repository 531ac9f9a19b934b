// Lists the source files and manifests in the scanned folders. It follows no link: a target inside the roots is
// listed under its own name.
import { normalize } from "node:path";
import ignore, { type Ignore } from "ignore";
import { messageOf } from "../../core/errors.ts";
import { languageNameOf } from "./languages/mod.ts";
import { isOtherSource } from "./unread.ts";
import { childOf, type Folder, isWithin, MAX_SOURCE_BYTES, type Workspace } from "./workspace.ts";

export interface Problem {
  file: string;
  message: string;
}

export interface Listing {
  sources: Map<string, { stamp: string; size: number }>;
  manifests: Set<string>;
  /** Each node_modules folder, with a stamp that changes when packages are installed. */
  packageFolders: Map<string, string>;
  /** Every folder that was entered. */
  folders: string[];
  problems: Problem[];
}

interface Rules {
  folder: string;
  patterns: Ignore;
}

const MANIFEST = /^([jt]sconfig\.json|package\.json|deno\.jsonc?|go\.mod|(Cargo|pyproject)\.toml)$/;
const WORKTREE = /^gitdir: .*[\\/]worktrees[\\/][^\\/]+\s*$/;
/** `ctime` has whole seconds, and FAT keeps times to 2 s, so a file this young may change again and keep its stamp. */
const SETTLED_MS = 2000;

export function walk(workspace: Workspace, folders: Folder[]): Listing {
  const listing: Listing = {
    sources: new Map(),
    manifests: new Set(),
    packageFolders: new Map(),
    folders: [],
    problems: [],
  };

  function entriesOf(folder: string): Deno.DirEntry[] {
    try {
      return [...Deno.readDirSync(workspace.pathOf(folder))].sort((a, b) => a.name < b.name ? -1 : 1);
    } catch (error) {
      listing.problems.push({
        file: folder || ".",
        message: `Skipped a folder that cannot be read: ${causeOf(error)}`,
      });
      return [];
    }
  }

  function withGitignore(folder: string, entries: Deno.DirEntry[], outer: Rules[]): Rules[] {
    const path = workspace.pathOf(folder), has = (wanted: string) => entries.some(({ name }) => name === wanted);
    const texts = [
      has(".gitignore") && workspace.text(`${path}/.gitignore`),
      has(".git") && gitFile(`${path}/.git/info/exclude`),
    ];
    return [...texts.flatMap((text) => text ? [rulesOf(folder, text)] : []), ...outer];
  }

  function enter(folder: string, outer: Rules[], exclude: Rules[]): void {
    const entries = entriesOf(folder), path = workspace.pathOf(folder);
    // A Python virtual environment is that language's node_modules, and a worktree a second copy of everything.
    const isCopy = entries.some(({ name, isFile }) =>
      name === "pyvenv.cfg" || (name === ".git" && isFile && WORKTREE.test(gitFile(`${path}/.git`) ?? ""))
    );
    if (isCopy && !folders.some(({ id }) => id === folder)) return;
    listing.folders.push(folder);
    const gitignores = withGitignore(folder, entries, outer), rules = [...exclude, ...gitignores];
    for (const { name, isFile, isDirectory } of entries) {
      const id = childOf(folder, name), child = `${path}/${name}`;
      const isWanted = isFile && (languageNameOf(name) || MANIFEST.test(name) || isOtherSource(workspace, id));
      if (!isDirectory && !isWanted) continue;
      if (name === "node_modules") listing.packageFolders.set(child, String(statOf(child)?.mtime?.getTime()));
      else if (!workspace.paths.mayRead(normalize(child))) continue;
      else if (MANIFEST.test(name) && isFile) listing.manifests.add(id);
      else if (isIgnored(rules, id, isDirectory)) continue;
      else if (isFile) addSource(id, child);
      else if (!folders.some((other) => other.id === id)) {
        enter(
          id,
          gitignores.map((one) => admitting(one, id)),
          exclude,
        );
      }
    }
  }

  function addSource(id: string, path: string): void {
    const now = Date.now(), { size = 0, ino, mtime, ctime } = statOf(path) ?? {};
    const times = [Number(mtime), Number(ctime)];
    const isYoung = times.some((time) => Math.abs(now - time) <= SETTLED_MS);
    listing.sources.set(id, { stamp: isYoung ? "" : [size, ino, ...times].join(" "), size });
  }

  for (const { id, exclude } of folders) {
    const path = workspace.pathOf(id);
    if (workspace.reach(path) !== path) continue;
    let rules: Rules[] = [];
    for (const above of foldersDownTo(id).filter((folder) => isWithin(workspace.rootOf(id).id, folder))) {
      const entries = entriesOf(above);
      for (const { name } of entries) if (MANIFEST.test(name)) listing.manifests.add(childOf(above, name));
      rules = withGitignore(above, entries, rules);
    }
    // Asking for an ignored folder by name overrules the rules that ignore it.
    enter(id, rules.filter((one) => !isIgnored([one], id, true)), exclude.length ? [rulesOf(id, exclude)] : []);
  }
  return listing;
}

function foldersDownTo(id: string): string[] {
  return id ? id.split("/").map((_, depth, names) => names.slice(0, depth).join("/")) : [];
}

function rulesOf(folder: string, patterns: string | (string | Ignore)[]): Rules {
  return { folder, patterns: ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns) };
}

/** `ignore` takes all that is in an ignored folder to be ignored, and cannot know that nearer rules brought it back. */
function admitting(rules: Rules, id: string): Rules {
  if (!isIgnored([rules], id, true)) return rules;
  const literal = pathFrom(rules.folder, id).replace(/[\\*?[\]]/g, "\\$&");
  return rulesOf(rules.folder, [rules.patterns, `!/${literal}/`]);
}

function pathFrom(folder: string, id: string): string {
  return folder ? id.slice(folder.length + 1) : id;
}

/** The nearest rules that speak of a path decide. */
function isIgnored(rules: Rules[], id: string, isFolder: boolean): boolean {
  for (const { folder, patterns } of rules) {
    const { ignored, unignored } = patterns.test(pathFrom(folder, id) + (isFolder ? "/" : ""));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** The path rules refuse all of .git. These two files only steer the walk, and no link to another is followed. */
function gitFile(path: string): string | undefined {
  const stat = statOf(path);
  if (!stat?.isFile || stat.size > MAX_SOURCE_BYTES) return;
  try {
    return Deno.realPathSync(path) === normalize(path) ? Deno.readTextFileSync(path) : undefined;
  } catch {
    return undefined;
  }
}

function statOf(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.lstatSync(path);
  } catch {
    return undefined;
  }
}

/** A system error without the absolute path that it quotes. */
export function causeOf(error: unknown): string {
  return messageOf(error).replace(/ \(os error.*/s, "");
}
