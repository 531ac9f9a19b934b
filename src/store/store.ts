import { join } from "node:path";
import { isToolError } from "../core/errors.ts";
import type { Policy } from "../core/policy.ts";
import type { Db } from "./db.ts";
import { explain, isBusy, tooNew } from "./failures.ts";
import { checkSoundness, openEmpty, openFile } from "./open.ts";
import { type Migration, MIGRATIONS } from "./schema.ts";
import { emptyLog, type HOMES, marking, needsScrub, scrub } from "./scrub.ts";

type Place = Pick<Policy, "storeDir" | "timeoutMs">;
/** The last two are writes, named for SQLite's `synchronous` setting. */
type Mode = "read" | "FULL" | "NORMAL";

/** Something that must be true of the store before any work sees it. */
export interface Rule {
  isBroken(db: Db): boolean;
  mend(db: Db): void;
}

const MOST_BYTES_SCRUBBED_AT_ONCE = 1 << 20;
/** A cell has little time to close in. The next process to open a larger store scrubs it. */
const MOST_BYTES_SCRUBBED_AT_EXIT = 16 << 20;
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
    const result = this.write((db) => marking(db, what, work)), { db } = this.#open!;
    if (!needsScrub(db)) return result;
    this.#scrubLater();
    // Inside a wider transaction, nothing is deleted yet.
    if (this.#mode) return result;
    if (db.bytes() <= MOST_BYTES_SCRUBBED_AT_ONCE) this.#scrub();
    else emptyLog(db);
    return result;
  }

  /** The next use opens it again. */
  close(): void {
    if (this.#scrubTimer && this.#open && this.#open.db.bytes() <= MOST_BYTES_SCRUBBED_AT_EXIT) this.#scrub();
    this.#disconnect();
  }

  #scrub(): void {
    this.#cancelScrub();
    try {
      if (this.#inode() === undefined) return;
      this.writeDerived(scrub);
      if (!emptyLog(this.#open!.db)) this.#scrubLater();
    } catch (error) {
      if (!isToolError(error)) throw error;
      // The deletion itself stands, and what is in the way, such as a lock, may pass.
      this.#scrubLater();
    }
  }

  #scrubLater(): void {
    this.#cancelScrub();
    Deno.unrefTimer(Number(this.#scrubTimer = setTimeout(() => this.#scrub(), SCRUB_DELAY_MS)));
  }

  #cancelScrub(): void {
    clearTimeout(this.#scrubTimer);
    this.#scrubTimer = undefined;
  }

  #disconnect(): void {
    this.#cancelScrub();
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
    const isNew = !this.#open;
    const open = this.#open ??= inode === undefined && mode === "read"
      ? { db: openEmpty(this.migrations), inode }
      : { db: openFile(this.path, this.migrations), inode: this.#inode() };
    const { db } = open;
    if (isNew && needsScrub(db)) this.#scrubLater();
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
