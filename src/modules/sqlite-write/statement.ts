// Runs one statement of a write, inside its transaction.
import { constants, type DatabaseSync, type StatementSync } from "node:sqlite";
import { ToolError } from "../../core/errors.ts";
import { quote } from "../../core/json.ts";
import { allowsReading } from "../sqlite/authorizer.ts";
import { originalError } from "../sqlite/faults.ts";
import { type RowPage, RowPager } from "../sqlite/rows.ts";
import { select } from "../sqlite/select.ts";
import { foldCase } from "../sqlite/sql_text.ts";
import type { SqlValue } from "../sqlite/values.ts";
import { refuseDropOfParent } from "./foreign_keys.ts";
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
  const { statement, dropped, changesRows } = prepare(db, bound.text, rules);
  if (!changesRows && ["SELECT", "VALUES", "WITH"].includes(bound.verb)) {
    const selection = { sql: bound.text, bindings: bound.bindings, limit: REPLY.limit + 1 };
    return { changes: 0, page: select(db, selection, (columns) => new RowPager(columns, REPLY)).page() };
  }
  if (dropped && rules.foreignKeys && bound.verb === "DROP") refuseDropOfParent(db, dropped);
  statement.setAllowBareNamedParameters(false);
  statement.setReadBigInts(true);
  statement.setReturnArrays(true);
  const columns = statement.columns().map(({ name }) => name);
  // ALTER TABLE checks the rows with a query of its own, whose columns are not the caller's.
  const hasRows = columns.length > 0 && bound.verb !== "ALTER";
  const page = hasRows ? returnedRows(db, statement, bound, columns) : void statement.all(...bound.bindings);
  // After any other statement, changes() still tells of an earlier one.
  const counts = changesRows && ["INSERT", "REPLACE", "UPDATE", "DELETE", "WITH"].includes(bound.verb);
  return { changes: counts ? Number(db.prepare("SELECT changes() AS n").all()[0].n) : 0, page };
}

/** SQLite's authorizer says what a statement will do, its triggers included, and backs up the checks on its text. */
function prepare(db: DatabaseSync, sql: string, { fileTables }: Rules) {
  let dropped: string | undefined, changesRows = false, refusal: ToolError | undefined;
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
    changesRows ||= isRowChange && !/^sqlite_(temp_)?master$/.test(first!);
    if (action === constants.SQLITE_DROP_TABLE) dropped = first!;
    const isChecked = action === constants.SQLITE_FUNCTION ||
      (action === constants.SQLITE_PRAGMA && !SETTABLE_PRAGMAS.includes(foldCase(first!)));
    const isRefused = NEVER.includes(action) || (isChecked && !allowsReading(action, first, second));
    return isRefused ? refuse(`${second ?? first} is not allowed in a write`) : constants.SQLITE_OK;
  });
  try {
    return { statement: db.prepare(sql), dropped, changesRows };
  } catch (error) {
    throw refusal ?? error;
  } finally {
    db.setAuthorizer(null);
  }
}

/**
 * `all` would hold every row, and `iterate` takes an error for the end. But a statement with RETURNING makes all its
 * changes before its first row, so only one that gives no row may have failed: that one is undone and run again.
 */
function returnedRows(db: DatabaseSync, statement: StatementSync, { bindings }: BoundStatement, columns: string[]) {
  const pager = new RowPager(columns, REPLY);
  let count = 0, hasRoom = true;
  const add = (row: unknown) => (count++, hasRoom &&= pager.add(row as SqlValue[]));
  db.exec("SAVEPOINT holdall");
  for (const row of statement.iterate(...bindings)) add(row);
  if (!count) {
    if (!db.isTransaction) throw originalError(new Error("a constraint or a trigger rolled the transaction back"));
    db.exec("ROLLBACK TO holdall");
    statement.all(...bindings).forEach(add);
  }
  db.exec("RELEASE holdall");
  return pager.page();
}
