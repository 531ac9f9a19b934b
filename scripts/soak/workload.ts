// The calls of a soak run, each with the answer that it must get.
import assert from "node:assert/strict";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import type { Json } from "../lib/bare_client.ts";

export interface Job {
  tool: string;
  args: Json;
  /** Throws unless the value is right. */
  check?(value: Json): void;
  /** The code that it must fail with instead. */
  fails?: string;
}

/** The numbers of the writes that the server said it had made. */
export interface Acknowledged {
  saves: number[];
  inserts: number[];
}

const ROWS = 1000;

export const ENDLESS: Job = {
  tool: "sqlite_query",
  args: { dbPath: "items.db", sql: "WITH RECURSIVE s(n) AS (SELECT 1 UNION ALL SELECT n FROM s) SELECT max(n) FROM s" },
  fails: "timeout",
};

export function layFiles(root: string): void {
  const ids = [...Array(ROWS).keys()];
  using items = new DatabaseSync(join(root, "items.db"));
  items.exec("CREATE TABLE item(id INTEGER PRIMARY KEY, name TEXT)");
  items.prepare("INSERT INTO item SELECT value, 'item ' || value FROM json_each(?)").run(JSON.stringify(ids));
  using ledger = new DatabaseSync(join(root, "ledger.db"));
  ledger.exec("CREATE TABLE entry(n INTEGER)");
  Deno.writeTextFileSync(join(root, "prices.csv"), ["id,price", ...ids.map((id) => `${id},${id * 3}`)].join("\n"));
  Deno.writeTextFileSync(join(root, "a.ts"), "export function twice(n: number) { return n * 2; }\n");
  Deno.writeTextFileSync(join(root, "b.ts"), 'import { twice } from "./a.ts";\nexport const four = twice(2);\n');
}

/** Makes call number `n`, whose answer differs from its neighbours', so that a reply sent to the wrong caller shows. */
export function jobMakers(site: string, acknowledged: Acknowledged): [weight: number, make: (n: number) => Job][] {
  const giving = (tool: string, args: Json, field: string, expected: Json): Job => ({
    tool,
    args,
    check: (value) => assert.deepEqual(value[field], expected),
  });
  const select = (dbPath: string, sql: string, n: number, expected: Json) =>
    giving("sqlite_query", { dbPath, sql, params: [n, n % ROWS] }, "rows", [[n, expected]]);
  const day = (n: number) => new Date(Date.UTC(2000, 0, 1 + n)).toISOString().slice(0, 10);
  return [
    [35, (n) => select("items.db", "SELECT ?, name FROM item WHERE id = ?", n, `item ${n % ROWS}`)],
    [8, (n) => select("prices.csv", "SELECT ?, price FROM prices WHERE id = ?", n, n % ROWS * 3)],
    [15, (n) => giving("calculate", { expression: `${n} * 10^20 + 1` }, "result", `${BigInt(n) * 10n ** 20n + 1n}`)],
    [10, (n) => giving("date_calc", { op: "add_days", date: day(0), days: n }, "result", day(n))],
    [8, (n) => giving("text_chunk", { text: `Call ${n}.` }, "chunks", [`Call ${n}.`])],
    [5, (n) => ({ tool: "sqlite_query", args: { dbPath: `../${n}.db`, sql: "SELECT 1" }, fails: "permission_denied" })],
    [3, (n) => giving("webpage_extract", { url: `${site}/${n}` }, "text", `/${n}`)],
    [1, () => giving("refactor_refs", { symbol: "twice" }, "count", 2)],
    [12, (n) => ({ tool: "recall_save", args: { key: `k${n}`, value: n }, check: () => acknowledged.saves.push(n) })],
    [3, (n) => ({
      tool: "sqlite_execute",
      args: { dbPath: "ledger.db", sql: "INSERT INTO entry VALUES (?)", params: [n] },
      check: ({ changes }) => (assert.equal(changes, 1), acknowledged.inserts.push(n)),
    })],
  ];
}

/** Reads every acknowledged write back, and checks that none was made twice. */
export async function checkNothingLost(
  value: (tool: string, args: Json) => Promise<Json>,
  { saves, inserts }: Acknowledged,
): Promise<void> {
  for (const n of saves) assert.deepEqual(await value("recall_get", { key: `k${n}` }), { found: true, value: n });
  const sql = `SELECT (SELECT count(*) FROM json_each(?) WHERE value NOT IN (SELECT n FROM entry)),
    count(*) - count(DISTINCT n) FROM entry`;
  const { rows } = await value("sqlite_query", { dbPath: "ledger.db", sql, params: [JSON.stringify(inserts)] });
  assert.deepEqual(rows, [[0, 0]], "inserts lost, and inserts made twice");
}
