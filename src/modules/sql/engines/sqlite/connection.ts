import { DatabaseSync } from "node:sqlite";
import { ToolError } from "../../../../core/errors.ts";
import { quote } from "../../../../core/json.ts";
import { fileVersion, onceMark } from "../../data/version.ts";
import { addFunctions } from "../../functions/mod.ts";

export const MAX_VALUE_BYTES = 64 * 1024 * 1024;
export const MAX_HEAP_BYTES = 256 * 1024 * 1024;
const BUSY_MS = 5000;
/** A kept handle stops Windows deleting the file, and a WAL database's owner tidying up, so it is kept briefly. */
const KEEP_MS = 250;
/** Only closing frees a connection's statements at once, and SQLite walks all of them in every call. */
const MAX_USES = 100;
/** SQLite's own 2 MB makes a large join read the same pages again and again. */
const CACHE_KB = 32_768;
export const READ_SCHEMA = "SELECT 1 FROM sqlite_master LIMIT 1";

/** A connection with Holdall's functions and limits. */
export function connect(path: string, { readOnly = true } = {}): DatabaseSync {
  // Stored views and triggers may have text in double quotes. A caller's SQL goes through `prepareStrictly`.
  const db = new DatabaseSync(path, { readOnly, enableDoubleQuotedStringLiterals: true });
  try {
    db.limits.length = MAX_VALUE_BYTES;
    db.exec(`PRAGMA busy_timeout = ${BUSY_MS}; PRAGMA hard_heap_limit = ${MAX_HEAP_BYTES}`);
    addFunctions(db);
    // SQLite opens any file, and only a read shows whether it is a database.
    db.prepare(READ_SCHEMA).all();
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

/** `shown` is the path as the caller knows it. */
export function statOrExplain(path: string, shown: string): Deno.FileInfo {
  try {
    return Deno.statSync(path);
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory)) throw error;
    throw new ToolError("not_found", `Cannot open ${quote(shown)}: there is no such file`, {
      hint: "Check the path. With nothing open, sqlite_status lists the data under the roots",
    });
  }
}

/**
 * Keeps the last read-only connection for a burst of calls. SQLite notices other programs' commits by itself, but not
 * a replaced file, and it names columns by the schema that it last read. So the handle is dropped when the file's
 * version changes or, as a WAL database keeps that, its schema's.
 */
class KeptConnection {
  #kept?: { version: string; db: DatabaseSync; uses: number; hasNewSchema?(): boolean };
  #timer?: ReturnType<typeof setInterval>;
  #usedAt = 0;

  /** The connection is good until the caller next awaits. */
  open(path: string, info: Deno.FileInfo): DatabaseSync {
    const version = fileVersion(path, info);
    this.#usedAt = Date.now();
    if (this.#kept?.version === version && this.#kept.uses++ < MAX_USES && !this.#kept.hasNewSchema?.()) {
      return this.#kept.db;
    }
    this.close();
    const db = connect(path);
    db.exec(`PRAGMA cache_size = -${CACHE_KB}`);
    this.#kept = { version: onceMark(info) ?? version, db, uses: 1 };
    this.#timer = setInterval(() => Date.now() - this.#usedAt > KEEP_MS && this.close(), KEEP_MS);
    if (db.prepare("PRAGMA journal_mode").all()[0].journal_mode === "wal") {
      const read = db.prepare("PRAGMA schema_version"), first = read.all()[0].schema_version;
      // It may have changed since `connect` read it.
      db.exec(READ_SCHEMA);
      this.#kept.hasNewSchema = () => read.all()[0].schema_version !== first;
    }
    return db;
  }

  holds(db: DatabaseSync): boolean {
    return db === this.#kept?.db;
  }

  close(): void {
    clearInterval(this.#timer);
    this.#kept?.db.close();
    this.#kept = undefined;
  }
}

export const kept = new KeptConnection();
