// SQLite takes a name in double quotes for text where no column has it. Stored schemas rely on that, but in a caller's
// SQL it would turn a misspelt column into a wrong answer.
import type { DatabaseSync, StatementSync } from "node:sqlite";
import { quoteName, withBackticks } from "./sql_text.ts";

export function prepareStrictly(db: DatabaseSync, sql: string): StatementSync {
  return strictly(sql, (strict) => db.prepare(strict));
}

/** Gives `work` the SQL in a spelling where double quotes can only be names. */
export function strictly<T>(sql: string, work: (strict: string) => T): T {
  const strict = withBackticks(sql);
  try {
    return work(strict);
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    // An error from `exec` repeats the whole statement.
    error.message = error.message.split(` in ${strict} at offset`)[0];
    const name = missingQuotedColumn(error, sql);
    if (name !== undefined) error.message = `no such column: "${name}" - should this be in single quotes?`;
    throw error;
  }
}

/** The column that `error` misses, if `sql` has it in double quotes. */
export function missingQuotedColumn(error: unknown, sql: string): string | undefined {
  const name = /no such column: (.*)$/s.exec((error as Error).message)?.[1];
  return name !== undefined && sql.includes(quoteName(name)) ? name : undefined;
}
