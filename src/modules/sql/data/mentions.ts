// What a statement may use, judged from its words. It may name too much, but never too little.
import { foldCase, isPlainName, tokensOf } from "../engines/sqlite/sql_text.ts";
import type { Need } from "./spec.ts";

export interface Mentions extends Need {
  /** Names that stand where a table can, by `foldCase`. */
  tables: Set<string>;
  /** Whether it reads the list of tables. */
  listsTables: boolean;
}

const BEFORE_TABLE = new Set(["from", "join", "in", "into", "update", "table"]);
const ENDS_FROM = new Set(["select", "where", "group", "order", "limit", "values", ";"]);
/** After any other token, `*` multiplies or counts. */
const BEFORE_STAR = new Set(["select", "distinct", "all", "returning", ",", "."]);
const ENDS_LIST = new Set(["from", "having", "window", "order", "limit", "union", "except", "intersect", ")", ";"]);

export function unquoted(token: string): string {
  return /^["'`[]/.test(token) ? token.slice(1, -1).replaceAll(token[0] + token[0], token[0]) : token;
}

export function isName(token: string): boolean {
  return /^["`[]../.test(token) || isPlainName(token);
}

export function mentionsOf(sql: string): Mentions {
  const tokens = tokensOf(sql).map(foldCase).toArray();
  const tables = new Set<string>(), words = new Set<string>();
  /** For each open bracket, whether a FROM clause is under way there. */
  const inFrom = [false];
  let previous = "", earlier = "", usesAll = false;
  for (const word of tokens) {
    const followsSchema = previous === "." && /^\W?(main|temp)\W?$/.test(earlier);
    const isListed = inFrom.at(-1) && (previous === "," || previous === "(");
    if (BEFORE_TABLE.has(previous) || followsSchema || isListed) tables.add(unquoted(word));
    // Even text in single quotes is a name after a dot, or in USING.
    if (!word.startsWith("'") || previous === "." || words.has("using")) words.add(unquoted(word));
    usesAll ||= (word === "*" && BEFORE_STAR.has(previous)) || word === "natural" ||
      (previous === "in" && word !== "(");
    if (word === "(") inFrom.push(inFrom.at(-1)!);
    else if (word === ")" && inFrom.length > 1) inFrom.pop();
    else if (word === "from" || ENDS_FROM.has(word)) inFrom[inFrom.length - 1] = word === "from";
    [earlier, previous] = [previous, word];
  }
  const says = (pattern: RegExp) => [...words, ...tables].some((word) => pattern.test(word));
  const listsTables = says(/^sqlite_(temp_)?(master|schema)$|^(pragma_)?table_list$/);
  // A PRAGMA takes a table's name as an argument.
  if (says(/^pragma(_|$)/)) return { tables: new Set(tokens.map(unquoted)), listsTables };
  if (usesAll || listsTables) return { tables, listsTables };
  return { tables, listsTables, names: [...words].map((word) => word.toLowerCase()), ...groupKeys(tokens) };
}

/** The columns in the first GROUP BY. A mistake here costs only speed. */
function groupKeys(tokens: string[]): Pick<Need, "keys" | "computesKeys"> {
  const group = tokens.indexOf("group");
  if (group < 0) return { keys: [] };
  // The SELECT that it belongs to is the nearest one outside brackets.
  let select = group;
  for (let depth = 0; select > 0 && (depth || tokens[select] !== "select");) {
    depth += Number(tokens[--select] === ")") - Number(tokens[select] === "(");
  }
  const results = listAt(tokens, select + 1);
  const isAliased = (item: string[]) => item.at(-2) === "as" || (item.at(-2) === ")" && isName(item.at(-1)!));
  const terms = listAt(tokens, group + 2).map((term) => {
    const named = results[Number(term[0]) - 1] ?? results.find((item) => item.at(-1) === term[0] && isAliased(item));
    const item = term.length === 1 && named ? named : term;
    return (isAliased(item) ? item.slice(0, -1) : item)
      .filter((token, at) => token !== "as" && token !== "." && item[at + 1] !== ".");
  });
  const names = terms.flatMap((term) => term.filter((token, at) => isName(token) && term[at + 1] !== "("));
  const keys = [...new Set(names.map((name) => unquoted(name).toLowerCase()))];
  return { keys, computesKeys: terms.some((term) => term.length > 1) };
}

function listAt(tokens: string[], start: number): string[][] {
  const items: string[][] = [[]];
  for (let at = start, depth = 0; at < tokens.length && (depth || !ENDS_LIST.has(tokens[at])); at++) {
    depth += Number(tokens[at] === "(") - Number(tokens[at] === ")");
    if (!depth && tokens[at] === ",") items.push([]);
    else items.at(-1)!.push(tokens[at]);
  }
  return items;
}
