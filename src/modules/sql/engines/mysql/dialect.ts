// The tokens of MySQL and MariaDB, and what their read-only transactions do not stop.
import { explainsSafely, isQuery } from "../server/rules.ts";
import type { Dialect } from "../server/session.ts";
import { spell, type Statement, tokenPattern, wordsOf } from "../server/statements.ts";

const READS_FILES_OR_RUNS = /^(LOAD_FILE|SYS_(EXEC|EVAL|SET)|SPIDER_\w*DIRECT_SQL)$/;

const quoted = (mark: string, escapes: boolean) =>
  escapes ? `(?:${mark}[^${mark}\\\\]*(?:\\\\[^][^${mark}\\\\]*)*${mark}?)+` : `(?:${mark}[^${mark}]*${mark}?)+`;

/** `sql_mode` decides what a double quote and a backslash mean. */
export function dialectFor(sqlMode: string): Dialect {
  const escapes = !sqlMode.includes("NO_BACKSLASH_ESCAPES"), isAnsi = sqlMode.includes("ANSI_QUOTES");
  return {
    token: tokenPattern({
      // The server runs what is inside /*! … */, so that is no blank.
      blank: /[ \t-\r]+|(?:#|--(?=[\0- \x7f]|$))[^\n]*|\/\*(?!M?!)[^]*?(?:\*\/|$)/,
      string: new RegExp(quoted("'", escapes) + (isAnsi ? "" : `|${quoted('"', escapes)}`)),
      name: new RegExp(quoted("`", false) + (isAnsi ? `|${quoted('"', false)}` : "")),
      placeholder: /\?/,
      word: /[A-Za-z_$\x80-\uffff][\w$\x80-\uffff]*/,
    }),
    // These servers run a routine's definition alone, so its body goes on to the end of the text.
    isInBody: (opening) =>
      /^(BEGIN NOT ATOMIC|(CREATE|ALTER) (\S+ ){0,6}?(PROCEDURE|FUNCTION|TRIGGER|EVENT) .*\bBEGIN)\b/.test(opening),
    placeholder: "?",
    spell: (name) => spell(name, /^[\p{L}_][\p{L}\p{N}_]*$/u, "`"),
    reads(statement) {
      const { verb } = statement;
      if (/^(EXPLAIN|DESC|DESCRIBE)$/.test(verb)) return explainsSafely(statement);
      // MariaDB's ANALYZE SELECT is its EXPLAIN ANALYZE.
      if (verb === "ANALYZE") return /^ANALYZE (FORMAT \w+ )?(SELECT|WITH)\b/.test(wordsOf(statement.tokens));
      return isQuery(statement) || verb === "SHOW" || verb === "CHECKSUM";
    },
    escape,
  };
}

function escape({ tokens }: Statement): string | undefined {
  for (const [at, { kind, key }] of tokens.entries()) {
    const next = tokens[at + 1]?.key;
    // Whether its text counts depends on the server's version, so it could hide anything.
    if (key === "/" && next === "*") return "a /*! … */ comment";
    // OUTFILE is reserved. INTO may be joined to a number before it, as in `1e1INTO`.
    if (kind === "word" && /^(OUT|DUMP)FILE$/.test(key) && tokens[at - 1]?.key.endsWith("INTO")) return `INTO ${key}`;
    if (kind !== "string" && next === "(" && READS_FILES_OR_RUNS.test(key)) return `${key}()`;
  }
}
