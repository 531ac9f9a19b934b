import type { DatabaseSync } from "node:sqlite";
import { ToolError } from "../../../../core/errors.ts";
import { quote } from "../../../../core/json.ts";
import { didYouMean } from "../../../../core/near.ts";
import { cut } from "../../../../core/paging.ts";
import type { Table } from "../../../../formats/tables/table.ts";
import { fit } from "../../shown.ts";
import { takeFitting } from "../../sizes.ts";
import type { TableRequest } from "./describe.ts";
import { columnsOf, countRows, findRelation } from "./schema.ts";
import { select } from "./select.ts";
import { foldCase, quoteName } from "./sql_text.ts";
import type { SqlValue } from "../../values.ts";

export interface ProfileRequest extends TableRequest {
  columns?: string[];
}

const TYPES = ["integer", "real", "text", "blob"];
const FRAME_BYTES = 100;
const TOP = 5;
const VALUE_BYTES = 120;

export function profile(db: DatabaseSync, request: ProfileRequest, room: number, about?: Table) {
  const { name: table } = findRelation(db, request.table_name);
  const all = columnsOf(db, table).map(({ name }) => name);
  const find = (wanted: string) => {
    const found = all.find((name) => foldCase(name) === foldCase(wanted));
    if (found !== undefined) return found;
    const hint = didYouMean(wanted, all, "sqlite_describe_table lists its columns");
    throw new ToolError("not_found", `${quote(table)} has no column ${quote(wanted)}`, { hint });
  };
  const { offset, limit = Infinity } = request, names = request.columns?.length ? request.columns.map(find) : all;
  const profiles = names.slice(offset, offset + limit).values().map((name) => {
    const { doubt, type } = about?.columns.find((column) => column.name === name) ?? {};
    const isInDoubt = doubt || (about?.rowDoubts.length && type !== "TEXT");
    return { ...profileColumn(db, table, name), ...isInDoubt && { min: null, max: null, mean: null } };
  });
  const columns = takeFitting(profiles, room - FRAME_BYTES);
  const paging = cut(offset, columns.length, offset + columns.length < names.length);
  return { rowCount: countRows(db, table), columns, ...paging };
}

function profileColumn(db: DatabaseSync, table: string, name: string): object {
  const values = `(SELECT ${quoteName(name)} AS v FROM ${quoteName(table)})`;
  const [[nulls, min, max, mean, ...counts]] = rowsOf(
    db,
    `SELECT count(*) - count(v), min(v), max(v), avg(v) FILTER (WHERE typeof(v) IN ('integer', 'real')),
       ${TYPES.map((type) => `count(*) FILTER (WHERE typeof(v) = '${type}')`)} FROM ${values}`,
  );
  const top = rowsOf(
    db,
    `WITH "holdall:groups" AS MATERIALIZED (SELECT v, count(*) AS n FROM ${values} WHERE v NOT NULL GROUP BY v)
     SELECT v, n, (SELECT count(*) FROM "holdall:groups") FROM "holdall:groups" ORDER BY n DESC, v LIMIT ${TOP}`,
  );
  return {
    name,
    types: Object.fromEntries(TYPES.flatMap((type, at) => counts[at] ? [[type, Number(counts[at])]] : [])),
    nulls: Number(nulls),
    distinct: Number(top[0]?.[2] ?? 0),
    min: fit(min, VALUE_BYTES),
    max: fit(max, VALUE_BYTES),
    mean: fit(mean, VALUE_BYTES),
    top: top.map(([value, count]) => ({ value: fit(value, VALUE_BYTES), count: Number(count) })),
  };
}

function rowsOf(db: DatabaseSync, sql: string): SqlValue[][] {
  const rows: SqlValue[][] = [];
  select(db, { sql }, () => ({ add: (row) => rows.push(row) > 0 }));
  return rows;
}
