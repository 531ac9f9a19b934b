// A copy that is grouped has a summary of each group. A statement that asks only what the summary knows reads that.
import type { DatabaseSync } from "node:sqlite";
import { foldCase, placedTokens, quoteName, withBackticks } from "../engines/sqlite/sql_text.ts";
import { isName, unquoted } from "./mentions.ts";
import { explained, type Step } from "./plan/program.ts";

export const SUMMARY = "holdall:summary";
export const FIGURES = ["count", "sum", "min", "max"] as const;
type Figure = typeof FIGURES[number];

/** In place of a column, for the count of rows. No column has an empty name. */
export const ROWS = "";
const FIGURE_PREFIX = "holdall:of ";
export const figureName = (figure: Figure, column: string) => `${FIGURE_PREFIX}${figure} ${column}`;

/** Each aggregate, from the summary's figures of its column. */
const AGGREGATES = new Map<string, (of: (figure: Figure) => string) => string>([
  ["count", (of) => `coalesce(sum(${of("count")}), 0)`],
  ["sum", (of) => `sum(${of("sum")})`],
  ["total", (of) => `total(${of("sum")})`],
  ["avg", (of) => `total(${of("sum")}) / sum(${of("count")})`],
  ["min", (of) => `min(${of("min")})`],
  ["max", (of) => `max(${of("max")})`],
]);
const AFTER_TABLE = /^(where|group|having|order|limit|)$/;
/** Another source of rows, or a value that differs between the rows of a group. */
const BARRED = /^\W?(from|select|values|random|randomblob)\W?$/;

interface Aggregate {
  name: string;
  column: string;
}

/** SQL that gives the same rows from the summary, if there is such. `keys` are the columns that the copy is grouped by. */
export function shortcutFor(db: DatabaseSync, text: string, table: string, keys: string[]): string | undefined {
  const parts = partsOf(text, table);
  if (!parts?.some((part) => typeof part !== "string")) return undefined;
  const spelt = (spell: (aggregate: Aggregate) => string) =>
    withBackticks(parts.map((part) => typeof part === "string" ? part : `(${spell(part)})`).join(""));
  const figureOf = (column: string) => (figure: Figure) => quoteName(figureName(figure, column));
  // With a plain column for each of those aggregates, SQLite shows whether anything else needs the rows.
  let readsRows = false;
  const steps = explained<Step>(
    db,
    `EXPLAIN ${spelt(({ column }) => figureOf(column)("count"))}`,
    (_, column) => readsRows ||= !keys.includes(column.toLowerCase()) && !column.startsWith(FIGURE_PREFIX),
  );
  if (!steps.length || readsRows || steps.some(({ opcode }) => /^(Agg|Count)/.test(opcode))) return undefined;
  return spelt(({ name, column }) => AGGREGATES.get(name)!(figureOf(column)));
}

/** One SELECT from `table` alone, in parts: each aggregate of a plain column, and the text around, with the summary as its table. */
function partsOf(text: string, table: string): (string | Aggregate)[] | undefined {
  const tokens = [...placedTokens(text)], word = (at: number) => foldCase(tokens[at]?.[0] ?? "");
  const from = tokens.findIndex((_, at) => word(at) === "from");
  const alias = AFTER_TABLE.test(word(from + 2)) ? undefined : from + (word(from + 2) === "as" ? 3 : 2);
  if (word(0) !== "select" || unquoted(word(from + 1)) !== foldCase(table)) return undefined;
  if (alias && !AFTER_TABLE.test(word(alias + 1))) return undefined;
  if (tokens.some((_, at) => at && at !== from && BARRED.test(word(at)))) return undefined;

  const parts: (string | Aggregate)[] = [];
  let done = 0;
  const replace = (first: number, last: number, part: string | Aggregate) => {
    parts.push(text.slice(done, tokens[first].index), part);
    done = tokens[last].index + tokens[last][0].length;
  };
  tokens.forEach(([token], at) => {
    if (at === from + 1) replace(at, at, ` main.${quoteName(SUMMARY)} ${alias ? "" : `AS ${token}`} `);
    const name = word(at), argument = at + (word(at + 3) === "." ? 4 : 2);
    if (!AGGREGATES.has(name) || word(at + 1) !== "(" || word(argument + 1) !== ")") return;
    const isOfRows = name === "count" && /^[*1]$/.test(word(argument));
    if (isOfRows) replace(at, argument + 1, { name, column: ROWS });
    else if (isName(word(argument))) replace(at, argument + 1, { name, column: unquoted(word(argument)) });
  });
  return [...parts, text.slice(done)];
}
