import type { DatabaseSync } from "node:sqlite";
import { messageOf, ToolError } from "../../../../core/errors.ts";
import { quote } from "../../../../core/json.ts";
import { didYouMean } from "../../../../core/near.ts";
import { type Cut, page, type Paging } from "../../../../core/paging.ts";
import { CODE, codeOf } from "./faults.ts";
import { isPlainName, quoteName } from "./sql_text.ts";

export interface Relation {
  name: string;
  type: "table" | "view" | "virtual";
}

export interface Column {
  cid: number;
  name: string;
  type: string;
  notnull: boolean;
  defaultValue: string | null;
  /** Its place in the primary key, from 1, or 0. */
  pk: number;
  generated: false | "virtual" | "stored";
}

export interface ForeignKey {
  columns: string[];
  table: string;
  references: string[];
  onUpdate: string;
  onDelete: string;
}

export interface TableList extends Cut {
  tables: string[];
  views: string[];
  schema: string;
}

// deno-lint-ignore no-explicit-any
const rows = (db: DatabaseSync, sql: string, ...params: string[]): any[] => db.prepare(sql).all(...params);

/** Leaves out SQLite's own tables, and those behind a virtual one. */
export function listRelations(db: DatabaseSync, pattern = "%"): Relation[] {
  return rows(
    db,
    `SELECT name, type FROM pragma_table_list
     WHERE type <> 'shadow' AND name NOT LIKE 'sqlite\\_%' ESCAPE '\\' AND name LIKE ? ORDER BY name`,
    pattern,
  );
}

/** A table's or view's name as the database spells it. */
export function findRelation(db: DatabaseSync, name: string): Relation {
  const [found] = rows(db, "SELECT name, type FROM pragma_table_list WHERE name = ? COLLATE NOCASE", name);
  if (found) return found;
  throw noSuchRelation(name, listRelations(db));
}

export function noSuchRelation(name: string, relations: Relation[]): ToolError {
  return new ToolError("not_found", `The database has no table or view ${quote(name)}`, {
    hint: didYouMean(name, relations.map(({ name }) => name), "Call sqlite_list_tables"),
  });
}

export function columnsOf(db: DatabaseSync, table: string): Column[] {
  return rows(db, "SELECT * FROM pragma_table_xinfo(?) WHERE hidden <> 1", table).map((column) => ({
    cid: column.cid,
    name: column.name,
    type: column.type,
    notnull: Boolean(column.notnull),
    defaultValue: column.dflt_value,
    pk: column.pk,
    generated: column.hidden > 1 && (column.hidden === 2 ? "virtual" : "stored"),
  }));
}

function foreignKeysOf(db: DatabaseSync, table: string): ForeignKey[] {
  const parts = rows(db, "SELECT * FROM pragma_foreign_key_list(?) ORDER BY id DESC, seq", table);
  return [...Map.groupBy(parts, ({ id }) => id).values()].map((key) => ({
    columns: key.map(({ from }) => from),
    table: key[0].table,
    references: key[0].to === null ? primaryKey(columnsOf(db, key[0].table)) : key.map(({ to }) => to),
    onUpdate: key[0].on_update,
    onDelete: key[0].on_delete,
  }));
}

function primaryKey(columns: Column[]): string[] {
  return columns.filter(({ pk }) => pk).sort((a, b) => a.pk - b.pk).map(({ name }) => name);
}

export function countRows(db: DatabaseSync, table: string): number {
  return rows(db, `SELECT count(*) AS n FROM ${quoteName(table)}`)[0].n;
}

export function describeTable(db: DatabaseSync, wanted: string): Record<string, unknown> {
  const { name } = findRelation(db, wanted);
  const objects = rows(
    db,
    `SELECT type, name, sql FROM (SELECT * FROM sqlite_master UNION ALL SELECT * FROM sqlite_temp_master)
     WHERE tbl_name = ? COLLATE NOCASE`,
    name,
  );
  const indexes = rows(db, "SELECT * FROM pragma_index_list(?)", name).map((index) => {
    const columns = rows(db, "SELECT name FROM pragma_index_info(?)", index.name).map(({ name }) => name);
    // Only its SQL says what an index on an expression or on some rows covers.
    const sql = index.partial || columns.includes(null)
      ? objects.find(({ name }) => name === index.name)?.sql
      : undefined;
    return { name: index.name, unique: Boolean(index.unique), columns, sql };
  });
  return {
    name,
    columns: columnsOf(db, name),
    foreignKeys: foreignKeysOf(db, name),
    indexes,
    triggers: objects.filter(({ type }) => type === "trigger").map(({ name, sql }) => ({ name, sql })),
    rowCount: countRows(db, name),
    sql: objects.find(({ type }) => type === "table" || type === "view")?.sql ?? null,
  };
}

export function listTables(db: DatabaseSync, { pattern, ...paging }: Paging & { pattern?: string }): TableList {
  const { items, ...cut } = page(listRelations(db, pattern), paging);
  return { ...tableList(items, items.map((one) => schemaLine(db, one))), ...cut };
}

export function tableList(items: Relation[], lines: string[]): Omit<TableList, keyof Cut> {
  const names = (views: boolean) => items.filter(({ type }) => (type === "view") === views).map(({ name }) => name);
  return { tables: names(false), views: names(true), schema: lines.join("\n") };
}

const plain = (name: string) => isPlainName(name) ? name : quoteName(name).replaceAll("\n", "\\n");
const group = (names: string[]) => `(${names.map(plain).join(", ")})`;

/** As in: `Album(AlbumId INTEGER PK, Title TEXT, ArtistId INTEGER -> Artist.ArtistId) 347 rows`. */
export function schemaLine(db: DatabaseSync, { name, type }: Relation): string {
  try {
    const keys = foreignKeysOf(db, name);
    const columns = columnsOf(db, name).map((column) => {
      const targets = keys.filter(({ columns }) => columns.length === 1 && columns[0] === column.name)
        .map(({ table, references }) => `-> ${[table, ...references].map(plain).join(".")}`);
      return [plain(column.name), column.type.replace(/\s+/g, " "), column.pk ? "PK" : "", ...targets]
        .filter(Boolean).join(" ");
    });
    const composite = keys.filter(({ columns }) => columns.length > 1)
      .map(({ columns, table, references }) => `${group(columns)} -> ${plain(table)}${group(references)}`);
    // Counting a view would run its whole query.
    const size = type === "view" ? "view" : `${countRows(db, name)} rows`;
    return `${plain(name)}(${[...columns, ...composite].join(", ")}) ${size}`;
  } catch (error) {
    // A broken view, or a virtual table whose module is missing, must not hide the rest.
    if (codeOf(error) !== CODE.ERROR) throw error;
    return `${plain(name)} cannot be read: ${messageOf(error)}`;
  }
}
