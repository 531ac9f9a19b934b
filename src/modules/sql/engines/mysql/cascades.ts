// These servers have no count of the rows that foreign keys and triggers change.
import type { Dialect } from "../server/session.ts";
import { namesOf, placeOf, type Statement, tokensOf, wordsOf } from "../server/statements.ts";
import type { Wire } from "./wire.ts";

const KEYS = `SELECT k.table_name, k.referenced_table_name, k.referenced_column_name, r.delete_rule, r.update_rule
  FROM information_schema.key_column_usage k JOIN information_schema.referential_constraints r
    ON r.constraint_schema = k.constraint_schema AND r.constraint_name = k.constraint_name
  WHERE k.referenced_table_name IS NOT NULL`;
const ACTS = /^(CASCADE|SET)/;
const TRIGGERS = `SELECT trigger_name, event_object_table, event_manipulation, action_statement
  FROM information_schema.triggers`;
/** A trigger that only adds rows, as to a log, loses nothing. To refuse it would have callers drop the limit. */
const ALTERS_ROWS = /\b(UPDATE|DELETE|REPLACE INTO|CALL)\b/;

/** What would change other rows than the statement's own. */
export async function cascadeOf(wire: Wire, statement: Statement, dialect: Dialect): Promise<string | undefined> {
  const update = placeOf("UPDATE", statement), where = placeOf("WHERE", statement);
  const does: Record<string, boolean> = {
    INSERT: /^(INSERT|REPLACE)$/.test(statement.verb),
    UPDATE: update >= 0,
    DELETE: statement.verb === "REPLACE" || placeOf("DELETE", statement) >= 0,
  };
  const tables = namesOf(statement.tokens.slice(0, where < 0 ? undefined : where));
  const columns = namesOf(statement.tokens.slice(update, where < update ? undefined : where));
  const rowsOf = async (sql: string) => (await wire.ask(sql)).map((row) => row.map(String));

  const key = (does.DELETE || does.UPDATE) &&
    (await rowsOf(KEYS)).find(([, parent, column, onDelete, onUpdate]) =>
      tables.has(parent.toUpperCase()) &&
      (does.DELETE ? ACTS.test(onDelete) : ACTS.test(onUpdate) && columns.has(column.toUpperCase()))
    );
  if (key) return `a foreign key cascades to in ${key[0]}`;
  const trigger = (await rowsOf(TRIGGERS)).find(([, table, event, body]) =>
    tables.has(table.toUpperCase()) && does[event] && ALTERS_ROWS.test(wordsOf([...tokensOf(body, dialect)]))
  );
  return trigger && `the trigger ${trigger[0]} changes`;
}
