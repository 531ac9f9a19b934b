import { join } from "node:path";
import { isToolError } from "../core/errors.ts";
import type { Policy } from "../core/policy.ts";
import type { Db } from "./db.ts";
import { explain, isBusy, tooNew } from "./failures.ts";
import { checkSoundness, openEmpty, openFile } from "./open.ts";
import { type Migration, MIGRATIONS } from "./schema.ts";
import { emptyLog, HOMES, rewrite } from "./scrub.ts";

type Place = Pick<Policy, "storeDir" | "timeoutMs">;
/** The last two are writes, named for SQLite's `synchronous` setting. */
type Mode = "read" | "FULL" | "NORMAL";

/** Something that must be true of the store before any work sees it. */
export interface Rule {
  isBroken(db: Db): boolean;
  mend(db: Db): void;
}

const MOST_BYTES_SCRUBBED_AT_ONCE = 1 << 20;
const SCRUB_DELAY_MS = 5000;

const stores = new Map<Place, Store>();
const sleeper = new Int32Array(new SharedArrayBuffer(4));

/** The store that all modules of this cell share, so that one's transaction can hold another's calls. */
export function storeFor(policy: Place): Store {
  if (!stores.has(policy)) stores.set(policy, new Store(policy));
  return stores.get(policy)!;
}

/** The last process to close a store folds its log into the file, which then holds everything. */
export function closeStores(): void {
  for (const store of stores.values()) store.close();
}

/**
 * One SQLite file, which many processes use at once. It opens on first use, and its failures come as ToolErrors.
 * `work` must be synchronous and must not keep `db`. A transaction begun inside another joins it.
 */
export class Store {
  readonly path: string;
  rule?: Rule;
  #waitMs: number;
  #open?: { db: Db; inode: number | null | undefined; checked?: boolean; synchronous?: Mode };
  #mode?: Mode;
  /** The tables that something was erased from, and that have not been rewritten since. */
  #unscrubbed = new Set<string>();
  #scrubTimer?: ReturnType<typeof setTimeout>;

  constructor({ storeDir, timeoutMs }: Place, private migrations: Migration[] = MIGRATIONS) {
    this.path = join(storeDir, "store.sqlite");
    // Within the deadline, so that the caller hears of the lock.
    this.#waitMs = timeoutMs * 0.75;
  }

  /** Sees the store as of one moment, and waits for no writer. */
  read<T>(work: (db: Db) => T): T {
    return this.#transact("read", work);
  }

  /** All or nothing, and on the disk when it returns. Other writers wait meanwhile, so keep it short. */
  write<T>(work: (db: Db) => T): T {
    return this.#transact("FULL", work);
  }

  /** `write` for what can be made again, such as a scan. It is quicker, and survives a kill but not a power cut. */
  writeDerived<T>(work: (db: Db) => T): T {
    return this.#transact("NORMAL", work);
  }

  /** `write` for a deletion, whose bytes then leave the disk. A large store's stray copies go once deleting pauses. */
  erase<T>(what: keyof typeof HOMES, work: (db: Db) => T): T {
    const result = this.write((db) => {
      const changes = () => db.value("SELECT total_changes()"), before = changes();
      const result = work(db);
      if (changes() !== before) { for (const table of HOMES[what]) this.#unscrubbed.add(table); }
      return result;
    });
    if (!this.#unscrubbed.size) return result;
    this.#scrubLater();
    if (this.#mode) return result;
    if (this.#open!.db.bytes() <= MOST_BYTES_SCRUBBED_AT_ONCE) this.#scrub();
    else emptyLog(this.#open!.db);
    return result;
  }

  #scrub(): void {
    try {
      if (!this.#unscrubbed.size || this.#inode() === undefined) return;
      this.writeDerived((db) => rewrite(db, this.#unscrubbed));
      if (emptyLog(this.#open!.db)) this.#unscrubbed.clear();
      else this.#scrubLater();
    } catch (error) {
      if (!isToolError(error)) throw error;
      // The deletion itself stands, and what is in the way, such as a lock, may pass.
      this.#scrubLater();
    }
  }

  #scrubLater(): void {
    clearTimeout(this.#scrubTimer);
    Deno.unrefTimer(Number(this.#scrubTimer = setTimeout(() => this.#scrub(), SCRUB_DELAY_MS)));
  }

  /** The next use opens it again. */
  close(): void {
    this.#scrub();
    clearTimeout(this.#scrubTimer);
    this.#disconnect();
  }

  #disconnect(): void {
    this.#open?.db.connection.close();
    this.#open = undefined;
  }

  #transact<T>(mode: Mode, work: (db: Db) => T): T {
    if (this.#mode === "read" && mode !== "read") throw new Error("Cannot write to the store inside a read");
    if (this.#mode) return work(this.#open!.db);
    try {
      const db = this.#whenUnlocked(() => this.#beginMended(mode));
      this.#mode = mode;
      const result = work(db);
      db.run("COMMIT");
      return result;
    } catch (error) {
      throw explain(error, this.path);
    } finally {
      this.#mode = undefined;
      this.#rollBack();
    }
  }

  #beginMended(mode: Mode): Db {
    const db = this.#begin(mode);
    if (!this.rule?.isBroken(db)) return db;
    this.#rollBack();
    const writing = this.#begin("NORMAL");
    this.rule.mend(writing);
    writing.run("COMMIT");
    return this.#beginMended(mode);
  }

  #begin(mode: Mode): Db {
    // Saves to a file that was deleted or replaced under us would be lost.
    const inode = this.#inode();
    if (this.#open && (this.#open.inode !== inode || (inode === undefined && mode !== "read"))) this.#disconnect();
    const open = this.#open ??= inode === undefined && mode === "read"
      ? { db: openEmpty(this.migrations), inode }
      : { db: openFile(this.path, this.migrations), inode: this.#inode() };
    const { db } = open;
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

  #whenUnlocked<T>(attempt: () => T): T {
    const deadline = performance.now() + this.#waitMs;
    while (true) {
      try {
        return attempt();
      } catch (error) {
        if (!isBusy(error) || performance.now() > deadline) throw error;
        this.#rollBack();
        Atomics.wait(sleeper, 0, 0, 1 + Math.random());
      }
    }
  }

  #rollBack(): void {
    if (this.#open?.db.connection.isTransaction) this.#open.db.exec("ROLLBACK");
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
