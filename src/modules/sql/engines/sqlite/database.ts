import type { DatabaseSync } from "node:sqlite";
import { limitTempFiles } from "../../../../core/temp_limit.ts";
import type { Table } from "../../../../formats/tables/table.ts";
import type { Query, Relation } from "../../engine.ts";
import { MEMORY, type Surroundings } from "../../source.ts";
import { connect, kept } from "./connection.ts";
import { explain } from "./explain.ts";
import { columnNames, listRelations } from "./schema.ts";

/** `notes` tell of the judgements made in reading the data files that it uses. Work on one such table is told `about` it. */
export type Work<T> = (db: DatabaseSync, notes: string[], about?: Table) => T;

/** A `shortcut` is SQL that gives the query's rows sooner. */
export type SqlWork<T> = (db: DatabaseSync, notes: string[], shortcut?: string) => T;

/** A lone database. Like a `DataSource`, it turns SQLite's errors into ones that a caller can act on. */
export class Database {
  constructor(
    readonly path: string,
    private info: Deno.FileInfo | undefined,
    private shown: string,
    private ctx: Surroundings,
  ) {}

  with<T>(work: Work<T>): T {
    let db;
    limitTempFiles(this.info?.size ?? 0);
    try {
      db = this.info ? kept.open(this.path, this.info) : connect(MEMORY);
      return work(db, []);
    } catch (error) {
      throw explain(error, { db, shown: this.shown, policy: this.ctx.policy });
    } finally {
      if (!this.info) db?.close();
    }
  }

  relations(): Relation[] {
    return this.with(listRelations);
  }

  columnNames(table: string): string[] {
    return this.with((db) => columnNames(db, table));
  }

  filesRead(_sql: string): string[] {
    return this.info ? [this.path] : [];
  }

  withSql<T>(_query: Query, work: SqlWork<T>): T {
    return this.with((db) => work(db, []));
  }

  withTable<T>(_name: string, work: Work<T>): T {
    return this.with(work);
  }
}
