// The second step of a refresh: resolves the names in each file that changed, or that rests on something that did.
import { replaceFile } from "../../memory/graph/scanned.ts";
import type { Edge as GraphEdge, Graph } from "../../memory/graph/types.ts";
import { sharedOrigin, typedOrigin } from "../../memory/graph/withdrawn.ts";
import { type Mention, symbolId } from "../facts.ts";
import { trimHeap } from "../heap.ts";
import { type Edge, linkFile, type Links } from "../link/link_file.ts";
import { groupNeed } from "../link/tracker.ts";
import { causeOf, type Listing } from "../walk.ts";
import { packMentions } from "./packing.ts";
import { Settled } from "./records.ts";
import { type Run, settingHash } from "./run.ts";

const NOT_LINKED = "Its uses could not be resolved: ";

const list = (set: Set<string>) => JSON.stringify([...set].sort());

export async function linkChanged(run: Run, listing: Listing): Promise<void> {
  run.manifests = [...listing.manifests];
  unlinkOnNewSettings(run, listing);
  unlinkDependants(run);
  const files = run.records.column("SELECT id FROM code_files WHERE NOT linked ORDER BY id");
  await run.each("Resolving names", files, async (file) => {
    trimHeap();
    const linker = await run.linker(file);
    try {
      const facts = run.records.facts(file), links = linkFile(file, facts, linker);
      for (const { targets, ...mention } of facts.resolved ?? []) {
        links.mentions.getOrInsert(mention.token[2], []).push({
          ...mention,
          targets: targets.map((key) => symbolId(file, key)),
        });
      }
      keep(run, file, links, facts.keys);
    } catch (error) {
      keep(run, file, unlinked(linker.project.needs), [], `${NOT_LINKED}${causeOf(error)}`);
      run.dropLinkers();
    }
    for (const [group, needs] of linker.project.groups) {
      run.write((db) => db.run("INSERT OR REPLACE INTO code_needs VALUES (?, ?)", group, list(needs)));
    }
    linker.project.groups.clear();
  });
}

/** A file that failed keeps its symbols, and is tried again when it changes, or what it last looked at does. */
function unlinked(needs: Set<string>): Links {
  return { mentions: new Map(), edges: [], members: new Set(), imports: new Set(), exposes: new Set(), needs };
}

function unlinkOnNewSettings({ records, store, workspace }: Run, { manifests, packageFolders }: Listing): void {
  const rows = records.all<Record<string, string>>("SELECT path, hash FROM code_settings");
  const before = new Map(rows.map(({ path, hash }) => [path, hash])), now = new Map(packageFolders);
  const paths = [...manifests].map((id) => workspace.pathOf(id));
  for (const path of new Set([...paths, ...before.keys()])) {
    if (!now.has(path)) now.set(path, settingHash(workspace.text(path)));
  }
  // A manifest also counts by being listed at all, which an ignore rule can change.
  now.set("", settingHash(JSON.stringify(paths)));
  if ([...now].every(([path, hash]) => before.get(path) === hash)) return;
  store.writeDerived((db) => {
    db.run("UPDATE code_files SET linked = 0 WHERE outline IS NOT NULL");
    db.run("DELETE FROM code_settings");
    for (const path of ["", ...paths, ...packageFolders.keys()]) {
      db.run("INSERT INTO code_settings VALUES (?, ?)", path, now.get(path)!);
    }
  });
}

function unlinkDependants({ records, store }: Run): void {
  const changed = new Set(records.column("SELECT need FROM code_changes"));
  if (!changed.size) return;
  const rows = records.all<Record<string, string>>("SELECT file, needs FROM code_needs")
    .map(({ file, needs }) => ({ file, needs: JSON.parse(needs) as string[] }));
  const stale = new Set<string>();
  // A stale group is a change to all that need it, which may be other groups.
  for (let known = 0; known < changed.size;) {
    known = changed.size;
    for (const { file, needs } of rows) {
      if (stale.has(file) || !needs.some((need) => changed.has(need))) continue;
      stale.add(file);
      if (file.startsWith(groupNeed(""))) changed.add(file);
    }
  }
  store.writeDerived((db) => {
    for (const file of stale) {
      db.run("UPDATE code_files SET linked = 0 WHERE id = ?", file);
      db.run("DELETE FROM code_needs WHERE file = ?", file);
    }
    db.run("DELETE FROM code_changes");
  });
}

function keep(run: Run, file: string, links: Links, keys: string[] = [], problem: string | null = null): void {
  const edges = distinct([...links.edges, ...edgesOf(file, [...links.mentions.values()].flat())]);
  run.write((db) => {
    db.run(
      `UPDATE code_files SET linked = 1, checked = ?4, reshaped = max(reshaped, shape IS NOT NULL AND imports <> ?2),
        imports = ?2, exposes = ?3, problem = coalesce(?5, iif(instr(problem, ?6) = 1, NULL, problem)) WHERE id = ?1`,
      ...[file, list(links.imports), list(links.exposes), Number(!links.members.size), problem, NOT_LINKED],
    );
    db.run("INSERT OR REPLACE INTO code_needs VALUES (?, ?)", file, list(links.needs));
    db.run("DELETE FROM code_mentions WHERE file = ?", file);
    for (const [name, mentions] of links.mentions) {
      db.run("INSERT INTO code_mentions VALUES (?, ?, 0, ?)", file, name, packMentions(mentions));
    }
    const pending = "INSERT INTO code_mentions SELECT ?, value, ?, NULL FROM json_each(?)";
    db.run(pending, file, Settled.asMember, list(links.members));
    db.run(pending, file, Settled.asKey, JSON.stringify(keys));
    replaceFile(db, file, { edges });
    replaceFile(db, typedOrigin(file), { edges: [] });
    replaceFile(db, sharedOrigin(file), { nodes: sharedNodes(edges) });
  });
}

/** Imports and exports have edges of their own, from the file. */
export function edgesOf(file: string, mentions: Mention[]): Edge[] {
  return mentions.filter(({ relationship }) => relationship !== "imports" && relationship !== "exports")
    .flatMap(({ owner, relationship, targets, guessed, declares }) => {
      const from = declares ?? symbolId(file, owner);
      return targets.filter((to) => to !== from || relationship === "calls")
        .map((to): Edge => [from, relationship, to, guessed]);
    });
}

/** One edge for each pair and relationship. It is a guess only if every use behind it is. */
export function distinct(edges: Edge[]): GraphEdge[] {
  const found = new Map<string, GraphEdge>();
  for (const [from, relationship, to, guessed] of edges) {
    const key = `${from}\0${relationship}\0${to}`;
    if (!guessed) found.set(key, { from, to, relationship });
    else if (!found.has(key)) found.set(key, { from, to, relationship, metadata: { confidence: "by_name" } });
  }
  return [...found.values()];
}

/** The effects and packages that these edges lead to. */
function sharedNodes(edges: GraphEdge[]): Graph["nodes"] {
  return edges.flatMap(({ to, relationship }) => {
    const type = relationship === "has_effect" ? "effect" : relationship.endsWith("imports") ? "package" : undefined;
    return type && to.startsWith(`${type}:`) ? [{ id: to, type, name: to.slice(type.length + 1) }] : [];
  });
}
