// Just enough of a server's grammar to find its statements, their words and their placeholders.
import { invalid } from "../../../../core/errors.ts";

export interface Token {
  kind: "word" | "name" | "string" | "placeholder" | "symbol";
  text: string;
  /** For a word or a quoted name: without quotes, in upper case. Otherwise the text. */
  key: string;
  index: number;
}

export interface Statement {
  /** Without the comments and semicolon around it. */
  text: string;
  /** Its first word, in upper case. */
  verb: string;
  tokens: Token[];
}

export interface Grammar {
  /** From `tokenPattern`. */
  token: RegExp;
  nestsComments?: boolean;
  /** Whether a semicolon after these tokens is inside a routine's body. `opening` is the statement's first words. */
  isInBody(opening: string, tokens: Token[]): boolean;
}

const KINDS = ["string", "name", "placeholder", "word"] as const;

/** Each part must match as the server's own lexer does, or a comment or a string could hide a call from the rules. */
export function tokenPattern(parts: Record<"blank" | typeof KINDS[number], RegExp>): RegExp {
  const groups = (["blank", ...KINDS] as const).map((kind) => `(?<${kind}>${parts[kind].source})`);
  return new RegExp(`${groups.join("|")}|[^]`, "y");
}

export function* tokensOf(sql: string, { token, nestsComments }: Grammar): Generator<Token> {
  for (let index = 0; index < sql.length;) {
    if (nestsComments && sql.startsWith("/*", index)) {
      index = endOfComment(sql, index);
      continue;
    }
    token.lastIndex = index;
    const { 0: text, groups = {} } = token.exec(sql)!;
    if (!groups.blank) {
      const kind = KINDS.find((one) => groups[one]) ?? "symbol";
      const key = kind === "word" ? text.toUpperCase() : kind === "name" ? text.slice(1, -1).toUpperCase() : text;
      yield { kind, text, key, index };
    }
    index += text.length;
  }
}

function endOfComment(sql: string, start: number): number {
  const marks = /\/\*|\*\//g;
  marks.lastIndex = start;
  for (let depth = 0, mark; (mark = marks.exec(sql));) {
    depth += mark[0] === "/*" ? 1 : -1;
    if (!depth) return marks.lastIndex;
  }
  throw invalid("The SQL has a comment that never ends");
}

export function splitStatements(sql: string, grammar: Grammar): Statement[] {
  if (sql.includes("\0")) throw invalid("The SQL holds a NUL character", "Pass such a value in params");
  const groups: Token[][] = [[]];
  let depth = 0;
  for (const token of tokensOf(sql.replace(/^\ufeff/, " "), grammar)) {
    const group = groups.at(-1)!;
    if (token.text === "(") depth++;
    if (token.text === ")") depth--;
    if (token.text === ";" && !depth && !grammar.isInBody(wordsOf(group.slice(0, 500)), group)) groups.push([]);
    else group.push(token);
  }
  const statements = groups.filter((tokens) => tokens.length).map((tokens) => {
    const start = tokens[0].index, last = tokens.at(-1)!;
    for (const token of tokens) token.index -= start;
    const text = sql.slice(start, start + last.index + last.text.length);
    const first = tokens.find(({ text }) => text !== "(");
    return { text, verb: first?.kind === "word" ? first.key : "", tokens };
  });
  if (!statements.length) throw invalid("The SQL is empty: it holds no statement");
  return statements;
}

/** The unquoted words, in upper case with a space between, for a pattern to match. */
export function wordsOf(tokens: Token[]): string {
  return tokens.filter(({ kind }) => kind === "word").map(({ key }) => key).join(" ");
}

/** Where the statement itself has this word, and not only a window or a subquery in it, or else -1. */
export function placeOf(word: string, { tokens }: Statement): number {
  let depth = 0;
  return tokens.findIndex(({ text }) =>
    !(depth += Number(text === "(") - Number(text === ")")) && text.toUpperCase() === word
  );
}

/** Every word and quoted name, in upper case. */
export function namesOf(tokens: Token[]): Set<string> {
  return new Set(tokens.filter(({ kind }) => kind === "word" || kind === "name").map(({ key }) => key));
}

/** The statement with each placeholder replaced. */
export function fill({ text, tokens }: Statement, replace: (placeholder: string) => string): string {
  let filled = "", done = 0;
  for (const { text: placeholder, index } of tokens.filter(({ kind }) => kind === "placeholder")) {
    filled += text.slice(done, index) + replace(placeholder);
    done = index + placeholder.length;
  }
  return filled + text.slice(done);
}

/** Reserved words that people do use as names. Unquoted, some are no error but another value, as `user` is. */
const RESERVED = new Set(
  `all and any array as asc both by case cast change check column condition constraint create cross current_date
  current_role current_time current_timestamp current_user database default delete desc distinct do drop else end
  except false for foreign from full function grant group groups having in index insert interval into is join key keys
  lag lead leading left like limit lines load localtime lock long match natural not null offset on only option or order
  out outer over partition primary range rank read references release right row rows schema select session_user set
  show signal system table then to trigger true union unique update usage user using values when where window with
  write`.split(/\s+/),
);

export function spell(name: string, plain: RegExp, mark: string): string {
  return plain.test(name) && !RESERVED.has(name.toLowerCase())
    ? name
    : mark + name.replaceAll(mark, mark + mark) + mark;
}
