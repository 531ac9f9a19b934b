import type { DatabaseSync } from "node:sqlite";
import type { Table } from "../../../formats/tables/table.ts";
import { foldCase, quoteName } from "../engines/sqlite/sql_text.ts";
import { addUnicodeCase } from "../functions/text.ts";
import { type Catalog, clash } from "./catalog.ts";
import { copyTable } from "./copy.ts";
import type { LocatedTable } from "./locations.ts";
import { covers, type Held, identityOf, isNeeded, type Need } from "./spec.ts";

/** Past this, an in-memory database spills its tables to SQLite's temporary file. */
const IN_MEMORY_BYTES = 32 << 20;
const COSTLY_MS = 200;

/** A connection, and the tables of other files that have been put in it. */
export class Workspace {
  #held = new Map<string, Held>();
  /** Whether filling it again would be slow. */
  costly = false;

  /** Only a `scratch` database takes tables itself. Any other gets temporary ones. */
  constructor(readonly db: DatabaseSync, private scratch = false) {
    addUnicodeCase(db);
    // A large sort may use a second core.
    db.exec("PRAGMA threads = 2");
  }

  /** Drops each table that this call does not have, or whose file has changed. */
  keepOnly(catalog: Catalog): void {
    const current = new Set(catalog.tables.values().flatMap((table) => "failure" in table ? [] : [identityOf(table)]));
    for (const held of this.#held.values()) if (!current.has(identityOf(held.spec))) this.#drop(held);
  }

  /** For a workspace whose own database is the caller's, `shown`. */
  refuseClashes({ tables }: Catalog, shown: string): void {
    for (
      const { name } of this.db.prepare("SELECT name FROM main.sqlite_master WHERE type IN ('table', 'view')").all()
    ) {
      const table = tables.get(foldCase(String(name)));
      if (table) throw clash(table, shown);
    }
  }

  /** The table, if it is here with the columns that are needed. */
  find({ spec }: LocatedTable, need: Need): Held | undefined {
    const held = this.#held.get(spec.name);
    return held && (!held.about || covers(held.about, need)) ? held : undefined;
  }

  /** Puts the table in, whole or not at all. `onWork` is called often meanwhile. */
  async add(located: LocatedTable, need: Need, onWork: () => void): Promise<Held> {
    const { db } = this, { spec } = located, started = performance.now();
    // A table that is wanted again for other columns gets all that there are.
    const lacking = this.#held.get(spec.name);
    if (lacking) this.#drop(lacking);
    db.exec("BEGIN");
    try {
      const held = { spec, ...await this.#fill(located, lacking ? {} : need, onWork) };
      db.exec("COMMIT");
      this.#held.set(spec.name, held);
      return held;
    } finally {
      if (db.isTransaction) db.exec("ROLLBACK");
      this.costly ||= performance.now() - started > COSTLY_MS;
    }
  }

  async #fill({ spec, copy }: LocatedTable, need: Need, onWork: () => void): Promise<Omit<Held, "spec">> {
    const { name, shown } = spec;
    if (copy) {
      const about: Table = { ...copy.about, columns: copy.about.columns.filter(({ name }) => isNeeded(name, need)) };
      copyTable(
        { path: copy.path, shown, table: name, columns: about.columns.map(({ name }) => name) },
        this.db,
        name,
        onWork,
      );
      return { schema: "temp", about };
    }
    if (!("source" in spec)) return (copyTable(spec, this.db, name, onWork), { schema: "temp" });
    const schema = this.scratch && this.#bytes() + spec.bytes < IN_MEMORY_BYTES ? "main" : "temp";
    const { fillTable } = await import("./fill.ts");
    return { schema, about: await fillTable(this.db, `${schema}.${quoteName(name)}`, spec, onWork) };
  }

  #drop({ spec, schema }: Held): void {
    this.db.prepare(`DROP TABLE ${schema}.${quoteName(spec.name)}`).run();
    this.#held.delete(spec.name);
  }

  #bytes(): number {
    const sql = "SELECT (page_count - freelist_count) * 4096 AS bytes FROM pragma_page_count, pragma_freelist_count";
    return Number(this.db.prepare(sql).all()[0].bytes);
  }
}
