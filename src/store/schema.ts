import type { Db } from "./db.ts";
import { SCANNER_TABLES, SCANNER_VERSION_2 } from "./scanner_schema.ts";
import { HOMES, rewrite, zeroFreePages } from "./scrub.ts";
import { rebuildIndex } from "./search_index.ts";

/** "Hold", in the file's header. It tells a store from any other database. */
export const APPLICATION_ID = 0x486f6c64;

// `value`, `note` and `metadata` are JSON. An `origin` is '' for what someone saved, or else the scanned file.
const VERSION_1 = `
CREATE TABLE memories (
  num INTEGER PRIMARY KEY, -- grows with each save, so it orders by age whatever the clock does
  namespace TEXT NOT NULL, key TEXT NOT NULL, updated_at TEXT NOT NULL, value TEXT NOT NULL,
  UNIQUE (namespace, key)
);
CREATE INDEX memories_by_age ON memories (namespace);

CREATE TABLE nodes (
  num INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE, origin TEXT NOT NULL, type TEXT NOT NULL, name TEXT NOT NULL, metadata TEXT
);
CREATE INDEX nodes_by_origin ON nodes (origin);
CREATE INDEX nodes_by_type ON nodes (type, id);

CREATE TABLE edges (
  source TEXT, target TEXT, relationship TEXT, origin TEXT NOT NULL, metadata TEXT,
  PRIMARY KEY (source, target, relationship)
) WITHOUT ROWID;
CREATE INDEX edges_by_target ON edges (target);
CREATE INDEX edges_by_origin ON edges (origin);

-- An edge is kept while an end is missing, and shows again when that node is back.
CREATE VIEW live_edges AS SELECT * FROM edges
  WHERE EXISTS (SELECT 1 FROM nodes WHERE id = source) AND EXISTS (SELECT 1 FROM nodes WHERE id = target);

-- Where several origins give the same node or edge, the versions that do not show wait here.
CREATE TABLE covered_nodes (
  id TEXT, origin TEXT, type TEXT NOT NULL, name TEXT NOT NULL, metadata TEXT,
  PRIMARY KEY (id, origin)
) WITHOUT ROWID;
CREATE INDEX covered_nodes_by_origin ON covered_nodes (origin);
CREATE TABLE covered_edges (
  source TEXT, target TEXT, relationship TEXT, origin TEXT, metadata TEXT,
  PRIMARY KEY (source, target, relationship, origin)
) WITHOUT ROWID;
CREATE INDEX covered_edges_by_origin ON covered_edges (origin);

CREATE TABLE notes (
  num INTEGER PRIMARY KEY AUTOINCREMENT, -- callers hold it, so it is never used twice
  entity TEXT NOT NULL, created_at TEXT NOT NULL, note TEXT NOT NULL
);
CREATE INDEX notes_by_entity ON notes (entity);

CREATE TABLE snapshots (
  num INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE, created_at TEXT NOT NULL, nodes INTEGER NOT NULL, edges INTEGER NOT NULL
);
CREATE TABLE snapshot_nodes (
  snapshot INTEGER, id TEXT, type TEXT NOT NULL, name TEXT NOT NULL, metadata TEXT,
  PRIMARY KEY (snapshot, id)
) WITHOUT ROWID;
CREATE TABLE snapshot_edges (
  snapshot INTEGER, source TEXT, target TEXT, relationship TEXT, metadata TEXT,
  PRIMARY KEY (snapshot, source, target, relationship)
) WITHOUT ROWID;

${SCANNER_TABLES}`;

const VERSION_2 = `
-- The values that a key had before its present one.
CREATE TABLE earlier_values (
  num INTEGER PRIMARY KEY,
  namespace TEXT NOT NULL, key TEXT NOT NULL, updated_at TEXT NOT NULL, value TEXT NOT NULL
);
CREATE INDEX earlier_values_by_key ON earlier_values (namespace, key);
-- The tables that something was deleted from, and that have not been rewritten since (see scrub.ts).
CREATE TABLE unscrubbed (name TEXT PRIMARY KEY) WITHOUT ROWID;
${SCANNER_VERSION_2}`;

export type Migration = (db: Db) => void;

/** Step n takes a store from version n to n + 1. Once a step is released, change the schema only by adding another. */
export const MIGRATIONS: Migration[] = [(db) => db.exec(VERSION_1), (db) => db.exec(VERSION_2)];

/** Runs inside a transaction, so a step that fails leaves the old version whole. The search index is made anew. */
export function migrate(db: Db, from: number, migrations: Migration[]): void {
  for (const step of migrations.slice(from)) step(db);
  rebuildIndex(db);
  if (from === 1) {
    // Version 1 left in the file whatever was deleted.
    rewrite(db, Object.values(HOMES).flat());
    zeroFreePages(db);
  }
  db.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${migrations.length}`);
}
