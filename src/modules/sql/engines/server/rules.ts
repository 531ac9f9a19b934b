// Judges a caller's SQL before any of it is sent, and gives each statement its values.
import { invalid, ToolError } from "../../../../core/errors.ts";
import { quote } from "../../../../core/json.ts";
import type { Params } from "../../engine.ts";
import { readOnly } from "./faults.ts";
import type { Bound, Dialect, Server } from "./session.ts";
import { splitStatements, type Statement, wordsOf } from "./statements.ts";
import { readParam } from "./values.ts";

const QUERY = /^(SELECT|WITH|VALUES|TABLE)$/;
/** Only to tell a write from a slip of the pen: whatever is not known to read is refused either way. */
const COMMANDS = new Set(
  `ABORT ALTER ANALYSE ANALYZE BACKUP BEGIN BINLOG CACHE CALL CHANGE CHECK CHECKPOINT CLONE CLOSE CLUSTER COMMENT COMMIT
  COPY CREATE DEALLOCATE DECLARE DELETE DENY DISCARD DO DROP END EXECUTE FETCH FLUSH FOR GRANT HANDLER IF IMPORT INSERT
  INSTALL KILL LISTEN LOAD LOCK MERGE MOVE NOTIFY OPTIMIZE PREPARE PURGE REASSIGN REFRESH REINDEX RELEASE RENAME REPAIR
  REPLACE RESET RESTART REVOKE ROLLBACK SAVEPOINT SECURITY SET SHUTDOWN START STOP TRUNCATE UNINSTALL UNLISTEN UNLOCK
  UPDATE USE VACUUM WHILE XA`.split(/\s+/),
);
const OPENS = /^(BEGIN( WORK| TRANSACTION)?|START TRANSACTION)$/;
const COMMITS = /^(COMMIT|END)( WORK| TRANSACTION)?$/;
const CONTROLS = /^(BEGIN(?! NOT ATOMIC)|(START|PREPARE) TRANSACTION|COMMIT|END|ROLLBACK|ABORT|SAVEPOINT|RELEASE|XA)\b/;

export function isQuery({ verb }: Statement): boolean {
  return QUERY.test(verb);
}

/** EXPLAIN ANALYZE runs what it explains, and some servers then forget that the transaction is read-only. */
export function explainsSafely({ tokens }: Statement): boolean {
  const isVerb = (key: string) => QUERY.test(key) || (COMMANDS.has(key) && !key.startsWith("ANALY"));
  const at = tokens.findIndex(({ kind, key }) => kind === "word" && isVerb(key));
  return at < 0 || QUERY.test(tokens[at].key) || !tokens.slice(0, at).some(({ key }) => /^ANALY[SZ]E$/.test(key));
}

export function readingStatement(sql: string, params: Params | undefined, dialect: Dialect, server: Server): Bound {
  const statements = splitStatements(sql, dialect);
  for (const statement of statements) {
    const escape = dialect.escape(statement);
    if (escape) throw readOnly(server, `${escape} can act outside a read-only transaction`);
    if (dialect.reads(statement)) continue;
    if (COMMANDS.has(statement.verb) || /^(EXPLAIN|DESC|DESCRIBE)$/.test(statement.verb)) throw readOnly(server);
    throw invalid(
      `No reading statement starts with ${quote(statement.tokens[0].text)}`,
      "Start with SELECT, WITH, VALUES, EXPLAIN or SHOW",
    );
  }
  if (statements.length > 1) {
    throw invalid(
      `The SQL holds ${statements.length} statements, and only one can run`,
      "Send each statement in its own call",
    );
  }
  return bind(statements, params, dialect)[0];
}

/** The caller's own BEGIN and COMMIT may wrap the whole, and change nothing. */
export function writingScript(sql: string, params: Params | undefined, dialect: Dialect): Bound[] {
  let statements = splitStatements(sql, dialect);
  if (OPENS.test(wordsOf(statements[0].tokens)) && COMMITS.test(wordsOf(statements.at(-1)!.tokens))) {
    statements = statements.slice(1, -1);
  }
  for (const { verb, tokens } of statements) {
    if (CONTROLS.test(wordsOf(tokens.slice(0, 3)))) {
      throw invalid(
        `${verb} is not allowed here: each call is one transaction, all or none`,
        "Leave it out. To try a change without keeping it, pass dryRun",
      );
    }
    if (["PREPARE", "USE"].includes(verb)) {
      throw new ToolError("unsupported", `${verb} is not run, since no call may change the session for the next`, {
        hint: "Write the statement itself, with each table's full name",
      });
    }
  }
  return bind(statements, params, dialect);
}

/** One array serves the whole call: `?` takes its items in order, and `$n` by number. */
function bind(statements: Statement[], given: Params = [], { placeholder }: Dialect): Bound[] {
  const hint = `This server's placeholders are written ${placeholder}, with an array in params`;
  if (!Array.isArray(given) && Object.keys(given).length) throw invalid("params is an object", hint);
  const params = Object.values(given).map((json, at) => readParam(json, String(at + 1)));
  if (placeholder === "?" && params.some(Array.isArray)) {
    throw invalid("Only PostgreSQL takes a list as a parameter", "Write one ? for each item");
  }
  const used = new Set<number>();
  const bound = statements.map((statement) => {
    const before = used.size;
    for (const { kind, text } of statement.tokens) {
      if (kind === "placeholder") used.add(text === "?" ? used.size + 1 : Number(text.slice(1)));
    }
    return { ...statement, params: placeholder === "?" ? params.slice(before, used.size) : params };
  });
  if (used.size !== params.length) {
    throw invalid(`The SQL has ${used.size} placeholders, but params has ${params.length}`, hint);
  }
  const stray = used.values().find((number) => number < 1 || number > params.length);
  if (stray !== undefined) throw invalid(`The SQL has $${stray}, but params has ${params.length}`, hint);
  return bound;
}
