import type { DatabaseSync, StatementSync } from "node:sqlite";
import { invalid } from "../../../../core/errors.ts";
import type { Query } from "../../engine.ts";
import { allowsReading, authorizing } from "./authorizer.ts";
import { kept } from "./connection.ts";
import { CODE } from "./faults.ts";
import { bind, type Bindings } from "./params.ts";
import { outerTokens, splitStatements } from "./sql_text.ts";
import { prepareSending, refuseReservedName, sending, stop, stream } from "./stream.ts";
import { prepareStrictly } from "./strict.ts";
import type { SqlValue } from "../../values.ts";

export const QUERIES = ["SELECT", "WITH", "VALUES"];
const WRITES = "INSERT UPDATE DELETE REPLACE CREATE DROP ALTER ATTACH DETACH VACUUM REINDEX ANALYZE".split(" ");

export interface Select extends Query {
  /** In place of `params`, where they are bound already. */
  bindings?: Bindings;
  /** Runs in place of `sql`, which still names the columns. */
  shortcut?: string;
}

interface Prepared {
  columns: string[];
  placeholders: string[];
  feed(bindings: Bindings, add: (row: SqlValue[]) => boolean): void;
}

/** The last query of each connection whose schema cannot change, since preparing is half the work of a small one. */
const repeatable = new WeakMap<DatabaseSync, Prepared & { key: string }>();

/** Runs one reading statement, and feeds its rows to the sink that `open` makes for its columns. */
export function select<Sink extends { add(row: SqlValue[]): boolean }>(
  db: DatabaseSync,
  query: Select,
  open: (columns: string[]) => Sink,
): Sink {
  return authorizing(db, allowsReading, () => {
    const last = repeatable.get(db);
    const { columns, placeholders, feed } = last?.key === keyOf(query) ? last : prepare(db, query);
    const bindings = query.bindings ?? bind(placeholders, query.params);
    const sink = open(columns);
    feed(bindings, (row) => sink.add(row));
    return sink;
  });
}

function keyOf({ sql, limit, offset }: Select): string {
  return `${limit} ${offset} ${sql}`;
}

function prepare(db: DatabaseSync, query: Select): Prepared {
  const { sql, limit = -1, offset = 0 } = query, statements = splitStatements(sql);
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
  const plain = QUERIES.includes(verb) ? db.prepare(text) : prepareStrictly(db, text);
  const columns = plain.columns().map(({ name }) => name);
  if (!columns.length) throw refusal();
  if (!QUERIES.includes(verb)) {
    return { columns, placeholders, feed: (bindings, add) => allRows(plain, bindings).slice(offset).every(add) };
  }
  const sender = prepareSending(db, feeding(query.shortcut ?? text, columns.length, limit, offset));
  const feed: Prepared["feed"] = (bindings, add) =>
    stream(db, columns.length, (row) => add(row) || stop(), () => sender.all(...bindings));
  if (kept.holds(db)) repeatable.set(db, { key: keyOf(query), columns, placeholders, feed });
  return { columns, placeholders, feed };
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
