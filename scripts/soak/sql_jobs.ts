// Queries, writes, charts and exports, on SQLite and on data files.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import type { Json } from "../lib/bare_client.ts";
import { changingFile, checkInserts, giving, type Job, type Maker, type Workload, write } from "./job.ts";

const ROWS = 1000;
/** Enough for the loader to copy the file into the cache. */
const LARGE_ROWS = 60_000;
const EXPORTS = ["csv", "tsv", "json", "jsonl", "xlsx", "parquet"];
const CHARTS = ["bar", "line", "area", "scatter", "pie"];

export const ENDLESS_QUERY: Job = {
  tool: "sqlite_query",
  args: { dbPath: "items.db", sql: "WITH RECURSIVE s(n) AS (SELECT 1 UNION ALL SELECT n FROM s) SELECT max(n) FROM s" },
  fails: "timeout",
};

const csv = (header: string, count: number, row: (id: number) => string) =>
  [header, ...Array.from({ length: count }, (_, id) => row(id))].join("\n");

const select = (source: Json, sql: string, n: number, expected: Json) =>
  giving("sqlite_query", { ...source, sql, params: [n, n % ROWS] }, "rows", [[n, expected]]);

export function sqliteJobs(root: string): Workload {
  using items = new DatabaseSync(join(root, "items.db"));
  items.exec("CREATE TABLE item(id INTEGER PRIMARY KEY, name TEXT)");
  items.prepare("INSERT INTO item SELECT value, 'item ' || value FROM json_each(?)")
    .run(JSON.stringify([...Array(ROWS).keys()]));
  using ledger = new DatabaseSync(join(root, "ledger.db"));
  ledger.exec("CREATE TABLE entry(n INTEGER)");
  const inserts: number[] = [], dbPath = "items.db";
  return {
    makers: [
      [300, (n) => select({ dbPath }, "SELECT ?, name FROM item WHERE id = ?", n, `item ${n % ROWS}`)],
      [
        40,
        (n) => ({ tool: "sqlite_query", args: { dbPath: `../${n}.db`, sql: "SELECT 1" }, fails: "permission_denied" }),
      ],
      [25, (n) => ({
        tool: "sqlite_execute",
        args: { dbPath: "ledger.db", sql: "INSERT INTO entry VALUES (?)", params: [n] },
        check: ({ changes }) => (assert.equal(changes, 1), inserts.push(n)),
      })],
      [2, (n) => ({
        tool: "sqlite_chart",
        args: { dbPath, sql: "SELECT id, id + 1 FROM item LIMIT ?", params: [2 + n % 7], kind: CHARTS[n % 5] },
        check({ rowCount, kind }, [, image]) {
          assert.deepEqual([rowCount, kind], [2 + n % 7, CHARTS[n % 5]]);
          assert.match(atob(image.data), /^.PNG.*IEND.{4}$/s);
        },
      })],
    ],
    async checkNothingLost(ask) {
      const sql = "SELECT json_group_array(n) FROM entry";
      const { rows } = await ask("sqlite_query", { dbPath: "ledger.db", sql, maxBytes: 1_000_000 });
      checkInserts(JSON.parse(rows[0][0]), inserts);
    },
  };
}

export function dataFileJobs(root: string): Workload {
  write(root, "prices.csv", csv("id,price", ROWS, (id) => `${id},"$${(1000.5 + id).toLocaleString("en")}0"`));
  for (const month of [1, 2, 3]) {
    write(
      root,
      `months/${month}.csv`,
      csv("id,sold", ROWS, (id) => `${id},${id * month}`),
    );
  }
  write(root, "doubt.csv", csv("id,weight", ROWS, (id) => `${id},${id === 7 ? "ask Bo" : id}`));
  write(root, "total.csv", "region,sales\nNorth,120\nSouth,75\nWest,31\nTotal,226");
  const settled = { files: [{ path: "doubt.csv", types: { weight: "number" } }] };

  const changing = (name: string, rows: number, every: number): Maker[1] => {
    const textOf = (version: number) =>
      csv("id,version,note", rows, (id) => `${id},${version},${"wordy ".repeat(5)}end`);
    const versionAt = changingFile(root, `${name}.csv`, every, textOf);
    return (n) => {
      // A large file that is grouped is answered from its summary.
      const least = versionAt(n), grouping = n % 2 ? "GROUP BY note" : "";
      const sql = `SELECT ?, count(*), min(version), max(version) FROM ${name} ${grouping}`;
      return {
        tool: "sqlite_query",
        args: { dbPath: `${name}.csv`, sql, params: [n] },
        wasOvertaken: () => versionAt(n) !== least,
        check({ rows: [[echo, count, min, max]] }) {
          assert.deepEqual([echo, count, min], [n, rows, max]);
          assert.ok(min >= least, `version ${min} was served after ${least} was written`);
        },
      };
    };
  };
  const sumOf = (table: string, column: string) => ({
    dbPath: `${table}.csv`,
    sql: `SELECT sum(${column}) FROM ${table}`,
  });
  return {
    makers: [
      [
        40,
        (n) => select({ dbPath: "prices.csv" }, "SELECT ?, price FROM prices WHERE id = ?", n, 1000.5 + n % ROWS),
      ],
      [25, (n) => select({ files: ["months/*.csv"] }, "SELECT ?, sum(sold) FROM months WHERE id = ?", n, n % ROWS * 6)],
      [15, () => ({ tool: "sqlite_query", args: sumOf("doubt", "weight"), fails: "invalid_input" })],
      [15, (n) => select(settled, "SELECT ?, weight + 0 FROM doubt WHERE id = ?", n, n % ROWS === 7 ? null : n % ROWS)],
      [10, () => giving("sqlite_query", sumOf("total", "sales"), "rows", [[226]])],
      [15, changing("small", 50, 100)],
      [3, changing("large", LARGE_ROWS, 5000)],
    ],
  };
}

export function exportJobs(root: string): Workload {
  Deno.mkdirSync(join(root, "out"));
  const exported: string[] = [];
  const make = (n: number): Job => {
    const name = `${n}.${EXPORTS[n % EXPORTS.length]}`;
    return {
      tool: "sqlite_export",
      args: { dbPath: "items.db", sql: "SELECT ? AS n, name FROM item LIMIT 40", params: [n], path: `out/${name}` },
      check: ({ rowCount }) => (assert.equal(rowCount, 40), exported.push(name)),
    };
  };
  return {
    makers: [[4, make]],
    async checkNothingLost(ask) {
      // A stopped export may have left its file too, but only a whole one, and never a draft.
      for (const name of new Set([...exported, ...readdirSync(join(root, "out"))])) {
        const files = [{ path: `out/${name}`, as: "t" }];
        const { rows } = await ask("sqlite_query", { files, sql: "SELECT n, count(DISTINCT name) FROM t GROUP BY n" });
        assert.deepEqual(rows, [[parseInt(name), 40]], name);
      }
    },
  };
}
