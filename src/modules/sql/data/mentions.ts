// What a statement may use, judged from its words. It may name too much, but never too little.
import { foldCase, tokensOf } from "../engines/sqlite/sql_text.ts";

export interface Mentions {
  sql: string;
  /** Names that stand where a table can, by `foldCase`. */
  tables: Set<string>;
  /** Every word and quoted name, likewise. */
  words: Set<string>;
  /** Whether a `*` selects every column. */
  star: boolean;
  /** Whether it reads the list of tables. */
  listsTables: boolean;
}

const BEFORE_TABLE = new Set(["from", "join", "in", "into", "update", "table"]);
const ENDS_FROM = new Set(["select", "where", "group", "order", "limit", "values", ";"]);

export function unquoted(token: string): string {
  return /^["'`[]/.test(token) ? token.slice(1, -1).replaceAll(token[0] + token[0], token[0]) : token;
}

export function mentionsOf(sql: string): Mentions {
  const tables = new Set<string>(), words = new Set<string>();
  /** For each open bracket, whether a FROM clause is under way there. */
  const inFrom = [false];
  let previous = "", earlier = "", star = false;
  for (const token of tokensOf(sql)) {
    const word = foldCase(token);
    const name = unquoted(word);
    const followsSchema = previous === "." && /^\W?(main|temp)\W?$/.test(earlier);
    const isListed = inFrom.at(-1) && (previous === "," || previous === "(");
    if (BEFORE_TABLE.has(previous) || followsSchema || isListed) tables.add(name);
    words.add(name);
    star ||= word === "*" && previous !== "(";
    if (word === "(") inFrom.push(inFrom.at(-1)!);
    else if (word === ")" && inFrom.length > 1) inFrom.pop();
    else if (word === "from" || ENDS_FROM.has(word)) inFrom[inFrom.length - 1] = word === "from";
    [earlier, previous] = [previous, word];
  }
  const says = (pattern: RegExp) => words.values().some((word) => pattern.test(word));
  const listsTables = says(/^sqlite_(temp_)?(master|schema)$|^(pragma_)?table_list$/);
  // A PRAGMA takes a table's name as an argument.
  return { sql, tables: says(/^pragma(_|$)/) ? words : tables, words, star, listsTables };
}
