// InnoDB cascades below the server, which has no count of those rows.
import { namesOf, placeOf, type Statement } from "../server/statements.ts";
import type { Wire } from "./wire.ts";

const KEYS = `SELECT k.table_name, k.referenced_table_name, k.referenced_column_name, r.delete_rule, r.update_rule
  FROM information_schema.key_column_usage k JOIN information_schema.referential_constraints r
    ON r.constraint_schema = k.constraint_schema AND r.constraint_name = k.constraint_name
  WHERE k.referenced_table_name IS NOT NULL`;
const ACTS = /^(CASCADE|SET)/;

/** A table whose foreign key would pass on what the statement deletes or sets. */
export async function cascadeOf(wire: Wire, statement: Statement): Promise<string | undefined> {
  const deletes = statement.verb === "REPLACE" || placeOf("DELETE", statement) >= 0;
  const update = placeOf("UPDATE", statement), where = placeOf("WHERE", statement);
  if (!deletes && update < 0) return undefined;
  const tables = namesOf(statement.tokens.slice(0, where < 0 ? undefined : where));
  const columns = namesOf(statement.tokens.slice(update, where < update ? undefined : where));
  const keys = (await wire.ask(KEYS)).map((row) => row.map(String));
  return keys.find(([, parent, column, onDelete, onUpdate]) =>
    tables.has(parent.toUpperCase()) &&
    (deletes ? ACTS.test(onDelete) : ACTS.test(onUpdate) && columns.has(column.toUpperCase()))
  )?.[0];
}
