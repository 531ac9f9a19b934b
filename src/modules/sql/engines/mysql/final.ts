// Finds what MySQL and MariaDB cannot roll back.
import type { Dialect } from "../server/session.ts";
import { namesOf, type Statement, tokensOf, wordsOf } from "../server/statements.ts";
import { IS_USER_SCHEMA } from "./catalog.ts";
import type { Wire } from "./wire.ts";

const TRANSACTIONAL = /^(INSERT|REPLACE|UPDATE|DELETE|SELECT|WITH|VALUES|TABLE|DO|SHOW|EXPLAIN|SET)$/;
const LASTING_SET = /\b(GLOBAL|PERSIST\w*|AUTOCOMMIT|PASSWORD|STATEMENT|ROLE|TRANSACTION|RESOURCE)\b/;

const PLAIN_TABLES = `SELECT table_name, engine FROM information_schema.tables
  WHERE ${IS_USER_SCHEMA} AND engine IN (SELECT engine FROM information_schema.engines WHERE transactions <> 'YES')`;
/** A name, and the SQL that using it runs. */
const BODIES = [
  "SELECT table_name, view_definition FROM information_schema.views WHERE table_schema <> 'sys'",
  "SELECT event_object_table, action_statement FROM information_schema.triggers",
  "SELECT routine_name, routine_definition FROM information_schema.routines WHERE routine_schema <> 'sys'",
];

export async function whyFinal(wire: Wire, statement: Statement, dialect: Dialect): Promise<string | undefined> {
  const { verb, tokens } = statement, names = namesOf(tokens);
  if (!TRANSACTIONAL.test(verb)) return `This server cannot roll back ${verb || "that statement"}`;
  if (verb === "SET" && LASTING_SET.test([...names].join(" "))) return "This server cannot roll back that SET";
  const escape = dialect.escape(statement) ?? (/\bSETVAL\b/.test(wordsOf(tokens)) && "SETVAL()");
  if (escape) return `No rollback is sure to undo ${escape}`;

  const plainTables = await wire.ask(PLAIN_TABLES);
  if (!plainTables.length) return undefined;
  const bodies = [];
  for (const sql of BODIES) bodies.push(...await wire.ask(sql));
  const bodiesOf = Map.groupBy(bodies, ([name]) => String(name).toUpperCase());
  // A Set's loop also visits what is added to it, so this follows views, triggers and functions to any depth.
  for (const name of names) {
    for (const [, body] of bodiesOf.get(name) ?? []) {
      for (const inner of namesOf([...tokensOf(String(body), dialect)])) names.add(inner);
    }
  }
  const [table, engine] = plainTables.find(([name]) => names.has(String(name).toUpperCase())) ?? [];
  return table ? `The statement reaches ${table}, a ${engine} table, which cannot roll back` : undefined;
}
