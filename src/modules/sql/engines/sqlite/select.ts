import type { DatabaseSync, StatementSync } from "node:sqlite";
import { invalid } from "../../../../core/errors.ts";
import type { Query } from "../../engine.ts";
import { allowsReading, authorizing } from "./authorizer.ts";
import { CODE } from "./faults.ts";
import { bind, type Bindings } from "./params.ts";
import { outerTokens, splitStatements } from "./sql_text.ts";
import { refuseReservedName, sending, stop, stream } from "./stream.ts";
import { prepareStrictly } from "./strict.ts";
import type { SqlValue } from "../../values.ts";

export const QUERIES = ["SELECT", "WITH", "VALUES"];
const WRITES = "INSERT UPDATE DELETE REPLACE CREATE DROP ALTER ATTACH DETACH VACUUM REINDEX ANALYZE".split(" ");

export interface Select extends Query {
  /** In place of `params`, where they are bound already. */
  bindings?: Bindings;
}

/** Runs one reading statement, and feeds its rows to the sink that `open` makes for its columns. */
export function select<Sink extends { add(row: SqlValue[]): boolean }>(
  db: DatabaseSync,
  { sql, params, bindings: given, limit = -1, offset = 0 }: Select,
  open: (columns: string[]) => Sink,
): Sink {
  const statements = splitStatements(sql);
  // SQLite asks the authorizer nothing while it prepares VACUUM, or a DROP of what does not exist.
  if (statements.some(({ verb }) => WRITES.includes(verb))) throw refusal();
  if (statements.length > 1) {
    throw invalid(
      `The SQL holds ${statements.length} statements, and only one can run`,
      "Send each statement in its own call",
    );
  }
  const [{ text, verb, placeholders }] = statements;
  refuseReservedName(text);
  // A SELECT does nothing while it is prepared, and this copy only names its columns. What runs is checked below.
  const unchecked = verb === "SELECT" ? db.prepare(text) : undefined;
  return authorizing(db, allowsReading, () => {
    const plain = unchecked ?? (QUERIES.includes(verb) ? db.prepare(text) : prepareStrictly(db, text));
    const columns = plain.columns().map(({ name }) => name);
    if (!columns.length) throw refusal();
    const bindings = given ?? bind(placeholders, params);
    const sink = open(columns);
    if (QUERIES.includes(verb)) {
      const sql = feeding(text, columns.length, limit, offset);
      stream(db, sql, columns.length, (row) => sink.add(row) || stop(), (statement) => statement.all(...bindings));
    } else allRows(plain, bindings).slice(offset).every((row) => sink.add(row));
    return sink;
  });
}

/** For PRAGMA, EXPLAIN and the like, which cannot be wrapped to stream. */
export function allRows(statement: StatementSync, bindings: Bindings): SqlValue[][] {
  statement.setAllowBareNamedParameters(false);
  statement.setReadBigInts(true);
  statement.setReturnArrays(true);
  return statement.all(...bindings) as unknown as SqlValue[][];
}

/** An error as SQLite's authorizer gives it. */
function refusal(): Error {
  return Object.assign(new Error("not authorized"), { errcode: CODE.AUTH });
}

/** The LIMIT keeps the query's own order, and lets a sort hold only the top rows. */
function feeding(query: string, width: number, limit: number, offset: number): string {
  const names = Array.from({ length: width }, (_, index) => `c${index}`);
  return `WITH [holdall:rows](${names}) AS (\n${withoutAffinity(query, width)}\n)
    SELECT 1 FROM (SELECT * FROM [holdall:rows] LIMIT ${limit} OFFSET ${offset}) WHERE ${sending(names)}`;
}

/**
 * A subquery's column has one affinity, so a compound that mixes REAL and INTEGER would round its integers. A first part
 * of text, with no rows, leaves it none.
 */
function withoutAffinity(query: string, width: number): string {
  if (!/union|except|intersect/i.test(query)) return query;
  const tokens = [...outerTokens(query)];
  if (!tokens.some(([token]) => /^(union|except|intersect)$/i.test(token))) return query;
  const { index } = tokens.find(([token]) => /^(select|values)$/i.test(token))!;
  return `${query.slice(0, index)} SELECT ${Array(width).fill("''")} WHERE 0 UNION ALL ${query.slice(index)}`;
}
