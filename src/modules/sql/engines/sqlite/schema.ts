import { DatabaseSync } from "node:sqlite";
import { messageOf, ToolError } from "../../../../core/errors.ts";
import { quote } from "../../../../core/json.ts";
import { didYouMean } from "../../../../core/near.ts";
import type { ForeignKey, Outline, Relation } from "../../engine.ts";
import { CODE, codeOf } from "./faults.ts";
import { quoteName } from "./sql_text.ts";

/** A row of SQLite's own tables and PRAGMAs, whose columns are text but for those named. */
type Row<Numbers extends string = never> = Record<string, string> & Record<Numbers, number>;

export function rows<Numbers extends string = never>(
  db: DatabaseSync,
  sql: string,
  ...params: string[]
): Row<Numbers>[] {
  return db.prepare(sql).all(...params) as Row<Numbers>[];
}

const toRelation = ({ name, type }: Row): Relation => ({ name, isView: type === "view" });

/** Leaves out SQLite's own tables, and those behind a virtual one. */
export function listRelations(db: DatabaseSync): Relation[] {
  const sql = "SELECT name, type FROM pragma_table_list WHERE type <> 'shadow' AND name NOT GLOB 'sqlite_*'";
  return rows(db, sql).map(toRelation);
}

/** Tests names with SQLite's own LIKE. */
export function likeMatcher(pattern = "%"): { fits(name: string): boolean } & Disposable {
  const db = new DatabaseSync(":memory:"), like = db.prepare("SELECT 1 WHERE ? LIKE ?");
  return { fits: (name) => like.all(name, pattern).length > 0, [Symbol.dispose]: () => db.close() };
}

/** A table's or view's name as the database spells it. */
export function findRelation(db: DatabaseSync, name: string): Relation {
  const [found] = rows(db, "SELECT name, type FROM pragma_table_list WHERE name = ? COLLATE NOCASE", name);
  if (found) return toRelation(found);
  throw noSuchRelation(name, listRelations(db));
}

export function noSuchRelation(name: string, relations: Relation[]): ToolError {
  return new ToolError("not_found", `The database has no table or view ${quote(name)}`, {
    hint: didYouMean(name, relations.map(({ name }) => name), "Call sqlite_list_tables"),
  });
}

/** `pk` is a column's place in the primary key, from 1, or 0. */
export function columnsOf(db: DatabaseSync, table: string) {
  const sql = "SELECT * FROM pragma_table_xinfo(?) WHERE hidden <> 1";
  return rows<"cid" | "pk" | "hidden">(db, sql, table).map((column) => ({
    cid: column.cid,
    name: column.name,
    type: column.type,
    notnull: Boolean(column.notnull),
    defaultValue: column.dflt_value as string | null,
    pk: column.pk,
    generated: column.hidden > 1 && (column.hidden === 2 ? "virtual" : "stored"),
  }));
}

export function foreignKeysOf(db: DatabaseSync, table: string): ForeignKey[] {
  const parts = rows(db, "SELECT * FROM pragma_foreign_key_list(?) ORDER BY id DESC, seq", table);
  return [...Map.groupBy(parts, ({ id }) => id).values()].map((key) => ({
    columns: key.map(({ from }) => from),
    table: key[0].table,
    references: key[0].to === null ? primaryKey(columnsOf(db, key[0].table)) : key.map(({ to }) => to),
    onUpdate: key[0].on_update,
    onDelete: key[0].on_delete,
  }));
}

function primaryKey(columns: { name: string; pk: number }[]): string[] {
  return columns.filter(({ pk }) => pk).sort((a, b) => a.pk - b.pk).map(({ name }) => name);
}

export function countRows(db: DatabaseSync, table: string): number {
  return rows<"n">(db, `SELECT count(*) AS n FROM ${quoteName(table)}`)[0].n;
}

export function outlineOf(db: DatabaseSync, { name, isView }: Relation): Outline | { unreadable: string } {
  try {
    // SQLite ignores the length of a text type.
    const columns = columnsOf(db, name)
      .map(({ name, type, pk }) => ({ name, type: type.replace(/(?<=CHAR) *\(\d+\)$/i, ""), isKey: pk > 0 }));
    // Counting a view would run its whole query.
    return { columns, foreignKeys: foreignKeysOf(db, name), rowCount: isView ? undefined : countRows(db, name) };
  } catch (error) {
    // The view is broken, or the virtual table's module is missing.
    if (codeOf(error) !== CODE.ERROR) throw error;
    return { unreadable: `it cannot be read (${messageOf(error)})` };
  }
}

/** A relation that cannot be read has none. */
export function columnNames(db: DatabaseSync, name: string): string[] {
  try {
    return columnsOf(db, name).map(({ name }) => name);
  } catch (error) {
    if (codeOf(error) !== CODE.ERROR) throw error;
    return [];
  }
}
