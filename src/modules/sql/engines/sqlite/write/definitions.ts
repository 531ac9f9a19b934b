// SQLite looks up the names in a view or a trigger only when it is used, and by then its SQL counts as stored.
import type { DatabaseSync } from "node:sqlite";
import { columnsOf } from "../schema.ts";
import { quoteName, tokensOf } from "../sql_text.ts";
import { missingQuotedColumn, strictly } from "../strict.ts";

const CHECKED_LATE = /^create (temp\w* )?(view|trigger) |^alter table .* add /i;
const DEFINITIONS = `SELECT type, name, tbl_name FROM (SELECT * FROM sqlite_master UNION ALL
  SELECT * FROM sqlite_temp_master) WHERE type IN ('view', 'trigger') AND instr(sql, char(96))`;

/** Makes the definition on trial, and throws if a name that it has in double quotes is no column. */
export function tryDefinition(db: DatabaseSync, sql: string): void {
  if (!sql.includes('"') || !CHECKED_LATE.test([...tokensOf(sql).take(9)].join(" "))) return;
  const before = new Set(db.prepare(DEFINITIONS).all().map(({ name }) => name));
  db.exec("SAVEPOINT trial");
  try {
    strictly(sql, (strict) => {
      db.exec(strict);
      const made = db.prepare(DEFINITIONS).all().find(({ name }) => !before.has(name));
      if (made) use(db, String(made.tbl_name), made.type === "view", sql);
    });
  } finally {
    if (db.isTransaction) db.exec("ROLLBACK TO trial; RELEASE trial");
  }
}

function use(db: DatabaseSync, name: string, isView: boolean, sql: string): void {
  const table = quoteName(name);
  const settings = () => columnsOf(db, name).filter((one) => !one.generated).map((one) => `${quoteName(one.name)} = 0`);
  const uses = isView
    ? [`SELECT * FROM ${table}`]
    : [`INSERT INTO ${table} DEFAULT VALUES`, `DELETE FROM ${table}`, `UPDATE ${table} SET ${settings()}`];
  for (const one of uses) {
    try {
      db.prepare(one);
    } catch (error) {
      // A definition may name a table that is yet to be made.
      if (missingQuotedColumn(error, sql) !== undefined) throw error;
    }
  }
}
