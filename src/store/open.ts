// Opens a store's file. Nothing is written to it before it is known to be a store that this version understands.
import { dirname } from "node:path";
import { Db } from "./db.ts";
import { damaged, tooNew } from "./failures.ts";
import { APPLICATION_ID, migrate, type Migration } from "./schema.ts";
import { emptyLog } from "./scrub.ts";

/** Checking takes time in step with size. In a larger store, damage is found when a call meets it. */
const MOST_BYTES_TO_CHECK = 8 << 20;

export function openFile(path: string, migrations: Migration[]): Db {
  makePrivateFolder(dirname(path));
  const db = new Db(path);
  try {
    const version = versionOf(db, path, migrations.length);
    db.run("PRAGMA journal_mode = WAL");
    db.exec("PRAGMA cache_size = -16000; PRAGMA journal_size_limit = 8388608; PRAGMA temp_store = MEMORY");
    db.exec("PRAGMA secure_delete = ON");
    if (version < migrations.length) {
      if (version) checkSoundness(db, path);
      db.run("BEGIN IMMEDIATE");
      // Asked again, since another process may have got here first.
      const from = versionOf(db, path, migrations.length);
      if (from < migrations.length) migrate(db, from, migrations);
      db.run("COMMIT");
      emptyLog(db);
    }
    return db;
  } catch (error) {
    db.connection.close();
    throw error;
  }
}

/** Stands in for a store that nobody has written to, so that reading leaves no folder behind. */
export function openEmpty(migrations: Migration[]): Db {
  const db = new Db(":memory:");
  migrate(db, 0, migrations);
  return db;
}

/** Writing to a damaged file can spread the damage. The search index is left out: `beacon_reindex` mends it. */
export function checkSoundness(db: Db, path: string): void {
  if (db.bytes() > MOST_BYTES_TO_CHECK) return;
  const verdict = db.value<string>(`SELECT quick_check FROM sqlite_schema AS t, pragma_quick_check(t.name)
    WHERE t.type = 'table' AND t.rootpage > 0 AND quick_check <> 'ok' LIMIT 1`);
  if (verdict) throw damaged(path, "some of its pages cannot be read");
}

function versionOf(db: Db, path: string, known: number): number {
  const { id, version, tables } = db.get<Record<string, number>>(`SELECT application_id AS id, user_version AS version,
    (SELECT count(*) FROM sqlite_schema) AS tables FROM pragma_application_id, pragma_user_version`)!;
  if (id !== APPLICATION_ID && (tables || version)) throw damaged(path, "it is some other program's database");
  if (version > known) throw tooNew(path, version, known);
  return version;
}

function makePrivateFolder(folder: string): void {
  Deno.mkdirSync(folder, { recursive: true, mode: 0o700 });
  if (Deno.build.os === "windows") return;
  // A folder that was copied here has whatever mode the copy gave it.
  const mode = Deno.statSync(folder).mode!;
  if (mode & 0o077) Deno.chmodSync(folder, mode & 0o700);
}
