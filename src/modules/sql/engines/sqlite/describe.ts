import type { DatabaseSync } from "node:sqlite";
import { cut } from "../../../../core/paging.ts";
import { jsonBytes } from "../../../../core/reply_size.ts";
import type { Table } from "../../../../formats/tables/table.ts";
import { remarkOn } from "../../data/remarks.ts";
import { fit } from "../../shown.ts";
import { takeFitting } from "../../sizes.ts";
import { columnsOf, countRows, findRelation, foreignKeysOf, rows } from "./schema.ts";

export interface TableRequest {
  table_name: string;
  /** These page its columns. */
  limit?: number;
  offset: number;
}

const CUT_BYTES = 60;

/** In at most `room` bytes. The columns are paged, and only where they need the room is anything else cut. */
export function describeTable(db: DatabaseSync, request: TableRequest, room: number, about?: Table) {
  const { table_name, offset, limit = Infinity } = request, { name } = findRelation(db, table_name);
  const remarks = new Map(about?.columns.map((column) => [column.name, remarkOn(column)]));
  const all = columnsOf(db, name).map((column) => ({ ...column, remark: remarks.get(column.name) }));
  const wanted = all.slice(offset, offset + limit);
  const whole = { ...partsOf(db, name), rowCount: countRows(db, name) };
  const rest = jsonBytes([name, whole, wanted]) + 2 * CUT_BYTES <= room
    ? whole
    : { ...whole, ...shorten(whole, room / 2) };
  const columns = takeFitting(wanted, room - jsonBytes([name, rest]) - CUT_BYTES);
  const isCut = offset + columns.length < all.length;
  return { name, columns, ...rest, ...isCut && cut(offset, columns.length, true) };
}

function partsOf(db: DatabaseSync, table: string) {
  const objects = rows(
    db,
    `SELECT type, name, sql FROM (SELECT * FROM sqlite_master UNION ALL SELECT * FROM sqlite_temp_master)
     WHERE tbl_name = ? COLLATE NOCASE`,
    table,
  );
  const indexes = rows(db, "SELECT * FROM pragma_index_list(?)", table).map((index) => {
    const columns = rows(db, "SELECT name FROM pragma_index_info(?)", index.name).map(({ name }) => name);
    // Only its SQL says what an index on an expression or on some rows covers.
    const needsSql = index.partial || columns.some((name) => name === null);
    const sql = needsSql ? objects.find(({ name }) => name === index.name)?.sql : undefined;
    return { name: index.name, unique: Boolean(index.unique), columns, sql };
  });
  return {
    foreignKeys: foreignKeysOf(db, table),
    indexes,
    triggers: objects.filter(({ type }) => type === "trigger").map(({ name, sql }) => ({ name, sql })),
    sql: objects.find(({ type }) => type === "table" || type === "view")?.sql ?? null,
  };
}

function shorten(parts: ReturnType<typeof partsOf>, room: number) {
  const share = room / 4;
  const lists = {
    foreignKeys: takeFitting(parts.foreignKeys, share),
    indexes: takeFitting(parts.indexes, share),
    triggers: takeFitting(parts.triggers.map(({ name, sql }) => ({ name, sql: fit(sql, share / 4) })), share),
  };
  const cutLists = (["foreignKeys", "indexes", "triggers"] as const).filter((key) =>
    lists[key].length < parts[key].length
  );
  const omitted = cutLists.length > 0 && { omitted: `Some ${cutLists.join(" and ")}. Pass limit to get them all` };
  return { ...lists, sql: fit(parts.sql, share), ...omitted };
}
