// Checks a caller's SQL before any of it runs, and gives each statement its values.
import { invalid, ToolError } from "../../../../../core/errors.ts";
import type { Params } from "../../../engine.ts";
import { bind, type Bindings } from "../params.ts";
import { outerTokens, splitStatements, type Statement, tokensOf } from "../sql_text.ts";

export interface BoundStatement extends Statement {
  /** For WITH, the verb of the statement that it leads to. */
  verb: string;
  bindings: Bindings;
}

export const SETTABLE_PRAGMAS = ["user_version", "defer_foreign_keys"];
const TRANSACTION_VERBS = ["BEGIN", "COMMIT", "END", "ROLLBACK", "SAVEPOINT", "RELEASE"];

export function readScript(sql: string, params?: Params): BoundStatement[] {
  let statements = splitStatements(sql);
  const wraps = wordsOf(statements[0]).match(/^begin( deferred| immediate| exclusive)?( transaction)?$/) &&
    wordsOf(statements.at(-1)!).match(/^(commit|end)( transaction)?$/);
  if (wraps) statements = statements.slice(1, -1);
  statements.forEach(refuseIfUnsafe);

  const placeholders = statements.flatMap(({ placeholders }) => placeholders);
  if (statements.length > 1 && placeholders.some((placeholder) => placeholder[0] === "?")) {
    throw invalid("With several statements, placeholders must be named", "Write :name, and pass an object in params");
  }
  const [named, ...positional] = bind(placeholders, params);
  return statements.map((statement) => {
    const own = statement.placeholders.filter((one) => one[0] !== "?").map((one) => [one, named[one]]);
    return { ...statement, verb: mainVerb(statement), bindings: [Object.fromEntries(own), ...positional] };
  });
}

function mainVerb({ verb, text }: Statement): string {
  if (verb !== "WITH") return verb;
  // INSERT and REPLACE are known by their INTO, since "replace" can also be a name.
  const word = outerTokens(text).find(([token]) => /^(select|values|update|delete|into)$/i.test(token))?.[0] ?? verb;
  return word.toUpperCase().replace("INTO", "INSERT");
}

function wordsOf({ text }: Statement): string {
  return [...tokensOf(text).take(5)].join(" ").toLowerCase();
}

function refuseIfUnsafe(statement: Statement): void {
  const { verb } = statement;
  if (TRANSACTION_VERBS.includes(verb)) {
    throw invalid(
      `${verb} is not allowed here: each call is one transaction, all or none`,
      "Leave it out. To try a change without keeping it, pass dryRun",
    );
  }
  if (["ATTACH", "DETACH", "VACUUM"].includes(verb)) {
    throw new ToolError("permission_denied", `${verb} is never run`, { hint: "To read another database, use files" });
  }
  if (verb !== "PRAGMA") return;
  const pragma = /^pragma (?:main \. )?\W?(\w*)/.exec(wordsOf(statement))?.[1] ?? "";
  if (!SETTABLE_PRAGMAS.includes(pragma)) {
    throw new ToolError("permission_denied", `Of PRAGMAs, only ${SETTABLE_PRAGMAS.join(" and ")} may be set`, {
      hint: pragma === "foreign_keys" ? "Leave it out, and pass foreignKeys: false" : "Read one with sqlite_query",
    });
  }
}
