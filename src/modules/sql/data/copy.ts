// Deno allows no ATTACH under scoped permissions, so a table of another database is copied.
import type { DatabaseSync } from "node:sqlite";
import { connect } from "../engines/sqlite/connection.ts";
import { columnsOf } from "../engines/sqlite/schema.ts";
import { select } from "../engines/sqlite/select.ts";
import { quoteName } from "../engines/sqlite/sql_text.ts";
import type { SqlValue } from "../values.ts";
import { MAX_FILE_BYTES } from "../../../formats/tables/formats.ts";
import { Inserter } from "./inserter.ts";
import { type TableSpec, unreadable } from "../../../formats/tables/table.ts";

/** Room for what the largest data file grows to. */
const MAX_COPY_BYTES = 2 * MAX_FILE_BYTES;

/** Copies the table `name` of the database at `path` to a temporary table, with its types and collations. */
export function copyTable(path: string, name: string, to: DatabaseSync, spec: TableSpec): void {
  using from = connect(path);
  const table = `temp.${quoteName(spec.name)}`;
  const columns = columnsOf(from, name);
  const declared = columns.map((column) => {
    // Outside a STRICT table, ANY would turn text into numbers.
    const type = /^(any)?$/i.test(column.type) ? "" : quoteName(column.type);
    return `${quoteName(column.name)} ${type} ${collationOf(from, name, column.name)}`;
  });
  to.prepare(`CREATE TABLE ${table} (${declared.join(", ")})`).run();
  const inserter = new Inserter(to, table, columns.length);
  let bytes = 0;
  const add = (row: SqlValue[]) => {
    for (const value of row) bytes += typeof value === "string" || value instanceof Uint8Array ? value.length : 4;
    if (bytes <= MAX_COPY_BYTES) return inserter.add(row);
    const hint = "Make that file the dbPath, and put the smaller ones in files";
    throw unreadable(spec, "a table in files may hold 2 GB at most", { code: "too_large", hint });
  };
  select(
    from,
    { sql: `SELECT ${columns.map(({ name }) => quoteName(name))} FROM ${quoteName(name)}` },
    () => ({ add }),
  );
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
