// A data file has no indexes. SQLite makes its own for a plain join on columns, but not for a RIGHT or FULL one, one
// on expressions, on a range or on OR, nor for a subquery that runs once a row.
import type { DatabaseSync } from "node:sqlite";
import { originalError } from "../engines/sqlite/faults.ts";
import { foldCase, placedTokens, quoteName, tokensOf, withBackticks } from "../engines/sqlite/sql_text.ts";
import { unquoted } from "./mentions.ts";
import { explained } from "./plan/program.ts";
import { planOf, rescansIn } from "./plan/rescans.ts";
import type { Held } from "./spec.ts";

const MAX_MATCHED = 16;
const COMPARISONS = ["=", "<", ">", "between"];
const isConstant = (token = "") => /^['\d?:@$]/.test(token);
/** In backticks, a name that is no column cannot pass for text. */
const backticked = (name: string) => withBackticks(quoteName(foldCase(name)));

/**
 * Gives one statement the indexes that help it, and hides any other. An index changes the order of rows, so
 * `undo` gets the SQL that takes them away again.
 */
export function arrangeIndexes(db: DatabaseSync, text: string, tables: Held[], groups: boolean, undo: string[]): void {
  const rescans = rescansIn(db, text, groups), matched = [...matchedCalls(text), ...matchedNames(text)];
  for (const { spec, schema: own, lying } of tables) {
    const name = quoteName(spec.name), columns = rescans.get(foldCase(spec.name));
    const isOfTable = (key: string) => explained(db, `EXPLAIN SELECT 1 FROM ${own}.${name} WHERE ${key}`).length;
    const keys = columns ? [...new Set([...columns.values().map(backticked), ...matched.filter(isOfTable)])] : [];
    // The cache is read-only here, so a temporary table or view stands in front of the one in it.
    const standIn = lying &&
      (keys.length ? "TABLE" : lying.isIndexed && !groups && !readsOneGroup(db, text, lying.keys!) && "VIEW");
    if (standIn) {
      const ids = keys.length ? "" : ", rowid AS rowid, oid AS oid, _rowid_ AS _rowid_";
      db.exec(`CREATE TEMP ${standIn} ${name} AS SELECT * ${ids} FROM main.${name} NOT INDEXED`);
      undo.push(`DROP ${standIn} temp.${name}`);
    }
    if (!keys.length) continue;
    const schema = standIn ? "temp" : own;
    for (const key of keys) {
      const index = `${schema}.${quoteName(`holdall:${undo.length}`)}`;
      try {
        db.prepare(`CREATE INDEX ${index} ON ${name} (${key})`).all();
        undo.push(`DROP INDEX IF EXISTS ${index}`);
      } catch (error) {
        // Not every expression can be indexed, and one may fail on a row that the statement never gives it.
        originalError(error);
      }
    }
    // The planner must learn which index narrows a search most. It remembers that without the tables.
    db.exec(`ANALYZE ${schema}.${name}; DROP TABLE ${schema}.sqlite_stat1; DROP TABLE ${schema}.sqlite_stat4`);
  }
}

/** A copy's index keeps each group in the file's order, so a search for one group gives what a scan would. */
function readsOneGroup(db: DatabaseSync, text: string, keys: string[]): boolean {
  const loops = planOf(db, text).map(({ detail }) => detail).filter((detail) => /^(SCAN|SEARCH) /.test(detail));
  // The plan shows a list of values as it does one.
  return loops.length === 1 && !/\b(in|or)\b/i.test(text) &&
    foldCase(loops[0]).endsWith(`holdall:groups (${keys.map((key) => `${key}=?`).join(" and ")})`);
}

/** Each function call on one side of `=` that has no constant on the other, without its columns' tables. */
function matchedCalls(text: string): string[] {
  const placed = [...placedTokens(text)], tokens = placed.map(([token]) => token);
  const calls = new Set<string>(), opens: number[] = [];
  const isQualifier = (at: number) => tokens[at + 1] === "." && !/^[^\w"`[\x80-\uffff]|^\d/.test(tokens[at]);
  const spell = (at: number) => {
    const isSpaced = placed[at + 1]?.index > placed[at].index + tokens[at].length;
    return isQualifier(at) || isQualifier(at - 1) ? "" : tokens[at] + (isSpaced ? " " : "");
  };
  tokens.forEach((token, end) => {
    if (token === "(") opens.push(end);
    if (token !== ")") return;
    const start = (opens.pop() ?? 0) - 1;
    const isMatched = (tokens[end + 1] === "=" && !isConstant(tokens[end + 2])) ||
      (tokens[start - 1] === "=" && !isConstant(tokens[start - 2]));
    if (!isMatched || !/^\w+$/.test(tokens[start] ?? "")) return;
    calls.add(withBackticks(Array.from({ length: end + 1 - start }, (_, at) => spell(start + at)).join("").trim()));
  });
  return [...calls].slice(0, MAX_MATCHED);
}

/** Likewise each name that is compared with another or is in USING, in any collation that the statement asks for. */
function matchedNames(text: string): string[] {
  // `<=` comes as two tokens, of which the first will do.
  const tokens = tokensOf(text).map(foldCase).toArray()
    .filter((token, at, all) => token !== "=" || !COMPARISONS.includes(all[at - 1]));
  const names = new Set<string>();
  tokens.forEach((token, at) => {
    const before = tokens[at - (tokens[at - 2] === "collate" ? 3 : 1)];
    const after = tokens[at + (tokens[at + 2] === "." ? 3 : 1)];
    const isMatch = COMPARISONS.includes(token) && [before, after].every((side) => side && !isConstant(side));
    const sides = token === "using" ? tokens.slice(at + 2, tokens.indexOf(")", at)) : isMatch ? [before, after] : [];
    for (const side of sides) names.add(backticked(unquoted(side)));
  });
  const collations = new Set(tokens.filter((token, at) => tokens[at - 1] === "collate" && /^\w+$/.test(token)));
  const spellings = (name: string) => [name, ...[...collations].map((one) => `${name} COLLATE ${one}`)];
  return [...names].slice(0, MAX_MATCHED).flatMap(spellings);
}
