// Runs one statement of a write, inside its transaction.
import { constants, type DatabaseSync } from "node:sqlite";
import { ToolError } from "../../../../../core/errors.ts";
import { quote } from "../../../../../core/json.ts";
import { allowsReading, authorizing, type Rule } from "../authorizer.ts";
import type { OpenSink, RowSink } from "../../../engine.ts";
import { allRows, QUERIES, select } from "../select.ts";
import { foldCase } from "../sql_text.ts";
import { prepareSending, stream } from "../stream.ts";
import { prepareStrictly, strictly } from "../strict.ts";
import type { SqlValue } from "../../../values.ts";
import { refuseDropOfParent } from "./foreign_keys.ts";
import { tryDefinition } from "./definitions.ts";
import { sendingReturned } from "./returning.ts";
import { type BoundStatement, SETTABLE_PRAGMAS } from "./script.ts";

export interface Rules {
  foreignKeys: boolean;
  /** The names of the tables from `files`, by `foldCase`. */
  fileTables: Set<string>;
}

const { SQLITE_INSERT, SQLITE_UPDATE, SQLITE_DELETE, SQLITE_ALTER_TABLE } = constants;
const ROW_CHANGES = [SQLITE_INSERT, SQLITE_UPDATE, SQLITE_DELETE];
const { SQLITE_TRANSACTION, SQLITE_SAVEPOINT, SQLITE_ATTACH, SQLITE_DETACH } = constants;
const NEVER = [SQLITE_TRANSACTION, SQLITE_SAVEPOINT, SQLITE_ATTACH, SQLITE_DETACH];

export function changesRows({ verb }: BoundStatement): boolean {
  return ["INSERT", "REPLACE", "UPDATE", "DELETE"].includes(verb);
}

/** Opens a sink for the statement's rows, if it has any columns. */
export function runStatement(db: DatabaseSync, bound: BoundStatement, rules: Rules, open: OpenSink<RowSink>): void {
  const { text, verb, bindings, placeholders } = bound;
  if (QUERIES.includes(verb)) return void select(db, { sql: text, bindings }, open);
  // A prepared statement stays in memory, and a script may have a hundred thousand of these.
  if (changesRows(bound) && !placeholders.length && !/returning/i.test(text)) {
    return void checking(db, rules, () => strictly(text, (sql) => db.exec(sql)));
  }
  // The caller's own spelling names the columns, and is what a definition stores.
  const { value: statement, dropped } = checking(db, rules, () => {
    if (text.includes('"')) prepareStrictly(db, text);
    return db.prepare(text);
  });
  if (dropped && rules.foreignKeys && verb === "DROP") refuseDropOfParent(db, dropped);
  if (verb === "CREATE" || verb === "ALTER") tryDefinition(db, text);
  const columns = statement.columns().map(({ name }) => name);
  // ALTER TABLE checks the rows with a query of its own, whose columns are not the caller's.
  const sink = columns.length && verb !== "ALTER" ? open(columns) : undefined;
  if (sink && changesRows(bound)) runReturning(db, bound, columns, sink);
  else allRows(statement, bindings).every((row) => sink?.add(row));
}

/** SQLite's authorizer says what a statement will do, its triggers included, and backs up the checks on its text. */
function checking<T>(db: DatabaseSync, { fileTables }: Rules, work: () => T): { value: T; dropped?: string } {
  let dropped: string | undefined, refusal: ToolError | undefined;
  const refuse = (message: string, hint?: string) => {
    refusal = new ToolError("permission_denied", message, { hint });
    return false;
  };
  const rule: Rule = (action, first, second, schema) => {
    const isRowChange = ROW_CHANGES.includes(action);
    const [place, table] = action === SQLITE_ALTER_TABLE ? [first, second] : isRowChange ? [schema, first] : [];
    if (place === "temp" && fileTables.has(foldCase(table!))) {
      return refuse(`${quote(table!)} comes from files, which are only read`, 'To free its name, give it an "as"');
    }
    if (action === constants.SQLITE_DROP_TABLE) dropped = first!;
    const isChecked = action === constants.SQLITE_FUNCTION ||
      (action === constants.SQLITE_PRAGMA && !SETTABLE_PRAGMAS.includes(foldCase(first!)));
    const isRefused = NEVER.includes(action) || (isChecked && !allowsReading(action, first, second));
    return !isRefused || refuse(`${second ?? first} is not allowed in a write`);
  };
  try {
    return { value: authorizing(db, rule, work), dropped };
  } catch (error) {
    throw refusal ?? error;
  }
}

/** A statement with RETURNING does all its work in its first step, which is the only one that `run` takes. */
function runReturning(db: DatabaseSync, { text, bindings }: BoundStatement, columns: string[], sink: RowSink): void {
  let hasRoom = true;
  const take = (row: SqlValue[]) => hasRoom &&= sink.add(row);
  const sender = prepareSending(db, sendingReturned(text, columns));
  stream(db, columns.length, take, () => sender.run(...bindings));
}
