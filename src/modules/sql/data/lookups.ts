// A data file has no indexes, and SQLite makes its own for a join but not for a subquery that runs once a row.
import type { DatabaseSync } from "node:sqlite";
import { foldCase, quoteName, tokensOf } from "../engines/sqlite/sql_text.ts";
import { unquoted } from "./mentions.ts";
import { explained } from "./plan/program.ts";
import type { Held } from "./spec.ts";

/**
 * Gives one statement the indexes that help it, and hides any other. An index changes the order of rows, so
 * `undo` gets the SQL that takes them away again.
 */
export function arrangeIndexes(db: DatabaseSync, text: string, tables: Held[], groups: boolean, undo: string[]): void {
  const rescanned = rescannedColumns(db, text);
  for (const { spec, schema: own, lying } of tables) {
    const name = quoteName(spec.name), columns = rescanned.get(foldCase(spec.name));
    // The cache is read-only here, so a temporary table or view stands in front of the one in it.
    const standIn = lying && (columns ? "TABLE" : lying.isIndexed && !groups && "VIEW");
    if (standIn) {
      const ids = columns ? "" : ", rowid AS rowid, oid AS oid, _rowid_ AS _rowid_";
      db.exec(`CREATE TEMP ${standIn} ${name} AS SELECT * ${ids} FROM main.${name} NOT INDEXED`);
      undo.push(`DROP ${standIn} temp.${name}`);
    }
    if (!columns) continue;
    const schema = standIn ? "temp" : own;
    for (const column of columns) {
      const index = `${schema}.${quoteName(`holdall:${undo.length}`)}`;
      db.exec(`CREATE INDEX ${index} ON ${name} (${quoteName(column)})`);
      undo.push(`DROP INDEX IF EXISTS ${index}`);
    }
    // The planner must learn which index narrows a search most. It remembers that without the tables.
    db.exec(`ANALYZE ${schema}.${name}; DROP TABLE ${schema}.sqlite_stat1; DROP TABLE ${schema}.sqlite_stat4`);
  }
}

/** The columns that a statement reads of each table that it would scan whole again and again, by `foldCase`. */
function rescannedColumns(db: DatabaseSync, text: string): Map<string, Set<string>> {
  const reads = new Map<string, Set<string>>();
  if (!text.toLowerCase().includes("select", text.indexOf("(") >>> 0)) return reads;
  const read = (table: string, column: string) => reads.set(table, (reads.get(table) ?? new Set()).add(column));
  const steps = explained<{ id: number; parent: number; detail: string }>(
    db,
    `EXPLAIN QUERY PLAN ${text.replace(/^explain\s+(query\s+plan)?/i, "")}`,
    (table, column) => column !== "ROWID" && read(foldCase(table), column),
  );
  const repeated = new Set(steps.filter(({ detail }) => detail.startsWith("CORRELATED")).map(({ id }) => id));
  // A plan knows a table by its alias.
  const aliases = steps.flatMap(({ parent, detail }) => {
    const [, alias, exists] =
      /^(?:SCAN|SEARCH) (?!.* USING (?!.*holdall:groups$))(.*?)( EXISTS)?( USING .*)?$/s.exec(detail) ?? [];
    return alias && (exists || repeated.has(parent)) ? [foldCase(alias)] : [];
  });
  const words = tokensOf(text).map((token) => foldCase(unquoted(token))).filter((word) => word !== "as").toArray();
  const tables = new Set(words.filter((word, at) => aliases.includes(word) || aliases.includes(words[at + 1])));
  return new Map([...reads].filter(([table]) => tables.has(table)));
}
