// The words that the catalog, the cache and the loader share. All of it crosses cells as JSON.
import type { Failure } from "../../../core/errors.ts";
import type { ReadOptions, Table, TableSource } from "../../../formats/tables/table.ts";

export interface FileEntry extends ReadOptions {
  path: string;
  as?: string;
}

interface Named {
  name: string;
  /** The path as the caller knows it. */
  shown: string;
  /** The real path of each file that it is read from, and a text that changes whenever that file does. */
  versions: Record<string, string>;
  /** Set where the versions cannot be trusted: see `onceMark`. */
  once?: string;
  bytes: number;
}

/** A table read from a data file, or from all that fit a pattern. */
export interface FileSpec extends Named {
  source: TableSource;
}

/** A table of another database. One that holds a server's rows says what they are `about`. */
export interface DatabaseSpec extends Named {
  path: string;
  table: string;
  about?: Table;
}

export type TableSpec = FileSpec | DatabaseSpec;

/** A table in a connection. A database's own has no `about`. */
export interface Held {
  spec: TableSpec;
  schema: "main" | "temp";
  about?: Table;
  /** Set where the connection is to the table's own copy in the cache. */
  lying?: { isIndexed: boolean; keys?: string[] };
}

/** What a statement asks of a table. */
export interface Need {
  /** In lower case, every name that may be one of its columns. Left out, it may use them all. */
  names?: string[];
  /** The columns that it groups by. */
  keys?: string[];
  /** Whether it groups by what it makes of them, such as a day's month. A summary helps with that, and an index does not. */
  computesKeys?: boolean;
}

/** A copy that the loader must make before a call can go on. */
export interface Load {
  spec: FileSpec;
  need: Need;
}

/** What the host has done for a call so far. */
export interface Prepared {
  /** By the table's name. Null where the cache cannot be written, so that the SQL cell must read the file itself. */
  failedLoads?: [name: string, failure: Failure | null][];
  /** The rows of the entries that are queries of a server. */
  served?: DatabaseSpec[];
  /** The last that the caller was told. */
  progress?: number;
}

/** The same for two tables only if they have the same name and rows. */
export function identityOf(spec: TableSpec): string {
  return JSON.stringify(spec);
}

/** SQLite keeps names that start with "sqlite_" for itself, and macOS spells accents as nobody types them. */
export function usable(name: string): string {
  return name.normalize().replace(/^(?=sqlite_)/i, "_");
}

export function covers({ names, columns }: Pick<Table, "names" | "columns">, need: Need): boolean {
  const held = new Set(columns.map(({ name }) => name));
  return names.every((name) => held.has(name) || !isNeeded(name, need));
}

export function isNeeded(column: string, { names }: Need): boolean {
  return !names || names.includes(column.toLowerCase());
}
