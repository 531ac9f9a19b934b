import type { DatabaseSync } from "node:sqlite";
import { invalid } from "../../../../../core/errors.ts";
import { quote } from "../../../../../core/json.ts";

const REBUILD = "To rebuild one, fill a new table, drop the old one, and give the new one its name";

/** With keys on, DROP TABLE first deletes every row, and that cascades: the usual rebuild would empty the children. */
export function refuseDropOfParent(db: DatabaseSync, table: string): void {
  const [child] = db.prepare(
    `SELECT m.name FROM main.sqlite_master m, pragma_foreign_key_list(m.name, 'main') k
     WHERE m.type = 'table' AND k."table" = ?1 COLLATE NOCASE AND m.name <> ?1 COLLATE NOCASE LIMIT 1`,
  ).all(table);
  if (!child) return;
  throw invalid(
    `Cannot drop ${quote(table)}: ${quote(String(child.name))} refers to it`,
    `Pass foreignKeys: false, which stops cascades and checks the keys before the commit. ${REBUILD}`,
  );
}

export function hasDeferredKeys(db: DatabaseSync): boolean {
  return db.prepare("SELECT 1 FROM sqlite_master WHERE type = 'table' AND sql LIKE '%deferred%'").all().length > 0;
}

/** Notes how the keys stand. The function that it gives throws if they have got worse since. */
export function watchKeys(db: DatabaseSync): () => void {
  const before = keysOf(db);
  const children = new Set(before.map(({ child }) => child));
  const pairs = new Set(before.map(({ child, parent }) => pair(child, parent)));
  let allowed = new Map<string, number>();
  try {
    allowed = countOrphans(db);
  } catch {
    // A key that matches no index cannot be checked, and this write may be what mends it.
  }
  return () => {
    const stray = keysOf(db).find(({ child, parent, dangles }) =>
      dangles && children.has(child) && !pairs.has(pair(child, parent))
    );
    if (stray) {
      const key = pair(stray.child, stray.parent);
      throw invalid(
        `The foreign key from ${key} would refer to a table that is gone`,
        `Nothing was changed. A key follows a table that is renamed. ${REBUILD}`,
      );
    }
    for (const [key, count] of countOrphans(db)) {
      if (count <= (allowed.get(key) ?? 0)) continue;
      throw invalid(
        `The foreign key from ${key} would be broken in ${count} rows`,
        "Nothing was changed. Mend or delete those rows in the same call",
      );
    }
  };
}

function pair(child: unknown, parent: unknown): string {
  return `${quote(String(child))} to ${quote(String(parent))}`;
}

function keysOf(db: DatabaseSync): { child: string; parent: string; dangles: number }[] {
  return db.prepare(
    `SELECT m.name AS child, k."table" AS parent,
       NOT EXISTS (SELECT 1 FROM main.sqlite_master WHERE name = k."table" COLLATE NOCASE) AS dangles
     FROM main.sqlite_master m, pragma_foreign_key_list(m.name, 'main') k WHERE m.type = 'table'`,
  ).all() as ReturnType<typeof keysOf>;
}

/** The number of rows with no parent, for each pair of tables. */
function countOrphans(db: DatabaseSync): Map<string, number> {
  const sql = `SELECT "table", parent, count(*) AS n FROM pragma_foreign_key_check GROUP BY 1, 2`;
  return new Map(db.prepare(sql).all().map((row) => [pair(row.table, row.parent), Number(row.n)]));
}
