import type { DatabaseSync } from "node:sqlite";
import type { Context } from "../../../core/context.ts";
import { foldCase, quoteName } from "../engines/sqlite/sql_text.ts";
import type { Cached } from "./cache.ts";
import type { Catalog } from "./catalog.ts";
import { copyTable } from "./copy.ts";
import { rescannedColumns } from "./lookups.ts";
import type { Note, TableSpec } from "../../../formats/tables/table.ts";

/** Past this, an in-memory database spills its tables to SQLite's temporary file. */
const IN_MEMORY_BYTES = 32 << 20;

const identity = ({ name, options, version, once, shown }: TableSpec) =>
  JSON.stringify([name, options, version, once, shown]);

/** A connection, and the tables of other files that have been put in it. */
export class Workspace {
  #held = new Map<string, { identity: string; schema: string; notes: Note[] }>();
  /** The statement that has indexes, and the SQL that takes them away. */
  #indexed?: { sql?: string; undo: string[] };
  /** Whether filling it again would be slow. */
  costly = false;

  /** Only a `scratch` database takes tables itself. Any other gets temporary ones. */
  constructor(readonly db: DatabaseSync, private scratch = false) {}

  /** Drops each table that this call does not have, or whose file has changed. */
  keepOnly(catalog: Catalog): void {
    const current = new Set(catalog.tables.values().flatMap((table) => "failure" in table ? [] : [identity(table)]));
    for (const [name, { identity, schema }] of this.#held) {
      if (current.has(identity)) continue;
      this.db.prepare(`DROP TABLE ${schema}.${quoteName(name)}`).run();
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
    this.#held.set(spec.name, { identity: identity(spec), schema, notes });
    if (this.#indexed) this.#indexed.sql = "";
  }

  /** Indexes what `sql` looks up row by row. An index changes the order of rows, so no other statement meets it. */
  indexFor(sql: string | undefined, home?: TableSpec): void {
    if (this.#indexed && this.#indexed.sql === sql) return;
    const { db } = this;
    db.exec(this.#indexed?.undo.join(";") ?? "");
    const { undo } = this.#indexed = { sql, undo: [] as string[] };
    for (const [folded, columns] of sql ? rescannedColumns(db, sql) : []) {
      const name = quoteName(folded);
      let schema = this.#held.entries().find(([held]) => foldCase(held) === folded)?.[1].schema;
      if (home && foldCase(home.name) === folded) {
        db.exec(`CREATE TEMP TABLE ${name} AS SELECT * FROM main.${name}`);
        undo.push(`DROP TABLE temp.${name}`);
        schema = "temp";
      }
      if (!schema) continue;
      for (const column of columns) {
        const index = `${schema}.${quoteName(`holdall:${undo.length}`)}`;
        db.exec(`CREATE INDEX ${index} ON ${name} (${quoteName(column)})`);
        undo.push(`DROP INDEX IF EXISTS ${index}`);
      }
      // The planner must learn which index narrows a search most. It remembers that without the tables.
      db.exec(`ANALYZE ${schema}.${name}; DROP TABLE ${schema}.sqlite_stat1; DROP TABLE ${schema}.sqlite_stat4`);
    }
  }

  #bytes(): number {
    const sql = "SELECT (page_count - freelist_count) * 4096 AS bytes FROM pragma_page_count, pragma_freelist_count";
    return Number(this.db.prepare(sql).all()[0].bytes);
  }
}
