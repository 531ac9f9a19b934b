// Takes out of the store all that was scanned from a folder, once that folder is no longer granted.
import type { Paths } from "../../../core/policy.ts";
import type { Db } from "../../../store/db.ts";
import type { Rule } from "../../../store/store.ts";
import { edgeVersions, nodeVersions } from "./origins.ts";

export interface ScannedRoot {
  id: string;
  path: string;
}

// What later steps of a scan add to the graph for a file has an origin of its own, so each can be replaced alone.
export const sharedOrigin = (file: string): string => `${file}/shared`;
export const typedOrigin = (file: string): string => `${file}/typed`;

/** A snapshot keeps no origins, but a scanned node names its file. */
const SCANNED_IN_SNAPSHOTS = `SELECT DISTINCT id, file FROM (
    SELECT id, iif(type = 'file' AND metadata ->> 'language' NOTNULL, id, metadata ->> 'file') AS file
    FROM snapshot_nodes WHERE metadata ->> 'lineCount' NOTNULL
  ) WHERE id = file OR instr(id, file || ':') = 1`;

export function scannedRoots(db: Db): ScannedRoot[] {
  return db.all<ScannedRoot>("SELECT id, path FROM code_roots ORDER BY length(id) DESC");
}

/** It holds in every transaction, since a server with other roots may scan into the same store at any time. */
export function onlyGranted(paths: Paths): Rule {
  const withdrawn = (db: Db) => scannedRoots(db).filter(({ path }) => !path || !paths.mayRead(path));
  return { isBroken: (db) => withdrawn(db).length > 0, mend: (db) => dropRoots(db, withdrawn(db)) };
}

/** The list of scanned folders stays, so a root that is granted again is scanned again. */
export function dropRoots(db: Db, dropped: ScannedRoot[]): void {
  if (!dropped.length) return;
  const roots = scannedRoots(db), ids = new Set(dropped.map(({ id }) => id));
  const isDropped = (file: string) => ids.has(roots.find(({ id }) => !id || file.startsWith(`${id}/`))?.id!);
  for (const file of db.column("SELECT id FROM code_files").filter(isDropped)) dropFile(db, file);
  db.run("UPDATE code_files SET linked = 0, reshaped = 1 WHERE outline IS NOT NULL");
  // A snapshot cannot be made again, so it stays whole unless its source is known to be withdrawn.
  if (dropped.some(({ path }) => path)) dropFromSnapshots(db, isDropped);
  for (const id of ids) db.run("DELETE FROM code_roots WHERE id = ?", id);
}

/**
 * Whether an id lies in a scanned folder of which the index now holds nothing. A snapshot from 0.1.0 does not say which
 * root such a folder was in, so its rows are kept, and shown only once that folder is scanned again.
 */
export function absentFolderTest(db: Db): (id: string) => boolean {
  const folders = db.column(`SELECT id || '/' FROM code_folders AS folder WHERE id <> ''
    AND NOT EXISTS (SELECT 1 FROM code_files WHERE id > folder.id || '/' AND id < folder.id || '0')
    AND NOT EXISTS (SELECT 1 FROM code_roots WHERE id = folder.id)`);
  return (id) => folders.some((folder) => id.startsWith(folder));
}

export function dropFile(db: Db, file: string): void {
  db.run("DELETE FROM code_files WHERE id = ?", file);
  for (const table of ["facts", "tags", "needs", "mentions"]) db.run(`DELETE FROM code_${table} WHERE file = ?`, file);
  for (const origin of [file, sharedOrigin(file), typedOrigin(file)]) {
    for (const versions of [nodeVersions, edgeVersions]) versions.replace(db, origin, []);
  }
}

function dropFromSnapshots(db: Db, isDropped: (file: string) => boolean): void {
  const nodes = db.all<{ id: string; file: string }>(SCANNED_IN_SNAPSHOTS).filter(({ file }) => isDropped(file));
  const ids = JSON.stringify(nodes.map(({ id }) => id)), listed = "(SELECT value FROM json_each(?1))";
  db.run(`DELETE FROM snapshot_nodes WHERE id IN ${listed}`, ids);
  db.run(`DELETE FROM snapshot_edges WHERE source IN ${listed} OR target IN ${listed}`, ids);
  db.run(`DELETE FROM snapshot_nodes WHERE type IN ('package', 'effect') AND id = type || ':' || name
    AND metadata IS NULL AND (snapshot, id) NOT IN (SELECT snapshot, target FROM snapshot_edges)`);
  db.run(`UPDATE snapshots SET nodes = (SELECT count(*) FROM snapshot_nodes WHERE snapshot = num),
    edges = (SELECT count(*) FROM snapshot_edges WHERE snapshot = num)`);
}
