import type { DatabaseSync } from "node:sqlite";
import type { Query } from "../engine.ts";
import { foldCase, splitStatements } from "../engines/sqlite/sql_text.ts";
import { objectionsTo, refuse } from "./doubts.ts";
import { arrangeIndexes } from "./lookups.ts";
import { type Mentions, mentionsOf } from "./mentions.ts";
import type { LocatedTable, Locations } from "./locations.ts";
import { notesOn } from "./remarks.ts";
import { shortcutFor } from "./shortcut.ts";
import type { Held } from "./spec.ts";

const MAX_NOTES = 12;
const TEMPORARY_NOTE = "sqlite_master leaves out some tables of files. sqlite_list_tables has them all";

/** A connection that has the tables which a call's SQL names. */
export class Stage {
  private constructor(readonly db: DatabaseSync, readonly tables: Held[], private failures: Map<string, unknown>) {}

  /** `home` is the table whose copy `db` has opened. `add` puts any other in. */
  static async set(
    db: DatabaseSync,
    { located, failures }: Locations,
    add: (table: LocatedTable) => Promise<Held>,
    home?: LocatedTable,
  ): Promise<Stage> {
    const tables: Held[] = [];
    for (const table of located) {
      const { spec, copy } = table;
      if (table === home) tables.push({ spec, schema: "main", about: copy?.about, lying: copy });
      else await add(table).then((held) => tables.push(held), (error) => failures.set(foldCase(spec.name), error));
    }
    return new Stage(db, tables, failures);
  }

  /** Runs `work`, which runs the statement, unless that would make a figure of what is in doubt. A write gives `rehearse`. */
  running<T>({ sql, params, limit, offset = 0 }: Query, work: () => T, rehearse?: (sql: string) => undefined): T {
    const { db } = this, mentions = mentionsOf(sql), undo: string[] = [];
    const tables = this.tables.filter(({ spec }) => mentions.tables.has(foldCase(spec.name)));
    if (!tables.length) return work();
    const query = { sql: splitStatements(sql)[0].text, params, limit: limit && offset + limit };
    const objections = objectionsTo(db, query, tables);
    try {
      arrangeIndexes(db, query.sql, tables, Boolean(mentions.keys?.length && !mentions.computesKeys), undo);
      refuse(objections, db, query, rehearse);
      return work();
    } finally {
      // A write that fails may roll them back itself.
      if (undo.length && (!rehearse || db.isTransaction)) db.exec(undo.join(";"));
    }
  }

  /** SQL that gives a query's rows sooner, if there is such. */
  shortcut(sql: string): string | undefined {
    const { spec, lying } = this.tables.find(({ lying }) => lying?.isIndexed) ?? {};
    return spec && shortcutFor(this.db, splitStatements(sql)[0].text, spec.name, lying!.keys!);
  }

  notes(mentions?: Mentions): string[] {
    const notes = this.tables.filter(({ spec }) => mentions?.tables.has(foldCase(spec.name)) ?? true)
      .flatMap((table) => notesOn(table, mentions ?? {}));
    if (mentions?.listsTables && (this.failures.size || this.tables.some(({ schema }) => schema === "temp"))) {
      notes.unshift(TEMPORARY_NOTE);
    }
    return notes.length > MAX_NOTES ? [...notes.slice(0, MAX_NOTES), "More notes were left out"] : notes;
  }

  throwFailure(): void {
    if (this.failures.size) throw this.failures.values().next().value;
  }

  /** A word taken for a table may be something else, so a query fails only on a table that SQLite misses. */
  causeOf(error: unknown): unknown {
    const missing = error instanceof Error && /^no such table: (?:(?:main|temp)\.)?(.*)$/s.exec(error.message)?.[1];
    return missing ? this.failures.get(foldCase(missing)) : undefined;
  }

  /** A misspelt name may be near one of these. */
  unloadedColumns(): { table: string; name: string }[] {
    return this.tables.flatMap(({ spec, about }) =>
      (about?.names ?? []).filter((name) => !about!.columns.some((column) => column.name === name))
        .map((name) => ({ table: spec.name, name }))
    );
  }
}
