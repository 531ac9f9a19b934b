// Calls to a PostgreSQL server, which the run crashes and restarts.
import assert from "node:assert/strict";
import type { startPostgres } from "../lib/database_servers.ts";
import { checkInserts, giving, type Job, type Workload } from "./job.ts";

export type Postgres = Awaited<ReturnType<typeof startPostgres>>;

export const ENDLESS_SLEEP: Job = { tool: "database_query", args: { sql: "SELECT pg_sleep(3600)" }, fails: "timeout" };

export const urlOf = ({ port }: Postgres) => `postgres://clerk:clerk@127.0.0.1:${port}/postgres?sslmode=disable`;

export const usesDatabase = ({ tool, args }: Job) => tool.startsWith("database_") || Boolean(args.files?.[0].database);

export async function databaseJobs(postgres: Postgres): Promise<Workload> {
  await postgres.admin(`CREATE ROLE clerk LOGIN PASSWORD 'clerk';
    CREATE TABLE item AS SELECT id, 'item ' || id AS name FROM generate_series(0, 999) id;
    CREATE TABLE entry(n integer); GRANT ALL ON item, entry TO clerk`);
  const inserts: number[] = [];
  const sql = "SELECT $1::int, name FROM item WHERE id = $2", insert = "INSERT INTO entry VALUES ($1)";
  const copied = (n: number) => [{ database: "shop", sql: `SELECT ${n} AS n FROM item LIMIT 20`, as: "t" }];
  return {
    makers: [
      [70, (n) => giving("database_query", { sql, params: [n, n % 1000] }, "rows", [[n, `item ${n % 1000}`]])],
      [3, () => giving("database_schema", {}, "tables", ["entry", "item"])],
      [8, (n) => giving("sqlite_query", { files: copied(n), sql: "SELECT sum(n) FROM t" }, "rows", [[20 * n]])],
      [20, (n) => ({
        tool: "database_execute",
        args: { sql: insert, params: [n] },
        check: ({ changes }) => (assert.equal(changes, 1), inserts.push(n)),
      })],
      // These two must leave no row, so theirs is one that the last check can tell apart.
      [5, () => giving("database_execute", { sql: insert, params: [-1], dryRun: true }, "changes", 1)],
      [5, () => ({ tool: "database_query", args: { sql: insert, params: [-1] }, fails: "permission_denied" })],
    ],
    async checkNothingLost() {
      const found = (await postgres.admin("SELECT n FROM entry")).flat().map(Number);
      assert.ok(!found.includes(-1), "a dry run or a query wrote a row");
      checkInserts(found, inserts);
    },
  };
}

/** A killed cell cancels nothing, so its statement may run until the deadline that the server was given. */
export async function checkNoSessionLeft(postgres: Postgres, patienceMs: number): Promise<void> {
  const sessions = () => postgres.admin("SELECT state, query FROM pg_stat_activity WHERE usename = 'clerk'");
  for (const end = Date.now() + patienceMs; Date.now() < end && (await sessions()).length;) {
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  assert.deepEqual(await sessions(), [], "sessions that outlived their host");
}
