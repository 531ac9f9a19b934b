// Takes what was deleted off the disk. `secure_delete` zeroes a deleted row, but about one row in two hundred has left
// a copy in the unused part of a page that it once lay in. VACUUM would drop those, but Deno's sandbox forbids it.
import type { Db } from "./db.ts";
import { emptyIndex } from "./search_index.ts";

/** The tables that may hold the text of each kind of thing. */
export const HOMES = {
  memories: ["memories", "earlier_values"],
  graph: ["nodes", "edges", "covered_nodes", "covered_edges", "notes"],
  snapshots: ["snapshots", "snapshot_nodes", "snapshot_edges"],
};

/** Runs `work`, and records what it leaves to be scrubbed, so that another process can finish if this one ends. */
export function marking<T>(db: Db, what: keyof typeof HOMES, work: (db: Db) => T): T {
  const changes = () => db.value("SELECT total_changes()"), before = changes();
  const result = work(db);
  for (const table of changes() === before ? [] : HOMES[what]) db.run("REPLACE INTO unscrubbed VALUES (?)", table);
  return result;
}

export function needsScrub(db: Db): boolean {
  return db.get("SELECT 1 FROM unscrubbed") !== undefined;
}

export function scrub(db: Db): void {
  if (needsScrub(db)) rewrite(db, db.column("DELETE FROM unscrubbed RETURNING name"));
}

/** Empties the tables and the index of saved things, which zeroes all their pages, and fills them again. */
export function rewrite(db: Db, tables: string[]): void {
  for (const table of tables) {
    db.exec(`CREATE TABLE spare AS SELECT * FROM ${table}; DELETE FROM ${table};
      INSERT INTO ${table} SELECT * FROM spare; DROP TABLE spare`);
  }
  db.exec("CREATE TABLE spare AS SELECT rowid AS id, title, body FROM search");
  emptyIndex(db, "search");
  db.exec("INSERT INTO search (rowid, title, body) SELECT * FROM spare; DROP TABLE spare");
}

/** For pages that were freed without `secure_delete`. */
export function zeroFreePages(db: Db): void {
  db.exec("CREATE TABLE spare (zeros)");
  while (db.value("PRAGMA freelist_count")) db.run("INSERT INTO spare VALUES (zeroblob(65536))");
  db.exec("DROP TABLE spare");
}

/** The log holds old versions of pages. False if another process is still reading them. */
export function emptyLog(db: Db): boolean {
  return !db.value("PRAGMA wal_checkpoint(TRUNCATE)");
}
