// No figure from what is in doubt. One error names all of it, with the entries of `files` that settle it.
import type { DatabaseSync } from "node:sqlite";
import { invalid } from "../../../core/errors.ts";
import { quote } from "../../../core/json.ts";
import { advice, type Fix, type RowDoubt } from "../../../formats/tables/table.ts";
import type { Query } from "../engine.ts";
import { select } from "../engines/sqlite/select.ts";
import { quoteName } from "../engines/sqlite/sql_text.ts";
import { failedCleaning } from "./cleaning.ts";
import { combined, withoutText } from "./fixes.ts";
import { mayMislead, type Misuse, misusesIn, openedTables } from "./plan/misuses.ts";
import { programOf } from "./plan/program.ts";
import { aggregates } from "./plan/uses.ts";
import { withSites } from "./plan/watch.ts";
import type { Held } from "./spec.ts";

const MAX_NAMED = 8;
const MAX_TOP_ROWS = 25;
const VERBS = { arithmetic: "compute with", cast: "compute with", order: "order or compare", dates: "read dates from" };

interface Objection {
  table: Held;
  sentence: string;
  /** Entries that settle it, or else what to change in the SQL. */
  remedy: Fix[] | string;
}

export interface Objections {
  columns: Objection[];
  /** The uses of columns that the caller cleans, which only a trial can judge. */
  cleanings: Misuse<{ held: Held }>[];
  /** The tables with rows in doubt, if the statement makes a figure of many rows. */
  summed: Held[];
}

/** Judges by the plan, which must not yet have indexes to hide an ordering in. */
export function objectionsTo(db: DatabaseSync, query: Query, tables: Held[]): Objections {
  // A limit that lets every row through picks none.
  const rowCount = Math.max(...tables.map(({ about }) => about?.rowCount ?? Infinity));
  const sql = query.sql.replace(/\blimit\s+(\d+)\s*$/i, (clause, rows) => Number(rows) < rowCount ? clause : "");
  const picksRows = (topRowsOf(query) ?? Infinity) < rowCount;
  const doubtful = tables.flatMap((held) => {
    const { columns = [], rowDoubts = [] } = held.about ?? {};
    const isDoubtful = rowDoubts.length || columns.some(mayMislead);
    return isDoubtful ? [{ held, schema: held.schema, name: held.spec.name, columns }] : [];
  });
  if (!doubtful.length) return { columns: [], cleanings: [], summed: [] };
  const mayClean = doubtful.some(({ columns }) => columns.some(({ doubt }) => doubt?.kind === "number"));
  let steps = mayClean ? programOf(db, withSites(db, sql)) : [];
  if (!steps.length) steps = programOf(db, sql);
  const opened = openedTables(db, steps, doubtful);
  const read = [...new Set(opened.values())].map(({ held }) => held);
  const misuses = misusesIn(steps, opened, Object.values(query.params ?? {}));
  return {
    columns: misuses.filter(({ sites }) => !sites).map(objection),
    cleanings: misuses.filter(({ sites }) => sites),
    summed: aggregates(steps) || picksRows ? read.filter(({ about }) => about!.rowDoubts.length) : [],
  };
}

/** A short page of an ordered query picks its top rows, as LIMIT would. */
function topRowsOf({ sql, limit = Infinity }: Query): number | undefined {
  return limit <= MAX_TOP_ROWS && /\border\s+by\b/i.test(sql) ? limit : undefined;
}

function objection({ table: { held: table }, column, kind }: Misuse<{ held: Held }>): Objection {
  const { doubt } = column, what = `${quote(column.name)} of ${quote(table.spec.name)}`;
  if (column.boolean) {
    const sentence = `Cannot match ${what} with text: it holds 1 for true and 0 for false`;
    return { table, sentence, remedy: "Write TRUE or FALSE without quotes" };
  }
  if (kind === "match" || (!doubt && kind !== "arithmetic")) {
    return {
      table,
      sentence: `Cannot compare ${what} with that text: it holds ISO dates`,
      remedy: "Write '2025-03-24'",
    };
  }
  if (!doubt) {
    const sentence = `Cannot compute with ${what}: it is text, such as ${quote(column.nonNumber!)}`;
    const remedy = column.date
      ? "Use julianday(a) - julianday(b) for the days between, and date(a, '+1 day') to move one"
      : "Compare it with text, or make a number of it with replace and CAST, or of a time with unixepoch";
    return { table, sentence, remedy };
  }
  const sentence = `Cannot ${VERBS[kind]} ${what}: ${doubt.reason}`;
  if (!doubt.fixes.length) return { table, sentence, remedy: "CAST it AS REAL" };
  return { table, sentence, remedy: kind === "order" ? doubt.fixes : withoutText(doubt.fixes) };
}

function cleaningObjection([{ table: { held: table }, column, kind }, how]: [Misuse<{ held: Held }>, string]) {
  const sentence = `Cannot ${kind === "order" ? VERBS.order : VERBS.cast} ${quote(column.name)} of ${
    quote(table.spec.name)
  } as it is cleaned: ${how}`;
  const remedy = kind === "order"
    ? "CAST the cleaned text AS REAL"
    : "Leave the digits, sign and point with replace, and apply any scale, bracket or unit with CASE and LIKE. " +
      "Make NULL of what is no number, or filter it out";
  return { table, sentence, remedy };
}

/** `rehearse` is given where the statement writes. It runs another in its place, and undoes it. */
export function refuse(
  { columns, cleanings, summed }: Objections,
  db: DatabaseSync,
  query: Query,
  rehearse?: (sql: string) => undefined,
): void {
  const trial = rehearse ?? ((sql: string) => answerOf(db, { sql, params: query.params }));
  const failed = cleanings.length > 0 && !columns.length &&
    failedCleaning(db, query, cleanings, trial);
  const rows = summed.flatMap((table) =>
    table.about!.rowDoubts.filter((doubt) => rehearse || matters(db, query, table, doubt)).map(({ reason, fixes }) => (
      { table, sentence: `Cannot sum, count or rank the rows of ${quote(table.spec.name)}: ${reason}`, remedy: fixes }
    ))
  );
  const all = [...columns, ...failed ? [cleaningObjection(failed)] : [], ...rows];
  if (!all.length) return;
  const entries = [...Map.groupBy(all, ({ table }) => table.spec)].flatMap(([spec, objections]) => {
    const lists = objections.map(({ remedy }) => remedy).filter((remedy) => typeof remedy !== "string");
    return lists.length && "source" in spec ? [advice(spec.source, combined(lists))] : [];
  });
  const edits = new Set(all.map(({ remedy }) => remedy).filter((remedy) => typeof remedy === "string"));
  const sentences = all.slice(0, MAX_NAMED).map(({ sentence }) => sentence);
  throw invalid(sentences.join(". "), [...edits, ...entries].join(". And also: "));
}

/** Whether the answer changes when the rows in doubt are left out. It does not once the caller has filtered them. */
function matters(db: DatabaseSync, query: Query, { spec, schema }: Held, { rows }: RowDoubt): boolean {
  const { sql, params } = query;
  const name = quoteName(spec.name), gaps = JSON.stringify(rows);
  const inDoubt = rows.length > 20
    ? `_rowid_ IN (SELECT t._rowid_ FROM json_each('${gaps}') CROSS JOIN ${schema}.${name} t
       WHERE t._rowid_ BETWEEN json_each.value ->> 0 AND json_each.value ->> 1)`
    : rows.map(([first, last]) => `_rowid_ BETWEEN ${first} AND ${last}`).join(" OR ");
  const answer = (filter: string) => {
    const table = `SELECT *${
      /\browid\b/i.test(sql) ? ", _rowid_ AS rowid" : ""
    } FROM ${schema}.${name} WHERE ${filter}`;
    return answerOf(db, {
      sql: `WITH ${name} AS (${table}) SELECT * FROM (\n${sql}\n)`,
      params,
      limit: topRowsOf(query),
    });
  };
  try {
    return new RegExp(`\\b${schema}\\W*\\.`, "i").test(sql) || answer("1") !== answer(`NOT (${inDoubt})`);
  } catch {
    return true;
  }
}

function answerOf(db: DatabaseSync, query: Query): string {
  // An import would add 15 ms to the first query of every data file.
  const hash = process.getBuiltinModule("node:crypto").createHash("sha256");
  select(db, query, () => ({ add: (row) => Boolean(hash.update(`${row.map(String).join("\0")}\n`)) }));
  return hash.digest("hex");
}
