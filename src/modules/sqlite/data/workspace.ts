import type { DatabaseSync } from "node:sqlite";
import type { Context } from "../../../core/context.ts";
import { quoteName } from "../sql_text.ts";
import type { Cached } from "./cache.ts";
import type { Catalog } from "./catalog.ts";
import { copyTable } from "./copy.ts";
import type { Note, TableSpec } from "./table.ts";

/** Past this, an in-memory database spills its tables to SQLite's temporary file. */
const IN_MEMORY_BYTES = 32 << 20;

const identity = ({ name, options, version, once, shown }: TableSpec) =>
  JSON.stringify([name, options, version, once, shown]);

/** A connection, and the tables of other files that have been put in it. */
export class Workspace {
  #held = new Map<string, { identity: string; table: string; notes: Note[] }>();
  /** Whether filling it again would be slow. */
  costly = false;

  /** Only a `scratch` database takes tables itself. Any other gets temporary ones. */
  constructor(readonly db: DatabaseSync, private scratch = false) {}

  /** Drops each table that this call does not have, or whose file has changed. */
  keepOnly(catalog: Catalog): void {
    const current = new Set(catalog.tables.values().flatMap((table) => "failure" in table ? [] : [identity(table)]));
    for (const [name, { identity, table }] of this.#held) {
      if (current.has(identity)) continue;
      this.db.prepare(`DROP TABLE ${table}`).run();
      this.#held.delete(name);
    }
  }

  notesOn(spec: TableSpec): Note[] | undefined {
    return this.#held.get(spec.name)?.notes;
  }

  /** Puts the table in, whole or not at all. */
  async add(spec: TableSpec, cached: Cached | undefined, ctx: Pick<Context, "progress">): Promise<void> {
    const { db } = this;
    const isCopy = cached || spec.format === "database";
    const schema = this.scratch && !isCopy && this.#bytes() + spec.bytes < IN_MEMORY_BYTES ? "main" : "temp";
    const started = performance.now();
    let notes = cached?.notes ?? [];
    db.exec("BEGIN");
    try {
      if (isCopy) copyTable(cached?.path ?? spec.path, cached ? spec.name : spec.options.sheet!, db, spec);
      else notes = await (await import("./load.ts")).loadTable(db, schema, spec, ctx);
      db.exec("COMMIT");
    } finally {
      if (db.isTransaction) db.exec("ROLLBACK");
    }
    this.costly ||= performance.now() - started > 200;
    this.#held.set(spec.name, { identity: identity(spec), table: `${schema}.${quoteName(spec.name)}`, notes });
  }

  #bytes(): number {
    const sql = "SELECT (page_count - freelist_count) * 4096 AS bytes FROM pragma_page_count, pragma_freelist_count";
    return Number(this.db.prepare(sql).all()[0].bytes);
  }
}
