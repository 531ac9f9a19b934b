// Runs one statement of a write, inside its transaction.
import { constants, type DatabaseSync } from "node:sqlite";
import { ToolError } from "../../core/errors.ts";
import { quote } from "../../core/json.ts";
import { allowsReading } from "../sqlite/authorizer.ts";
import { type RowPage, RowPager } from "../sqlite/rows.ts";
import { allRows, QUERIES, select } from "../sqlite/select.ts";
import { foldCase } from "../sqlite/sql_text.ts";
import { stream } from "../sqlite/stream.ts";
import type { SqlValue } from "../sqlite/values.ts";
import { refuseDropOfParent } from "./foreign_keys.ts";
import { sendingReturned } from "./returning.ts";
import { type BoundStatement, SETTABLE_PRAGMAS } from "./script.ts";

export interface Rules {
  foreignKeys: boolean;
  /** The names of the tables from `files`, by `foldCase`. */
  fileTables: Set<string>;
}

const REPLY = { limit: 200, offset: 0, maxBytes: 24_000, rowFormat: "arrays" } as const;
const { SQLITE_INSERT, SQLITE_UPDATE, SQLITE_DELETE, SQLITE_ALTER_TABLE } = constants;
const ROW_CHANGES = [SQLITE_INSERT, SQLITE_UPDATE, SQLITE_DELETE];
const NEVER = [
  constants.SQLITE_TRANSACTION,
  constants.SQLITE_SAVEPOINT,
  constants.SQLITE_ATTACH,
  constants.SQLITE_DETACH,
];

export function runStatement(
  db: DatabaseSync,
  bound: BoundStatement,
  rules: Rules,
): { changes: number; page?: RowPage } {
  const { statement, dropped } = prepare(db, bound.text, rules);
  if (QUERIES.includes(bound.verb)) {
    const selection = { sql: bound.text, bindings: bound.bindings, limit: REPLY.limit + 1 };
    return { changes: 0, page: select(db, selection, (columns) => new RowPager(columns, REPLY)).page() };
  }
  if (dropped && rules.foreignKeys && bound.verb === "DROP") refuseDropOfParent(db, dropped);
  const counts = ["INSERT", "REPLACE", "UPDATE", "DELETE"].includes(bound.verb);
  const columns = statement.columns().map(({ name }) => name);
  const pager = new RowPager(columns, REPLY);
  if (counts && columns.length) runReturning(db, bound, columns, pager);
  else allRows(statement, bound.bindings).every((row) => pager.add(row));
  // ALTER TABLE checks the rows with a query of its own, whose columns are not the caller's.
  const page = columns.length && bound.verb !== "ALTER" ? pager.page() : undefined;
  // After any other statement, changes() still tells of an earlier one.
  return { changes: counts ? Number(db.prepare("SELECT changes() AS n").all()[0].n) : 0, page };
}

/** SQLite's authorizer says what a statement will do, its triggers included, and backs up the checks on its text. */
function prepare(db: DatabaseSync, sql: string, { fileTables }: Rules) {
  let dropped: string | undefined, refusal: ToolError | undefined;
  const refuse = (message: string, hint?: string) => {
    refusal = new ToolError("permission_denied", message, { hint });
    return constants.SQLITE_DENY;
  };
  db.setAuthorizer((action, first, second, schema) => {
    const isRowChange = ROW_CHANGES.includes(action);
    const [place, table] = action === SQLITE_ALTER_TABLE ? [first, second] : isRowChange ? [schema, first] : [];
    if (place === "temp" && fileTables.has(foldCase(table!))) {
      return refuse(
        `${quote(table!)} comes from files, which are only read`,
        'To free its name, give the file an "as"',
      );
    }
    if (action === constants.SQLITE_DROP_TABLE) dropped = first!;
    const isChecked = action === constants.SQLITE_FUNCTION ||
      (action === constants.SQLITE_PRAGMA && !SETTABLE_PRAGMAS.includes(foldCase(first!)));
    const isRefused = NEVER.includes(action) || (isChecked && !allowsReading(action, first, second));
    return isRefused ? refuse(`${second ?? first} is not allowed in a write`) : constants.SQLITE_OK;
  });
  try {
    return { statement: db.prepare(sql), dropped };
  } catch (error) {
    throw refusal ?? error;
  } finally {
    db.setAuthorizer(null);
  }
}

/** A statement with RETURNING does all its work in its first step, which is the only one that `run` takes. */
function runReturning(db: DatabaseSync, { text, bindings }: BoundStatement, columns: string[], pager: RowPager): void {
  let hasRoom = true;
  const take = (row: SqlValue[]) => hasRoom &&= pager.add(row);
  stream(db, sendingReturned(text, columns), columns.length, take, (statement) => statement.run(...bindings));
}
