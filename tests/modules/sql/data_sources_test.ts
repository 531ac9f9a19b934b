import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { mentionsOf } from "../../../src/modules/sql/data/mentions.ts";
import { spentFiles } from "../../../src/modules/sql/loader/spent.ts";
import { ENDLESS, eventually, lay, PETS, scratch, start } from "../../support/holdall.ts";

/** Large enough for the cache. */
const large = (value, rows = 30_000) => `n,pad\n${`${value},${"x".repeat(80)}\n`.repeat(rows)}`;
const cacheOf = (place) => join(place.env.HOLDALL_DATA_DIR, "cache");
const cached = (place, end) =>
  existsSync(cacheOf(place)) ? readdirSync(cacheOf(place)).filter((n) => n.endsWith(end)) : [];
const rowsOf = async (server, args) => (await server.value("sqlite_query", args)).rows;

Deno.test("a large file is loaded once, privately, and again when it changes", async () => {
  using place = scratch({
    "d/big.csv": large(1),
    "d/other.csv": large(5),
    "d/bad.csv": `${large(1)}"`,
    "pets.db": PETS,
  });
  const sum = { dbPath: "d", sql: "SELECT sum(n) FROM big" };
  await using first = await start({ place });
  await using second = await start({ place });
  assert.deepEqual(await Promise.all([first, first, second].map((one) => rowsOf(one, sum))), Array(3).fill([[30_000]]));
  const [name, ...others] = cached(place, ".db");
  assert.deepEqual(others, []);
  const stat = () => Deno.statSync(join(cacheOf(place), name));
  const loaded = stat();
  if (Deno.build.os !== "windows") {
    assert.deepEqual([loaded.mode & 0o77, Deno.statSync(cacheOf(place)).mode & 0o77], [0, 0]);
  }

  await second.call("sqlite_query", { dbPath: "d", sql: ENDLESS }, { timeout: 200 }).catch(() => {});
  assert.deepEqual(await rowsOf(second, sum), [[30_000]]);
  assert.equal(stat().ino, loaded.ino);

  lay(place.root, { "d/big.csv": large(2) });

  assert.deepEqual(await rowsOf(second, sum), [[60_000]]);
  assert.equal(cached(place, ".db").length, 1);

  const both = "SELECT (SELECT sum(n) FROM big), (SELECT sum(n) FROM other)";
  assert.deepEqual(await rowsOf(second, { dbPath: "d", sql: both }), [[60_000, 150_000]]);
  assert.deepEqual(await rowsOf(second, { dbPath: "pets.db", files: ["d"], sql: `${both}, name FROM pets` }), [
    [60_000, 150_000, "Ash"],
  ]);
  const { schema } = await second.value("sqlite_list_tables", { dbPath: "d" });
  assert.match(schema, /^bad: .*line 30002.*\nbig\(n INTEGER, pad TEXT\) 30000 rows\nother\(/);
  assert.deepEqual(cached(place, ".tmp"), []);
});

Deno.test("a change that keeps a file's size and time of modification is seen", async () => {
  await using server = await start();
  for (const [rows, value] of [[1, 1], [1, 2], [1, 3], [30_000, 1], [30_000, 2]]) {
    lay(server.root, { "t.csv": large(value, rows) });
    Deno.utimeSync(join(server.root, "t.csv"), 1.5, 1.5);
    assert.deepEqual(await rowsOf(server, { dbPath: "t.csv", sql: "SELECT max(n) FROM t" }), [[value]]);
  }
});

Deno.test("a load reports progress, and leaves nothing when it is cancelled", async () => {
  using place = scratch({ "big.csv": `a,b\n${'"1,5",25/03/2025\n'.repeat(1_500_000)}` });
  await using server = await start({ place });
  const abort = new AbortController();
  let report;
  const onprogress = (progress) => (report = progress, abort.abort());
  const args = { dbPath: "big.csv", sql: "SELECT count(*) FROM big" };
  await assert.rejects(server.call("sqlite_query", args, { signal: abort.signal, onprogress }));
  assert.ok(report.progress < report.total && report.message === "Loading big.csv");
  await eventually(() => !cached(place, "").length, "the draft is gone");
});

Deno.test("a large file is still read where the cache cannot be written", async () => {
  await using server = await start({ files: { "big.csv": large(1), "../state/cache": "in the way" } });
  assert.deepEqual(await rowsOf(server, { dbPath: "big.csv", sql: "SELECT sum(n) FROM big" }), [[30_000]]);
});

Deno.test("a full cache drops what was used least, and the drafts of dead loads", () => {
  const minutesIdle = {
    "a-1.db": 0,
    "b-1.db": 2,
    "c-1.db": 3,
    "c-1.json": 3,
    "live.tmp": 1,
    "dead.tmp": 20,
  };
  using place = scratch(Object.fromEntries(Object.keys(minutesIdle).map((name) => [name, "not labels"])));
  for (const [name, minutes] of Object.entries(minutesIdle)) {
    const at = new Date(Date.now() - minutes * 60_000);
    Deno.utimeSync(join(place.root, name), at, at);
  }
  assert.deepEqual(spentFiles(place.root, 25).sort(), ["c-1.db", "c-1.json", "dead.tmp"]);
});

Deno.test("a query names the tables that stand where a table can", () => {
  const { tables } = mentionsOf(
    `SELECT a, b FROM (SELECT c, d FROM "T 1") x, [U] JOIN (main.v, w) ON e WHERE f IN y, g`,
  );
  assert.deepEqual([..."abcdefg"].filter((name) => tables.has(name)), []);
  assert.deepEqual(["t 1", "u", "v", "w", "y"].filter((name) => !tables.has(name)), []);
});

Deno.test("a folder shows only its own readable files, and a clash is never settled silently", async () => {
  const files = {
    "d/a.csv": "n\n1\n",
    "d/twin.csv": "n\n1\n",
    "d/Twin.json": '[{"n": 2}]',
    "d/broken.xlsx": "no workbook",
    "d/~$lock.xlsx": "",
    "d/.env.json": '{"key": 1}',
    "../away.csv": "n\n3\n",
    "d/link.csv": { symlink: "../../away.csv" },
    "pets.csv": "n\n4\n",
    "pets.db": PETS,
    "package.json": '{"name": "settings"}',
  };
  await using server = await start({ files });
  assert.deepEqual((await server.value("sqlite_list_tables", { dbPath: "d" })).tables, ["a", "broken", "twin"]);
  assert.deepEqual(await rowsOf(server, { dbPath: "d", sql: "SELECT n AS broken FROM a" }), [[1]]);
  assert.deepEqual(await rowsOf(server, { dbPath: "d", sql: "SELECT name FROM sqlite_master" }), [["a"]]);
  assert.match((await server.failure("sqlite_query", { dbPath: "d", sql: "SELECT * FROM twin" })).hint, /"as"/);
  assert.match((await server.failure("sqlite_query", { dbPath: "d", sql: "SELECT * FROM twim" })).hint, /"twin"/);
  const renamed = { dbPath: "d", files: [{ path: "d/Twin.json", as: "other" }], sql: "SELECT * FROM twin, other" };
  assert.deepEqual(await rowsOf(server, renamed), [[1, 2]]);
  const clash = await server.failure("sqlite_query", { dbPath: "pets.db", files: ["pets.csv"], sql: "SELECT 1" });
  assert.equal(clash.code, "invalid_input");
  const { available } = await server.value("sqlite_status");
  assert.deepEqual(available, ["pets.db", "pets.csv", "d/a.csv", "d/broken.xlsx", "d/twin.csv", "d/Twin.json"]);
});

Deno.test("another database's tables keep their values and collations, and are never stale", async () => {
  const sql = `PRAGMA journal_mode = WAL; CREATE TABLE t(k TEXT COLLATE NOCASE, v ANY) STRICT;
    INSERT INTO t VALUES ('Ash', '007'), ('a' || char(0) || 'b', x'00ff')`;
  await using server = await start({ files: { "pets.db": PETS, "other.db": { sql } } });
  const ask = (sql) => rowsOf(server, { dbPath: "pets.db", files: ["other.db"], sql });
  assert.deepEqual(await ask("SELECT * FROM t"), [["Ash", "007"], ["a\0b", { $base64: "AP8=" }]]);
  assert.deepEqual(await ask("SELECT v FROM t WHERE k = 'ASH'"), [["007"]]);
  using owner = new DatabaseSync(join(server.root, "other.db"));
  for (const value of [1, 2]) {
    owner.exec(`UPDATE t SET v = ${value}`);
    assert.deepEqual(await ask("SELECT DISTINCT v FROM t"), [[value]]);
  }
});

Deno.test("--db takes a data file, with options for it in files", async () => {
  await using server = await start({ files: { "t.csv": "k;n\na;1.234\n" }, options: ["--db", "t.csv"] });
  assert.deepEqual(await rowsOf(server, { sql: "SELECT n FROM t", files: [{ path: "t.csv", decimal: "," }] }), [[
    1234,
  ]]);
  const { contents } = await server.client.readResource({ uri: "sqlite://schema" });
  assert.equal(contents[0].text, "t(k TEXT, n TEXT) 1 rows");
});

Deno.test("a cached copy is not served without its grant, and leaves the disk with its file", async () => {
  using place = scratch({ "a/one.csv": large(1), "a/two.csv": large(2), "b/none.csv": "n\n1\n" });
  const ask = (name) => ({ dbPath: join(place.root, "a", `${name}.csv`), sql: `SELECT max(n) FROM ${name}` });
  {
    await using server = await start({ place });
    assert.deepEqual([await rowsOf(server, ask("one")), await rowsOf(server, ask("two"))], [[[1]], [[2]]]);
    Deno.removeSync(ask("one").dbPath);
    assert.equal((await server.failure("sqlite_query", ask("one"))).code, "not_found");
    assert.equal(cached(place, "").length, 2);
  }
  {
    await using server = await start({ place, options: ["--root", "b"] });
    const copy = { dbPath: join(cacheOf(place), cached(place, ".db")[0]), sql: "SELECT * FROM two" };
    for (const args of [ask("two"), copy]) {
      assert.equal((await server.failure("sqlite_query", args)).code, "permission_denied");
    }
  }
  Deno.removeSync(ask("two").dbPath);
  await using _restarted = await start({ place });
  await eventually(() => !cached(place, "").length, "the copy is gone");
});

Deno.test("a subquery that runs once a row searches by an index, which no other statement meets", async () => {
  const sales = (rows) =>
    `id,customer,state\n${Array.from({ length: rows }, (_, n) => `${n},${rows - n},paid\n`).join("")}`;
  const files = { "customer.csv": "id\n1\n2\n0\n", "sale.csv": sales(100), "big.csv": sales(150_000) };
  await using server = await start({ files });
  const ask = (sql) => rowsOf(server, { dbPath: ".", sql });
  for (const table of ["sale", "big"]) {
    const sql = `SELECT id FROM customer c GROUP BY id
      HAVING NOT EXISTS (SELECT 1 FROM ${table} AS s WHERE state = 'paid' AND s.customer = c.id)`;
    assert.deepEqual(await ask(sql), [[0]]);
    assert.match(JSON.stringify(await ask(`EXPLAIN QUERY PLAN ${sql}`)), /SEARCH s USING INDEX \S+ \(customer=\?\)/);
    const [[first], [second]] = await ask(`SELECT customer FROM ${table} WHERE customer > 0 LIMIT 2`);
    assert.equal(first - second, 1);
  }
});
