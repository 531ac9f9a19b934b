// Just enough of SQLite's grammar to find where statements end and what they must be given.
import { invalid } from "../../../../core/errors.ts";

export interface Statement {
  /** Without the comments and semicolon around it. */
  text: string;
  /** Its first word, in upper case. */
  verb: string;
  /** Each placeholder as it is written, in order. */
  placeholders: string[];
}

const TOKEN = new RegExp(
  [
    /([ \t\n\f\r\ufeff]+|--[^\n]*|\/\*[^]*?(?:\*\/|$))/,
    /'[^']*'?|"[^"]*"?|`[^`]*`?|\[[^\]]*\]?/,
    // As in Tcl, a placeholder's name may hold "::" and end in brackets.
    /(\?\d*|[:@$#](?:[\w$\x80-\uffff]|::)+(?:\([^\s)]*\))?)/,
    /[\w$\x80-\uffff]+|[^]/,
  ].map(({ source }) => source).join("|"),
  "g",
);
const TRIGGER = /^(EXPLAIN (QUERY PLAN )?)?CREATE (TEMP |TEMPORARY )?TRIGGER\b/;

export function splitStatements(sql: string): Statement[] {
  if (sql.includes("\0")) {
    throw invalid("The SQL holds a NUL character", "Pass such text in params");
  }
  const statements: Statement[] = [];
  let opening: string[] = [], placeholders: string[] = [], start = 0, end = 0, last = "", beforeLast = "";
  const finish = () => {
    if (opening.length) statements.push({ text: sql.slice(start, end), verb: opening[0], placeholders });
    [opening, placeholders] = [[], []];
  };
  for (const { 0: token, 1: blank, 2: placeholder, index } of sql.matchAll(TOKEN)) {
    if (blank) continue;
    // A trigger's body holds semicolons, and ends only at "; END".
    if (token === ";" && (!TRIGGER.test(opening.join(" ")) || (beforeLast === ";" && /^end$/i.test(last)))) {
      finish();
      continue;
    }
    if (!opening.length) start = index;
    if (opening.length < 6) opening.push(token.slice(0, 20).toUpperCase());
    if (placeholder) placeholders.push(placeholder);
    [beforeLast, last, end] = [last, token, index + token.length];
  }
  finish();
  if (!statements.length) throw invalid("The SQL is empty: it holds no statement");
  return statements;
}

/** The keywords that SQLite never takes for a name. */
const RESERVED = new Set(
  `add all alter and as autoincrement between case cast check collate commit constraint create current_date current_time
  current_timestamp default deferrable delete distinct drop else escape except exists foreign from group having in index
  insert intersect into is isnull join limit not nothing notnull null on or order primary raise references returning
  select set table then to transaction union unique update using values when where`.split(/\s+/),
);

/** Whether it needs no quotes. */
export function isPlainName(name: string): boolean {
  return /^[\p{L}_][\p{L}\p{N}_]*$/u.test(name) && !RESERVED.has(foldCase(name));
}

export function quoteName(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

/** Every token but spaces and comments, each with its `index`. */
export function placedTokens(sql: string): IteratorObject<RegExpExecArray> {
  return sql.matchAll(TOKEN).filter((found) => !found[1]);
}

/** The tokens outside all brackets. */
export function outerTokens(sql: string): IteratorObject<RegExpExecArray> {
  let depth = 0;
  return placedTokens(sql).filter(([token]) => {
    if (token === "(") depth++;
    else if (token === ")") depth--;
    else return depth === 0;
  });
}

export function tokensOf(sql: string): IteratorObject<string> {
  return placedTokens(sql).map((found) => found[0]);
}

/** Names that fold to the same text are the same to SQLite, which knows the case of ASCII letters alone. */
export function foldCase(name: string): string {
  return name.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

/** Respells each name in double quotes with backticks, which SQLite never takes for text. */
export function withBackticks(sql: string): string {
  if (!sql.includes('"')) return sql;
  return sql.replace(TOKEN, (token, _blank, _placeholder, at: number) => {
    if (!/^"[^]*"$/.test(token)) return token;
    // A doubled quote inside a name ends one token and starts the next.
    const start = sql[at - 1] === '"' ? '"' : " `", end = sql[at + token.length] === '"' ? "" : "` ";
    return start + token.slice(1, -1).replaceAll("`", "``") + end;
  });
}
