import { join } from "node:path";
import { isToolError } from "../core/errors.ts";
import type { Policy } from "../core/policy.ts";
import { Connection, type Mode } from "./connection.ts";
import type { Db } from "./db.ts";
import { explain, isBusy } from "./failures.ts";
import { type Migration, MIGRATIONS } from "./schema.ts";
import { emptyLog, type HOMES, marking, needsScrub, scrub } from "./scrub.ts";

type Place = Pick<Policy, "storeDir" | "timeoutMs">;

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
  #connection: Connection;
  #mode?: Mode;
  #scrubTimer?: ReturnType<typeof setTimeout>;

  constructor({ storeDir, timeoutMs }: Place, migrations: Migration[] = MIGRATIONS) {
    this.path = join(storeDir, "store.sqlite");
    this.#connection = new Connection(this.path, migrations, (db) => needsScrub(db) && this.#scrubLater());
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
    const result = this.write((db) => marking(db, what, work)), db = this.#connection.db!;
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
    const { db } = this.#connection;
    if (this.#scrubTimer && db && db.bytes() <= MOST_BYTES_SCRUBBED_AT_EXIT) this.#scrub();
    this.#cancelScrub();
    this.#connection.close();
  }

  #scrub(): void {
    this.#cancelScrub();
    try {
      if (!this.#connection.hasFile()) return;
      this.writeDerived(scrub);
      if (!emptyLog(this.#connection.db!)) this.#scrubLater();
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

  #transact<T>(mode: Mode, work: (db: Db) => T): T {
    if (this.#mode === "read" && mode !== "read") throw new Error("Cannot write to the store inside a read");
    if (this.#mode) return work(this.#connection.db!);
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
      this.#connection.rollBack();
    }
  }

  #beginMended(mode: Mode): Db {
    const db = this.#connection.begin(mode);
    if (!this.rule?.isBroken(db)) return db;
    this.#connection.rollBack();
    const writing = this.#connection.begin("NORMAL");
    this.rule.mend(writing);
    writing.run("COMMIT");
    return this.#beginMended(mode);
  }

  #whenUnlocked<T>(attempt: () => T): T {
    const deadline = performance.now() + this.#waitMs;
    while (true) {
      try {
        return attempt();
      } catch (error) {
        if (!isBusy(error) || performance.now() > deadline) throw error;
        this.#connection.rollBack();
        Atomics.wait(sleeper, 0, 0, 1 + Math.random());
      }
    }
  }
}
