import { explainsSafely, isQuery } from "../server/rules.ts";
import type { Dialect } from "../server/session.ts";
import { spell, tokenPattern } from "../server/statements.ts";

/** Table functions that hand their text to the database behind a catalog, beyond the reach of Trino's transaction. */
const PASSES_THROUGH = /^(QUERY|PROCEDURE|RAW_QUERY|NATIVE_QUERY|UNLOAD)$/;

export const dialect: Dialect = {
  token: tokenPattern({
    blank: /[ \t\r\n]+|--[^\r\n]*|\/\*[^]*?\*\//,
    string: /(?:'[^']*'?)+/,
    name: /(?:"[^"]*"?)+/,
    placeholder: /\?/,
    word: /[A-Za-z_]\w*/,
  }),
  isInBody: (opening) => /^(WITH|CREATE( OR REPLACE)?) FUNCTION .*\bBEGIN\b/.test(opening),
  placeholder: "?",
  spell: (name) => spell(name, /^[a-z_]\w*$/i, '"'),
  reads: (statement) =>
    isQuery(statement) || /^(SHOW|DESC|DESCRIBE)$/.test(statement.verb) ||
    (statement.verb === "EXPLAIN" && explainsSafely(statement)),
  escape({ tokens }) {
    const call = tokens.find(({ key }, at) =>
      PASSES_THROUGH.test(key) && tokens[at + 1]?.key === "(" &&
      (tokens[at - 1]?.key === "." || tokens[at - 2]?.key === "TABLE")
    );
    return call && `the table function ${call.key.toLowerCase()}()`;
  },
};
