/** The scanner's own tables in version 1 of the store. They hold nothing that a new scan could not make again. */
export const SCANNER_TABLES = `
CREATE TABLE code_folders (id TEXT PRIMARY KEY, exclude TEXT NOT NULL);
-- The manifests that imports were resolved with.
CREATE TABLE code_settings (path TEXT PRIMARY KEY, hash TEXT NOT NULL);

CREATE TABLE code_files (
  id TEXT PRIMARY KEY, stamp TEXT NOT NULL, hash TEXT NOT NULL, size INTEGER NOT NULL,
  outline TEXT, -- a hash, like shape. Both are NULL for a file that was skipped
  shape TEXT, ambient TEXT, problem TEXT,
  linked INTEGER NOT NULL DEFAULT 0, -- its names are resolved
  checked INTEGER NOT NULL DEFAULT 0, -- the graph has its edges that need types
  reshaped INTEGER NOT NULL DEFAULT 0, -- types may have changed in the files that import it
  imports TEXT NOT NULL DEFAULT '[]', exposes TEXT NOT NULL DEFAULT '[]'
);
CREATE TABLE code_facts (file TEXT PRIMARY KEY, outline TEXT NOT NULL, sites TEXT NOT NULL, rest TEXT NOT NULL);
CREATE TABLE code_tags (tag TEXT, file TEXT, PRIMARY KEY (tag, file)) WITHOUT ROWID;
CREATE INDEX code_tags_by_file ON code_tags (file);

-- What each file's links rest on, and what has changed since they were made.
CREATE TABLE code_needs (file TEXT PRIMARY KEY, needs TEXT NOT NULL);
CREATE TABLE code_changes (need TEXT PRIMARY KEY) WITHOUT ROWID;

-- Where a file mentions a name. A typed row's mentions are NULL until the type checker is asked.
CREATE TABLE code_mentions (file TEXT NOT NULL, name TEXT NOT NULL, typed INTEGER NOT NULL, mentions TEXT);
CREATE UNIQUE INDEX code_mentions_by_file ON code_mentions (file, typed, name);
CREATE INDEX code_mentions_by_name ON code_mentions (name);
`;

/** Version 1 did not say where its files came from. The empty path is never granted, so they are scanned again. */
export const SCANNER_VERSION_2 = `
-- The granted folders that files were scanned from, by the id that their files' ids start with.
CREATE TABLE code_roots (id TEXT PRIMARY KEY, path TEXT NOT NULL);
INSERT INTO code_roots SELECT '', '' FROM code_files LIMIT 1;
`;
