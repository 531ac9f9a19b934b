import type { DatabaseSync } from "node:sqlite";
import { invalid, isToolError, ToolError } from "../../../../core/errors.ts";
import { quote } from "../../../../core/json.ts";
import { didYouMean } from "../../../../core/near.ts";
import type { Policy } from "../../../../core/policy.ts";
import { MAX_HEAP_BYTES, MAX_VALUE_BYTES } from "./connection.ts";
import { CODE, codeOf, originalError } from "./faults.ts";
import { HotJournal } from "../../source.ts";
import { columnNames, listRelations } from "./schema.ts";
import { isPlainName } from "./sql_text.ts";

/** The extended code for a journal that a reader cannot roll back. */
const READONLY_ROLLBACK = 776;

export interface Circumstances {
  db?: DatabaseSync;
  /** The database's path as the caller knows it. */
  shown: string;
  policy: Policy;
  /** The tables of data files, which may not be loaded. */
  tables?: string[];
  /** Their columns that are not loaded. */
  columns?: { table: string; name: string }[];
}

function readOnlyError({ writable }: Policy): ToolError {
  return new ToolError("permission_denied", "This tool is read-only, and the statement would change something", {
    hint: writable.length
      ? "Use sqlite_execute to write. ATTACH, VACUUM and PRAGMAs that set something are never run"
      : "Only SELECT, WITH, VALUES, EXPLAIN and reading PRAGMAs run. Writes need the operator's --writable",
  });
}

/** Turns an error from SQLite, or from one of our SQL functions, into one that names the next step. */
export function explain(thrown: unknown, { db, shown, policy, tables = [], columns = [] }: Circumstances): unknown {
  const error = originalError(thrown);
  if (!(error instanceof Error) || isToolError(error) || error instanceof Deno.errors.NotCapable) return error;
  const message = error.message.slice(0, 500);
  const cannot = (code: string, reason: string, hint?: string) =>
    new ToolError(code, `Cannot use ${quote(shown)}: ${reason}`, { hint });
  if ((error as { errcode?: number }).errcode === READONLY_ROLLBACK) {
    const hint = "Waiting will not help. Have the user open it once in a program that may write it, or start " +
      "Holdall with --writable. Deleting its -journal file would corrupt it";
    const reason = "a write to it was cut short, and only a writer can roll that back";
    return new HotJournal("busy", `Cannot use ${quote(shown)}: ${reason}`, { hint });
  }
  switch (codeOf(error)) {
    case CODE.AUTH:
      return readOnlyError(policy);
    case CODE.READONLY:
      return db ? readOnlyError(policy) : cannot("permission_denied", "SQLite must write beside it, and may not");
    case CODE.BUSY:
    case CODE.LOCKED:
      return cannot("busy", "another program has locked the database", "Try again shortly");
    case CODE.NOTADB:
      return cannot("invalid_input", "it is not a SQLite database, or it is encrypted");
    case CODE.CORRUPT:
      return cannot("invalid_input", `the database is corrupt (${message})`, "Restore it from a backup");
    case CODE.CANTOPEN:
      return cannot("permission_denied", "the system will not open it", "Check the rights on the file and its folder");
    case CODE.IOERR:
    case CODE.FULL:
      return cannot("upstream_error", message, "Check the disk, and its free space");
    case CODE.TOOBIG:
      return new ToolError("too_large", `A value or the SQL is over the limit of ${MAX_VALUE_BYTES >> 20} MB`);
    case CODE.NOMEM:
      return new ToolError("too_large", `The query needs more than ${MAX_HEAP_BYTES >> 20} MB of memory`);
  }
  if (/^Maximum call stack/.test(message)) return cannot("too_large", "a value is too long or too deeply nested");
  if (/^not authorized to use function/.test(message)) return new ToolError("permission_denied", message);
  if (/^table \S+ may not be modified|^cannot modify .* because it is a view/.test(message)) {
    return readOnlyError(policy);
  }
  return invalid(`SQL error: ${message}`, db && hintFor(message, db, tables, columns));
}

function hintFor(
  message: string,
  db: DatabaseSync,
  tables: string[],
  unloaded: { table: string; name: string }[],
): string | undefined {
  const [, kind, quoted, bare] =
    /(?:^|: )no such (table|column|function): (?:"(.*)" - should.*|(.*))$/s.exec(message) ?? [];
  const name = quoted ?? bare?.split(".").pop();
  if (kind === "function") return "sqlite_manual lists the functions added to SQLite's own";
  // "FROM sales 2024" and "FROM q-1" are syntax errors.
  const awkward = tables.find((table) => !isPlainName(table));
  if (!kind) return awkward && `A name such as ${quote(awkward)} needs its double quotes`;
  const relations = listRelations(db);
  if (kind === "table") {
    const known = tables.length ? `The files give: ${tables.slice(0, 10).map((name) => quote(name)).join(", ")}. ` : "";
    return didYouMean(name, [...relations.map(({ name }) => name), ...tables], `${known}Call sqlite_list_tables`);
  }

  const columns = relations.flatMap(({ name: table }) => columnNames(db, table).map((name) => ({ table, name })))
    .concat(unloaded);
  const holders = columns.filter((column) => column.name.toLowerCase() === name.toLowerCase());
  if (holders.length) return `That column is in: ${holders.slice(0, 8).map(({ table }) => table).join(", ")}`;
  const near = didYouMean(name, columns.map(({ name }) => name), "Call sqlite_list_tables to see the columns.");
  return quoted ? `${near} Text goes in single quotes` : near;
}
