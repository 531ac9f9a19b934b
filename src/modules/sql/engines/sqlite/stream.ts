// Rows leave SQLite as the arguments of a function. Deno's `iterate` takes an error for the end of the rows, `all`
// holds every row at once, and both cut text at its first NUL.
import type { DatabaseSync, StatementSync } from "node:sqlite";
import { invalid } from "../../../../core/errors.ts";
import { guarded, originalError } from "./faults.ts";
import { prepareStrictly } from "./strict.ts";
import type { SqlValue } from "../../values.ts";

/** SQLite allows a function 1,000 arguments, and a row 2,000 columns. */
const PART = 900;
const ENOUGH = new Error("No more rows are wanted");

const receivers = new WeakMap<DatabaseSync, ((part: SqlValue[]) => void) | undefined>();

export function refuseReservedName(sql: string): void {
  if (/holdall_row/i.test(sql)) throw invalid("The name holdall_row is reserved");
}

/** SQL that hands the values of these expressions to `stream` as one row, and is itself 0. */
export function sending(expressions: string[]): string {
  const calls = [];
  for (let at = 0; at < expressions.length; at += PART) calls.push(`holdall_row(${expressions.slice(at, at + PART)})`);
  return calls.join(" + ");
}

/** Ends the statement from within `take`. */
export function stop(): never {
  throw ENOUGH;
}

/** Prepares SQL that is `sending` its rows. */
export function prepareSending(db: DatabaseSync, sql: string): StatementSync {
  if (!receivers.has(db)) {
    const options = { varargs: true, useBigIntArguments: true, directOnly: true };
    const receive = (...part: unknown[]) => guarded(() => (receivers.get(db)!(part as SqlValue[]), 0));
    db.function("holdall_row", options, receive);
    receivers.set(db, undefined);
  }
  const statement = prepareStrictly(db, sql);
  statement.setAllowBareNamedParameters(false);
  return statement;
}

/** Gives `take` each row that is sent while `run` runs such a statement. */
export function stream(db: DatabaseSync, width: number, take: (row: SqlValue[]) => void, run: () => void): void {
  let row: SqlValue[] = [];
  receivers.set(db, (part) => {
    row = row.length ? row.concat(part) : part;
    if (row.length < width) return;
    take(row);
    row = [];
  });
  try {
    run();
  } catch (thrown) {
    const error = originalError(thrown);
    if (error !== ENOUGH) throw error;
  } finally {
    receivers.set(db, undefined);
  }
}
