// Every setting is local to a transaction, and every clean-up shares its round trip, because behind a pooler the next
// round trip may reach another connection.
import { invalid, ToolError } from "../../../../core/errors.ts";
import { readOnly } from "../server/faults.ts";
import type { Bound, Connect, Server, Session, Sink, Transaction } from "../server/session.ts";
import { type Statement, wordsOf } from "../server/statements.ts";
import { catalog } from "./catalog.ts";
import { dialect, finalCall } from "./dialect.ts";
import { LOGIN_FACTS, readingLogin } from "./login.ts";
import { withParams } from "./values.ts";
import { type Answer, Wire } from "./wire.ts";

const SETTINGS = Object.entries({
  standard_conforming_strings: "on",
  DateStyle: "ISO",
  bytea_output: "hex",
  extra_float_digits: "3",
  // Otherwise a scan of a large table starts where the last one stopped, and pages would skip and repeat rows.
  synchronize_seqscans: "off",
}).map(([name, value]) => `pg_catalog.set_config('${name}', '${value}', true)`).join(", ");
const UNLOCK = "SELECT pg_catalog.pg_advisory_unlock_all()";
/** A transaction is given a number when it first writes. */
const STILL_READ_ONLY =
  `${UNLOCK}, pg_catalog.current_setting('transaction_read_only'), pg_catalog.txid_current_if_assigned()`;
const RESET = [
  "RESET SESSION AUTHORIZATION",
  "RESET ROLE",
  "RESET ALL",
  "CLOSE ALL",
  "UNLISTEN *",
  "DISCARD TEMP",
  "DISCARD SEQUENCES",
  UNLOCK,
];
const ROWS_TOUCHED = "SELECT coalesce(sum(n_tup_ins + n_tup_upd + n_tup_del), 0) FROM pg_stat_xact_user_tables";
/** A limit on rows turns parallel plans off, so it is left out for what reads much and returns little. */
const SUMMARISES = /\b(GROUP BY|DISTINCT|LIMIT|FETCH|COUNT|SUM|AVG|MIN|MAX)\b/;

export const connect: Connect = async (server, signal) => {
  const wire = await Wire.open(server, signal);
  const [{ rows: [[version, ownLimit, database, schemas, held]] }] = await wire.run([LOGIN_FACTS]);
  // A stricter limit of the login's own stays.
  const settings = (timeoutMs: number) =>
    `SELECT ${SETTINGS}, pg_catalog.set_config('statement_timeout', '${
      Math.min(Number(ownLimit) || Infinity, timeoutMs)
    }', true)`;
  return {
    engine: "postgres",
    version: version!.split(" ")[0],
    dialect,
    catalog,
    powers: held ? { held: held.split(","), remedy: readingLogin(database!, schemas!) } : undefined,
    isOpen: () => wire.isOpen,
    read: (statement, sink, timeoutMs, mostRows) => read(wire, server, settings(timeoutMs), statement, sink, mostRows),
    whyFinal: (statement) => Promise.resolve(whyFinal(statement)),
    async begin(timeoutMs) {
      await wire.run(["BEGIN", settings(timeoutMs)]);
      return transaction(wire);
    },
    async runAlone(statement, sink) {
      const step = { ...withParams(statement), sink };
      // Anything before it in the round trip would put it in a transaction.
      const [{ tag }] = await wire.run(whyFinal(statement) ? [step, ...RESET] : [step]).catch(async (error) => {
        await wire.run(RESET).catch(() => wire.close());
        throw error;
      });
      return countIn(tag);
    },
    cancel: () => wire.cancel(),
    close: () => wire.close(),
  } satisfies Session;
};

async function read(wire: Wire, server: Server, settings: string, statement: Bound, sink: Sink, mostRows = Infinity) {
  const hasLimit = mostRows < 2 ** 31 && !SUMMARISES.test(wordsOf(statement.tokens));
  const step = { ...withParams(statement), sink, mostRows: hasLimit ? mostRows : 0 };
  const answers = await wire.run(["BEGIN READ ONLY", settings, step, STILL_READ_ONLY, "ROLLBACK"]).catch(
    async (error) => {
      await wire.run(["ROLLBACK", UNLOCK]).catch(() => wire.close());
      throw error;
    },
  );
  const [[, isReadOnly, number]] = answers[3].rows;
  if (isReadOnly !== "on" || number !== null) {
    throw readOnly(server, "the statement tried to change something, and was rolled back");
  }
}

function whyFinal({ verb, tokens }: Statement): string | undefined {
  const call = /^(SELECT|WITH|VALUES|INSERT|UPDATE|DELETE|MERGE|CALL|COPY|EXPLAIN)$/.test(verb) && finalCall(tokens);
  if (call) return `No rollback undoes ${call}`;
  if (verb !== "COPY") return undefined;
  const words = wordsOf(tokens);
  if (/\b(STDIN|STDOUT)\b/.test(words)) {
    throw new ToolError("unsupported", "COPY cannot carry rows to or from this tool", { hint: "Use INSERT or SELECT" });
  }
  return /\b(TO|PROGRAM)\b/.test(words) ? "No rollback undoes COPY to a file or a program" : undefined;
}

function transaction(wire: Wire): Transaction {
  return {
    async run(statement, sink) {
      const step = { ...withParams(statement), sink };
      if (!/^(WITH|SELECT|DO|CALL|EXPLAIN)$/.test(statement.verb)) return countIn((await wire.run([step]))[0].tag);
      // These can change rows that their tag does not count.
      const [before, { tag }, after] = await wire.run([ROWS_TOUCHED, step, ROWS_TOUCHED]);
      return Math.max(countIn(tag), Number(after.rows[0][0]) - Number(before.rows[0][0]));
    },
    touched: async () => Number((await wire.run([ROWS_TOUCHED]))[0].rows[0][0]),
    check: async () => void await wire.run(["SET CONSTRAINTS ALL IMMEDIATE"]),
    async commit() {
      const answers: Answer[] = [];
      await wire.run(["COMMIT", ...RESET], answers).catch((error) => {
        wire.close();
        if (!answers.length) throw error;
      });
      if (answers[0].tag !== "COMMIT") throw invalid("The server rolled the transaction back");
    },
    async rollBack() {
      await wire.run(["ROLLBACK", ...RESET]).catch(() => wire.close());
      return true;
    },
  };
}

function countIn(tag: string): number {
  return Number(/^(?:INSERT \d+|UPDATE|DELETE|MERGE|COPY) (\d+)$/.exec(tag)?.[1] ?? 0);
}
