import type { DatabaseSync } from "node:sqlite";
import { ToolError } from "../../core/errors.ts";
import { quote } from "../../core/json.ts";

/** With keys on, DROP TABLE first deletes every row, and that cascades: the usual rebuild would empty the children. */
export function refuseDropOfParent(db: DatabaseSync, table: string): void {
  const [child] = db.prepare(
    `SELECT m.name FROM main.sqlite_master m, pragma_foreign_key_list(m.name, 'main') k
     WHERE m.type = 'table' AND k."table" = ?1 COLLATE NOCASE AND m.name <> ?1 COLLATE NOCASE LIMIT 1`,
  ).all(table);
  if (!child) return;
  throw new ToolError("invalid_input", `Cannot drop ${quote(table)}: ${quote(String(child.name))} refers to it`, {
    hint: "To rebuild it, pass foreignKeys: false, which stops cascades and checks the keys before the commit",
  });
}

export function hasDeferredKeys(db: DatabaseSync): boolean {
  return db.prepare("SELECT 1 FROM sqlite_master WHERE type = 'table' AND sql LIKE '%deferred%'").all().length > 0;
}

/** The number of rows with no parent, for each pair of tables. */
export function countOrphans(db: DatabaseSync): Map<string, number> {
  const rows = db.prepare(`SELECT "table", parent, count(*) AS n FROM pragma_foreign_key_check GROUP BY 1, 2`).all();
  return new Map(rows.map((row) => [`${quote(String(row.table))} to ${quote(String(row.parent))}`, Number(row.n)]));
}

export function refuseOrphans(db: DatabaseSync, allowed = new Map<string, number>()): void {
  for (const [key, count] of countOrphans(db)) {
    if (count <= (allowed.get(key) ?? 0)) continue;
    throw new ToolError("invalid_input", `The foreign key from ${key} would be broken in ${count} rows`, {
      hint: "Nothing was changed. Mend or delete those rows in the same call",
    });
  }
}
