// Every call sets up the session, and resets it when it is done.
import { ToolError } from "../../../../core/errors.ts";
import type { Value } from "../../engine.ts";
import { readOnly } from "../server/faults.ts";
import { STOP_MS } from "../server/link.ts";
import { isQuery } from "../server/rules.ts";
import type { Bound, Connect, Dialect, Server, Session, Sink, Transaction } from "../server/session.ts";
import { wordsOf } from "../server/statements.ts";
import { cascadeOf } from "./cascades.ts";
import { catalog } from "./catalog.ts";
import { dialectFor } from "./dialect.ts";
import { whyFinal } from "./final.ts";
import { powersOf } from "./login.ts";
import { Wire } from "./wire.ts";

/** By default GROUP_CONCAT is cut at 1 KB, and a server may be set to cut every result. */
const SETTINGS =
  "NAMES utf8mb4, autocommit = 1, group_concat_max_len = 67108864, sql_select_limit = 18446744073709551615";
/** Warnings that a value or a result was cut: by GROUP_CONCAT, the size of a packet, or a limit on recursion. */
const CUT = [1260, 1301, 1931];
const NOT_ROLLED_BACK = 1196;

export const connect: Connect = async (server, signal) => {
  const wire = await Wire.open(server, signal);
  const [[version, sqlMode, zone]] = await wire.ask("SELECT VERSION(), @@sql_mode, @@time_zone") as string[][];
  const isMaria = version.includes("MariaDB"), dialect = dialectFor(sqlMode);
  const [limit, unitMs] = isMaria ? ["max_statement_time", 1000] : ["max_execution_time", 1];
  const [[ownLimit]] = await wire.ask(`SELECT @@${limit}`);
  // A reset would drop what the server set for this login, and the dialect depends on the mode.
  const own = `sql_mode = '${sqlMode}', time_zone = '${zone}'`;
  // A stricter limit of time that the server already has stays.
  const setUp = (timeoutMs: number) =>
    wire.ask(`SET ${SETTINGS}, ${own}, ${limit} = ${Math.min(Number(ownLimit) || Infinity, timeoutMs / unitMs)}`);
  return {
    engine: isMaria ? "mariadb" : "mysql",
    version: version.split("-")[0],
    dialect,
    catalog,
    powers: powersOf((await wire.ask("SHOW GRANTS")).flat().map(String), server.path[0]),
    isOpen: () => wire.isOpen,
    read: (statement, sink, timeoutMs) =>
      setUp(timeoutMs).then(() => read(wire, server, statement, sink)).finally(() => wire.reset()),
    whyFinal: (statement) => whyFinal(wire, statement, dialect),
    async begin(timeoutMs) {
      await setUp(timeoutMs);
      await wire.ask("START TRANSACTION");
      return transaction(wire, dialect);
    },
    runAlone: (statement, sink, timeoutMs) =>
      setUp(timeoutMs).then(() => change(wire, statement, sink)).finally(() => wire.reset()),
    cancel: () => wire.cancel(AbortSignal.timeout(STOP_MS)),
    close: () => wire.close(),
  } satisfies Session;
};

async function read(wire: Wire, server: Server, statement: Bound, sink: Sink): Promise<void> {
  // START TRANSACTION READ ONLY alone would allow CREATE and TRUNCATE.
  await wire.ask("SET SESSION TRANSACTION READ ONLY");
  await wire.ask("START TRANSACTION READ ONLY");
  const prepared = await wire.prepare(statement);
  // A query with no columns sends its rows elsewhere.
  if (isQuery(statement) && !prepared?.columns.length) throw readOnly(server);
  const showsLogin = /^SHOW (GRANTS|CREATE USER)\b/.test(wordsOf(statement.tokens));
  await wire.run(statement, prepared, showsLogin ? { ...sink, row: (row) => sink.row(row.map(withoutHash)) } : sink);
  sink.end?.();
  await passWarnings(wire, sink);
}

function withoutHash(value: Value): Value {
  return typeof value === "string"
    ? value.replace(/ (PASSWORD|USING|AS) ('(?:[^'\\]|\\.)*'|0x\w+)/gs, " $1 <hidden>")
    : value;
}

async function change(wire: Wire, statement: Bound, sink: Sink): Promise<number> {
  const { changed, returned } = await wire.run(statement, await wire.prepare(statement), sink);
  await passWarnings(wire, sink);
  // With RETURNING, MariaDB gives the rows and no count.
  return /^(INSERT|REPLACE|UPDATE|DELETE)$/.test(statement.verb) ? changed + returned : changed;
}

/** These servers only warn where others fail, as when they take text for the number 0. */
async function passWarnings(wire: Wire, sink: Sink): Promise<void> {
  const warnings = (await wire.ask("SHOW WARNINGS")).filter(([level]) => level !== "Note");
  const cut = warnings.find(([, number]) => CUT.includes(Number(number)));
  if (cut) throw new ToolError("too_large", `The server cut the result: ${cut[2]}`, { hint: "Ask for less at a time" });
  for (const [[, , message]] of Map.groupBy(warnings, ([, number]) => number).values().take(3)) {
    sink.note?.(`The server warns: ${String(message).slice(0, 200)}`);
  }
}

function transaction(wire: Wire, dialect: Dialect): Transaction {
  return {
    run: (statement, sink) => change(wire, statement, sink),
    cascadeOf: (statement) => cascadeOf(wire, statement, dialect),
    commit: async () => void await wire.ask("COMMIT AND NO CHAIN NO RELEASE").finally(() => wire.reset()),
    async rollBack() {
      const warnings = await wire.ask("ROLLBACK").then(() => wire.ask("SHOW WARNINGS")).catch(() => []);
      await wire.reset();
      return !warnings.some(([, number]) => number === NOT_ROLLED_BACK);
    },
  };
}
