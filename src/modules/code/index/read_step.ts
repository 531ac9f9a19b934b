// The first step of a refresh: reads each changed file by itself, and keeps its facts and nodes.
import { posix } from "node:path";
import { replaceFile } from "../../memory/graph/scanned.ts";
import type { Node } from "../../memory/graph/types.ts";
import { dropFile } from "../../memory/graph/withdrawn.ts";
import type { Db } from "../../../store/db.ts";
import { type Facts, symbolId } from "../facts.ts";
import { trimHeap } from "../heap.ts";
import { languageNameOf, languageOf } from "../languages/mod.ts";
import { fileNeed, folderNeed, foldersAbove } from "../link/tracker.ts";
import { NOT_READ } from "../unread.ts";
import { causeOf, type Listing } from "../walk.ts";
import { hashOf, isWithin, MAX_SOURCE_BYTES, type Workspace } from "../workspace.ts";
import { packUse } from "./packing.ts";
import type { FileRow } from "./records.ts";
import type { Run } from "./run.ts";

export interface Changes {
  parsed: string[];
  removed: string[];
}

/** Raise it when reading or linking gives something new, so that what an older version stored is read again. */
const INDEX_VERSION = 11;

/** `force` names a folder whose files are read even if they seem unchanged. */
export async function readChanged(run: Run, { sources }: Listing, force?: string): Promise<Changes> {
  const rows = run.records.all<Pick<FileRow, "id" | "stamp" | "hash">>("SELECT id, stamp, hash FROM code_files");
  const known = new Map(rows.map((row) => [row.id, row]));
  const changes: Changes = { parsed: [], removed: [...known.keys()].filter((file) => !sources.has(file)) };
  await run.each("Removing files", changes.removed, (file) => run.write((db) => forget(db, file)));

  const isForced = (file: string) => force !== undefined && isWithin(force, file);
  const suspects = [...sources].map(([file, { stamp, size }]) => ({
    file,
    size,
    stamp: `${INDEX_VERSION} ${stamp}`,
    young: !stamp,
  }))
    .filter(({ file, stamp, young }) => isForced(file) || young || stamp !== known.get(file)?.stamp);
  await run.each("Reading files", suspects, async ({ file, stamp, size }) => {
    const { text, problem } = load(run.workspace, file, size), hash = hashOf(problem ?? text!), old = known.get(file);
    if (hash === old?.hash && old.stamp.startsWith(`${INDEX_VERSION} `) && !isForced(file)) {
      if (stamp !== old.stamp) run.write((db) => db.run("UPDATE code_files SET stamp = ? WHERE id = ?", stamp, file));
      // A skipped file's hash says nothing of its words.
      if (problem) run.write((db) => db.run("DELETE FROM code_mentions WHERE file = ?", file));
      return;
    }
    trimHeap();
    const facts = problem ?? await parse(file, text!);
    if (typeof facts !== "string") {
      changes.parsed.push(file);
      return keep(run, { id: file, stamp, hash, size }, facts, text!);
    }
    run.write((db) => {
      forget(db, file);
      const insert =
        "INSERT INTO code_files (id, stamp, hash, size, problem, linked, checked) VALUES (?, ?, ?, ?, ?, 1, 1)";
      db.run(insert, file, stamp, hash, size, facts);
    });
  });
  return changes;
}

/** One file's facts, or why it has none. Nothing is stored. */
export async function readSource(workspace: Workspace, file: string): Promise<Facts | string> {
  const { text, problem } = load(workspace, file, Deno.statSync(workspace.pathOf(file)).size);
  return problem ?? await parse(file, text!);
}

function load(workspace: Workspace, file: string, size: number): { text?: string; problem?: string } {
  if (!languageNameOf(file)) return { problem: NOT_READ };
  if (size > MAX_SOURCE_BYTES) return { problem: "Skipped: it is larger than 2 MB" };
  let text;
  try {
    text = new TextDecoder().decode(Deno.readFileSync(workspace.paths.read(workspace.pathOf(file))));
  } catch (error) {
    return { problem: `Skipped: it cannot be read: ${causeOf(error)}` };
  }
  // Code may hold a stray NUL in a string, but binary data and UTF-16 are full of them.
  const odd = text.slice(0, 1000).split("\0").length - 1;
  if (odd > 3 || (odd && text.includes("\uFFFD"))) {
    return { problem: "Skipped: it is binary, or text that is not UTF-8" };
  }
  const isDense = text.length > 5000 && text.length / text.split(/[\r\n]/).length > 1000 &&
    text.split(/[;{]/).length > 200;
  return /\.[cm]?js$/.test(file) && (isDense || /\.min\.\w+$/.test(file))
    ? { problem: "Skipped: it is minified" }
    : { text };
}

async function parse(file: string, text: string): Promise<Facts | string> {
  const language = await languageOf(file);
  try {
    return language.read(file, text);
  } catch (error) {
    if (error instanceof RangeError) return "Skipped: it nests too deeply";
    return `Skipped: it could not be analysed: ${causeOf(error)}`;
  }
}

function keep(run: Run, row: Pick<FileRow, "id" | "stamp" | "hash" | "size">, facts: Facts, text: string): void {
  const { outline, sites, importLines, scriptLines, shape, ambient = null, error = null, ...rest } = facts,
    file = row.id;
  const stored = [outline, { sites, importLines, scriptLines }, { ...rest, uses: rest.uses.map(packUse) }].map((part) =>
    JSON.stringify(part)
  );
  const [outlineHash, shapeHash] = [hashOf(stored[0]), shape === undefined ? null : hashOf(shape)];
  const nodes = nodesOf(file, facts, text);
  run.write((db) => {
    const old = db.get<FileRow>("SELECT * FROM code_files WHERE id = ?", file);
    if (old?.outline !== outlineHash) {
      announce(db, file, !old?.outline);
      db.run("DELETE FROM code_tags WHERE file = ?", file);
      const tags = JSON.stringify(outline.definitions.flatMap(({ tags }) => tags ?? []));
      db.run("INSERT OR IGNORE INTO code_tags SELECT value, ? FROM json_each(?)", file, tags);
      announce(db, file, false);
    }
    const reshaped = (old?.shape ?? null) !== shapeHash;
    if (reshaped && old?.ambient) db.run("UPDATE code_files SET reshaped = 1");
    db.run(
      `INSERT INTO code_files (id, stamp, hash, size, outline, shape, ambient, problem, reshaped)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9) ON CONFLICT DO UPDATE SET stamp = ?2, hash = ?3, size = ?4,
        outline = ?5, shape = ?6, ambient = ?7, problem = ?8, reshaped = max(reshaped, ?9), linked = 0`,
      ...[file, row.stamp, row.hash, row.size, outlineHash, shapeHash, ambient, error, Number(reshaped)],
    );
    db.run("INSERT OR REPLACE INTO code_facts VALUES (?, ?, ?, ?)", file, ...stored);
    replaceFile(db, file, { nodes });
  });
  run.ctx.emit("scanner:fileScanned", { file, nodes: nodes.length });
}

function forget(db: Db, file: string): void {
  announce(db, file, true);
  if (db.value("SELECT ambient FROM code_files WHERE id = ?", file)) db.run("UPDATE code_files SET reshaped = 1");
  dropFile(db, file);
}

/** Notes that whatever rests on this file's outline must be linked again. */
function announce(db: Db, file: string, cameOrWent: boolean): void {
  const needs = [fileNeed(file), ...cameOrWent ? foldersAbove(file).map(folderNeed) : []];
  for (const need of needs) db.run("INSERT OR IGNORE INTO code_changes VALUES (?)", need);
  db.run("INSERT OR IGNORE INTO code_changes SELECT tag FROM code_tags WHERE file = ?", file);
}

function nodesOf(file: string, { outline, sites }: Facts, text: string): Node[] {
  const metadata = { language: languageNameOf(file), lineCount: text.trimEnd().split(/\r\n?|\n/).length };
  return [
    { id: file, type: "file", name: posix.basename(file), metadata },
    ...outline.definitions.map(({ key, type, name }, index) => (
      { id: symbolId(file, key), type, name, metadata: { file, ...sites[index].metadata } }
    )),
  ];
}
