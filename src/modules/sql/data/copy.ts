// Deno allows no ATTACH under scoped permissions, so a table of another database is copied.
import type { DatabaseSync } from "node:sqlite";
import { MAX_FILE_BYTES } from "../../../formats/tables/formats.ts";
import { unreadable } from "../../../formats/tables/table.ts";
import { connect } from "../engines/sqlite/connection.ts";
import { columnsOf } from "../engines/sqlite/schema.ts";
import { select } from "../engines/sqlite/select.ts";
import { quoteName } from "../engines/sqlite/sql_text.ts";
import type { SqlValue } from "../values.ts";
import { Inserter } from "./inserter.ts";

/** Room for what the largest data file grows to. */
const MAX_COPY_BYTES = 2 * MAX_FILE_BYTES;

interface Original {
  path: string;
  shown: string;
  table: string;
  /** Left out, all of them. */
  columns?: string[];
}

/** Copies a table to a temporary one of this name, with its types and collations. */
export function copyTable(original: Original, to: DatabaseSync, name: string, onWork: () => void): void {
  using from = connect(original.path);
  const all = columnsOf(from, original.table),
    wanted = all.filter(({ name }) => original.columns?.includes(name) ?? true);
  // A table needs a column, even where its rows are only counted.
  const columns = (wanted.length ? wanted : all.slice(0, 1)).map(({ name, type }) => ({
    name,
    // Outside a STRICT table, ANY would turn text into numbers.
    type: `${/^(any)?$/i.test(type) ? "" : quoteName(type)} ${collationOf(from, original.table, name)}`,
  }));
  const inserter = Inserter.creating(to, `temp.${quoteName(name)}`, columns);
  let bytes = 0, rows = 0;
  const add = (row: SqlValue[]) => {
    if (rows++ % 1000 === 0) onWork();
    for (const value of row) bytes += typeof value === "string" || value instanceof Uint8Array ? value.length : 4;
    if (bytes <= MAX_COPY_BYTES) return inserter.add(row);
    const hint = "Make that file the dbPath, and put the smaller ones in files";
    throw unreadable(original, "a table in files may hold 2 GB at most", { code: "too_large", hint });
  };
  const sql = `SELECT ${columns.map(({ name }) => quoteName(name))} FROM ${quoteName(original.table)} NOT INDEXED`;
  select(from, { sql }, () => ({ add }));
  inserter.flush();
}

/** No PRAGMA gives a column's collation, but a compound query compares by that of its first part. */
function collationOf(db: DatabaseSync, table: string, column: string): string {
  const [{ nocase, rtrim }] = db.prepare(
    `SELECT x = 'A' AS nocase, x = 'a ' AS rtrim
     FROM (SELECT ${quoteName(column)} AS x FROM ${quoteName(table)} WHERE 0 UNION ALL SELECT 'a' ORDER BY 1 LIMIT 1)`,
  ).all();
  return nocase ? "COLLATE NOCASE" : rtrim ? "COLLATE RTRIM" : "";
}
