import type { Db } from "./db.ts";
import { tooNew } from "./failures.ts";
import { checkSoundness, openEmpty, openFile } from "./open.ts";
import type { Migration } from "./schema.ts";

/** The last two are writes, named for SQLite's `synchronous` setting. */
export type Mode = "read" | "FULL" | "NORMAL";

/** A connection to whichever file is now at the store's path. It opens on first use, and only a write makes the file. */
export class Connection {
  #open?: { db: Db; inode: number | null | undefined; checked?: boolean; synchronous?: Mode };

  constructor(private path: string, private migrations: Migration[], private onOpen: (db: Db) => void) {}

  get db(): Db | undefined {
    return this.#open?.db;
  }

  begin(mode: Mode): Db {
    // Saves to a file that was deleted or replaced under us would be lost.
    const inode = this.#inode();
    if (this.#open && (this.#open.inode !== inode || (inode === undefined && mode !== "read"))) this.close();
    const isNew = !this.#open;
    const open = this.#open ??= inode === undefined && mode === "read"
      ? { db: openEmpty(this.migrations), inode }
      : { db: openFile(this.path, this.migrations), inode: this.#inode() };
    const { db } = open;
    if (isNew) this.onOpen(db);
    if (mode !== "read") {
      if (!open.checked) checkSoundness(db, this.path);
      if (open.synchronous !== mode) db.exec(`PRAGMA synchronous = ${mode}`);
      Object.assign(open, { checked: true, synchronous: mode });
    }
    db.run(mode === "read" ? "BEGIN" : "BEGIN IMMEDIATE");
    // A newer Holdall may have migrated the store since we opened it.
    const version = db.value<number>("PRAGMA user_version")!;
    if (version > this.migrations.length) throw tooNew(this.path, version, this.migrations.length);
    return db;
  }

  rollBack(): void {
    if (this.#open?.db.connection.isTransaction) this.#open.db.exec("ROLLBACK");
  }

  close(): void {
    this.#open?.db.connection.close();
    this.#open = undefined;
  }

  hasFile(): boolean {
    return this.#inode() !== undefined;
  }

  /** Undefined where there is no file. */
  #inode(): number | null | undefined {
    try {
      return Deno.statSync(this.path).ino;
    } catch (error) {
      if (error instanceof Deno.errors.NotFound) return undefined;
      throw error;
    }
  }
}
