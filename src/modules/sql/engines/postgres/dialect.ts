// PostgreSQL's tokens, and the functions that a read-only transaction does not stop.
import { explainsSafely, isQuery } from "../server/rules.ts";
import type { Dialect } from "../server/session.ts";
import { spell, type Token, tokenPattern, tokensOf, wordsOf } from "../server/statements.ts";

/** Functions whose work no rollback undoes, or that reach the server's files, other sessions or other servers. */
const ACTS_OUTSIDE = new RegExp(
  `^(${
    `setval dblink(_\\w+)? lo_import lo_export pg_read_(binary_)?file pg_ls_dir pg_stat_file pg_file_\\w+
    pg_(terminate|cancel)_backend pg_reload_conf pg_rotate_logfile pg_promote pg_switch_wal pg_log_\\w+
    pg_stat_(\\w+_)?reset\\w* pg_(start|stop)_backup pg_backup_(start|stop) pg_create_restore_point
    pg_wal_replay_(pause|resume) pg_(create|copy|drop)_\\w*replication_slot pg_replication_slot_advance
    pg_logical_slot_get_\\w+ pg_logical_emit_message pg_replication_origin_(advance|create|drop|\\w+_setup)
    pg_background_launch pg_truncate_visibility_map heap_force_\\w+ brin_(de)?summarize_\\w+ gin_clean_pending_list
    http_(post|put|patch|delete) connectby xpath_table`.split(/\s+/).join("|")
  })$`,
  "i",
);
/** Functions that run their text as SQL. */
const RUNS_TEXT = /^(query_to_xml\w*|crosstab\d?|ts_stat|ts_rewrite)$/i;

/** After E, a backslash escapes, also in the parts that continue the string on later lines. */
const ESCAPED = /'[^'\\]*(?:(?:\\[^]|''|'[ \t\f]*(?:--[^\n\r]*)?[\n\r](?:[ \t-\r]|--[^\n\r]*[\n\r])*')[^'\\]*)*'?/;
const DOLLAR_QUOTED = /(?<tag>\$(?:[A-Za-z_\x80-\uffff][\w\x80-\uffff]*)?\$)[^]*?(?:\k<tag>|$)/;

export const dialect: Dialect = {
  token: tokenPattern({
    blank: /[ \t-\r]+|--[^\n\r]*/,
    string: new RegExp(`[Ee]${ESCAPED.source}|(?:'[^']*'?)+|${DOLLAR_QUOTED.source}`),
    name: /(?:[Uu]&)?(?:"[^"]*"?)+/,
    placeholder: /\$\d+/,
    word: /[A-Za-z_\x80-\uffff][\w$\x80-\uffff]*/,
  }),
  nestsComments: true,
  isInBody: (opening, tokens) =>
    /^CREATE .* BEGIN ATOMIC\b/.test(opening) && tokens.slice(-2).map(({ key }) => key).join("") !== ";END",
  placeholder: "$1",
  spell: (name) => spell(name, /^[a-z_][a-z\d_]*$/, '"'),
  reads: (statement) =>
    isQuery(statement) || statement.verb === "SHOW" || (statement.verb === "EXPLAIN" && explainsSafely(statement)),
  escape({ verb, tokens }) {
    // Up to version 15, both of these can lift read-only. An UPDATE of pg_settings is rewritten to set_config.
    const words = wordsOf(tokens);
    const runs = verb !== "EXPLAIN" || /\bANALY[SZ]E\b/i.test(tokens.map(({ key }) => key).join());
    const update = words.includes("WITH ") ? words.indexOf(" UPDATE ") : -1;
    if (runs && update >= 0 && words.includes(" SET ", update)) return "UPDATE inside WITH";
    return riskyCall(tokens, (name) => name === "SET_CONFIG" || ACTS_OUTSIDE.test(name));
  },
};

/** The first function called that acts outside the transaction. */
export function finalCall(tokens: Token[]): string | undefined {
  return riskyCall(tokens, (name) => ACTS_OUTSIDE.test(name));
}

function riskyCall(tokens: Token[], isRisky: (name: string) => boolean): string | undefined {
  for (const [at, { kind, key, text }] of tokens.entries()) {
    if (kind !== "word" && kind !== "name") continue;
    if (/^U&/i.test(text) && tokens[at - 1]?.key !== "AS") return 'A name spelt as U&"…"';
    // `(pid).pg_terminate_backend` is a call too.
    const hasArguments = tokens[at + 1]?.text === "(";
    if (!hasArguments && tokens[at - 1]?.text !== ".") continue;
    if (isRisky(key)) return `${key.toLowerCase()}()`;
    if (!RUNS_TEXT.test(key)) continue;
    const texts = hasArguments ? literalArguments(tokens, at + 2) : undefined;
    if (!texts) return `${key.toLowerCase()}() on anything but plain literals`;
    for (const sql of texts) {
      const inner = [...tokensOf(sql, dialect)];
      const found = /\bUPDATE\b/.test(wordsOf(inner)) ? "UPDATE" : riskyCall(inner, isRisky);
      if (found) return found;
    }
  }
}

/** The texts among a call's arguments, if each argument is one literal that needs no unescaping. */
function literalArguments(tokens: Token[], start: number): string[] | undefined {
  const texts = [];
  for (let at = start; at + 1 < tokens.length; at += 2) {
    const { kind, key, text } = tokens[at], tag = text.slice(0, text.indexOf("$", 1) + 1);
    if (kind === "string" && text[0] === "'") texts.push(text.slice(1, -1).replaceAll("''", "'"));
    else if (kind === "string" && text[0] === "$") texts.push(text.slice(tag.length, -tag.length));
    else if (kind !== "word" || !/^(TRUE|FALSE)$/.test(key)) return undefined;
    if (tokens[at + 1].text !== ",") return tokens[at + 1].text === ")" ? texts : undefined;
  }
}
