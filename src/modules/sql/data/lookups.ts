// A data file has no indexes, and SQLite makes its own for a join but not for a subquery that runs once a row.
import { constants, type DatabaseSync } from "node:sqlite";
import { foldCase, splitStatements, tokensOf } from "../engines/sqlite/sql_text.ts";
import { unquoted } from "./mentions.ts";

/** The columns that `sql` reads of each table that it would scan whole again and again. Names are by `foldCase`. */
export function rescannedColumns(db: DatabaseSync, sql: string): Map<string, Set<string>> {
  const found = new Map<string, Set<string>>();
  for (const { text } of splitStatements(sql)) {
    if (!/select/i.test(text)) continue;
    const { steps, reads } = planOf(db, text);
    const repeated = new Set(steps.filter(({ detail }) => detail.startsWith("CORRELATED")).map(({ id }) => id));
    // A plan knows a table by its alias.
    const aliases = steps.flatMap(({ parent, detail }) => {
      const [, alias, exists] = /^(?:SCAN|SEARCH) (?!.* USING )(.*?)( EXISTS)?$/s.exec(detail) ?? [];
      return alias && (exists || repeated.has(parent)) ? [foldCase(alias)] : [];
    });
    if (!aliases.length) continue;
    const words = tokensOf(text).map((token) => foldCase(unquoted(token))).filter((word) => word !== "as").toArray();
    const tables = words.filter((word, at) => aliases.includes(word) || aliases.includes(words[at + 1]));
    for (const [table, column] of reads) {
      if (tables.includes(table)) found.set(table, (found.get(table) ?? new Set()).add(column));
    }
  }
  return found;
}

function planOf(db: DatabaseSync, text: string) {
  const reads: [table: string, column: string][] = [];
  db.setAuthorizer((action, table, column) => {
    if (action === constants.SQLITE_READ && column && column !== "ROWID") reads.push([foldCase(table!), column]);
    // Some PRAGMAs act while they are prepared.
    return action === constants.SQLITE_PRAGMA ? constants.SQLITE_DENY : constants.SQLITE_OK;
  });
  try {
    const steps = db.prepare(`EXPLAIN QUERY PLAN ${text.replace(/^explain\s+(query\s+plan)?/i, "")}`).all() as {
      id: number;
      parent: number;
      detail: string;
    }[];
    return { steps, reads };
  } catch {
    // Running the statement will say what is wrong with it.
    return { steps: [], reads };
  } finally {
    db.setAuthorizer(null);
  }
}
