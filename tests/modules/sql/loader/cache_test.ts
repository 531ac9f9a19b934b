import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { descendants } from "../../../../scripts/lib/processes.ts";
import { spentFiles } from "../../../../src/modules/sql/loader/spent.ts";
import { ENDLESS, eventually, lay, PETS, scratch, start } from "../../../support/holdall.ts";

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

Deno.test("a load reports rising progress, rests when it is cancelled, and then goes on from there", async () => {
  using place = scratch({ "big.csv": `a,b\n${'"1,5",25/03/2025\n'.repeat(3_000_000)}` });
  await using server = await start({ place });
  const abort = new AbortController(), reports = [];
  const args = { dbPath: "big.csv", sql: "SELECT count(b), sum(a) FROM big" };
  const onprogress = (report) => (reports.push(report), abort.abort());
  await assert.rejects(server.call("sqlite_query", args, { signal: abort.signal, onprogress }));
  assert.ok(reports[0].progress < reports[0].total && reports[0].message === "Loading big.csv");
  const draft = await eventually(() => cached(place, ".tmp")[0], "the load has begun");
  const { ino } = Deno.statSync(join(cacheOf(place), draft));

  reports.length = 0;
  const { rows } = await server.value("sqlite_query", args, { onprogress: ({ progress }) => reports.push(progress) });
  assert.deepEqual(rows, [[3_000_000, 4_500_000]]);
  assert.ok(reports.every((progress, at) => !at || progress > reports[at - 1]));
  assert.deepEqual(cached(place, ".db").map((name) => Deno.statSync(join(cacheOf(place), name)).ino), [ino]);
});

Deno.test("a load whose cell is killed leaves no draft", { ignore: Deno.build.os !== "linux" }, async () => {
  using place = scratch({ "big.csv": `a,b\n${"x,1\n".repeat(8_000_000)}` });
  await using server = await start({ place });
  const failure = server.failure("sqlite_query", { dbPath: "big.csv", sql: "SELECT a, sum(b) FROM big GROUP BY a" });
  await eventually(() => cached(place, ".tmp").length, "the load has begun");
  for (const pid of descendants(server.pid)) Deno.kill(pid, "SIGKILL");
  assert.equal((await failure).code, "internal_error");
  assert.deepEqual(cached(place, ".tmp"), []);
});

Deno.test("a first question loads only its columns, and no later one can tell", async () => {
  const line = (n) => `${n},${["Oslo", "Lima", ""][n % 3]},${n % 10},${n === 70_000 ? "**" : n},padding\n`;
  const text = `id,city,amount,odd,rest\n${Array.from({ length: 120_000 }, (_, n) => line(n)).join("")}`;
  using place = scratch({ "t.csv": text, "u.csv": "city,zone\nLima,S\n", "pets.db": PETS });
  await using server = await start({ place });
  const ask = (sql, dbPath = ".", files) => rowsOf(server, { dbPath, files, sql });
  const grouped = "SELECT city, sum(amount), substr(group_concat(amount, ''), 1, 4) FROM t GROUP BY city";
  assert.deepEqual(await ask(grouped), [[null, 180_000, "2581"], ["Lima", 180_000, "1470"], ["Oslo", 180_000, "0369"]]);
  assert.match(String(await ask(`EXPLAIN QUERY PLAN ${grouped}`)), /COVERING INDEX/);
  const figures = { dbPath: ".", sql: "SELECT count(*), avg( amount ) FROM t WHERE city > ?", params: ["A"] };
  const { columns, rows } = await server.value("sqlite_query", figures);
  assert.deepEqual([columns, rows], [["count(*)", "avg( amount )"], [[80_000, 4.5]]]);
  assert.deepEqual(await ask("SELECT rowid, city FROM t WHERE city > 'A' LIMIT 2"), [[1, "Oslo"], [2, "Lima"]]);
  assert.deepEqual(await ask("SELECT rowid FROM t WHERE city IN ('Lima', 'Oslo') LIMIT 2"), [[1], [2]]);
  const oneCity = "SELECT rowid, amount FROM t WHERE city = 'Lima' LIMIT 3";
  assert.deepEqual(await ask(oneCity), [[2, 1], [5, 4], [8, 7]]);
  assert.match(String(await ask(`EXPLAIN QUERY PLAN ${oneCity}`)), /COVERING INDEX/);
  assert.deepEqual(await ask("SELECT zone, count(*) FROM t JOIN u USING (city) GROUP BY city"), [["S", 40_000]]);
  assert.deepEqual(await ask("SELECT city, name FROM t, pets LIMIT 1", "pets.db", ["t.csv"]), [["Oslo", "Ash"]]);
  assert.match((await server.failure("sqlite_query", { dbPath: ".", sql: "SELECT resst FROM t" })).hint, /"rest"/);
  assert.equal(cached(place, ".db").length, 1);

  assert.match((await server.failure("sqlite_query", { dbPath: ".", sql: "SELECT sum(odd) FROM t" })).message, /\*\*/);
  assert.deepEqual(await ask("SELECT * FROM t LIMIT 1"), [[0, "Oslo", 0, "0", "padding"]]);
  assert.deepEqual(await ask("SELECT t.* FROM t LIMIT 1", "pets.db", ["t.csv"]), [[0, "Oslo", 0, "0", "padding"]]);
  assert.equal(cached(place, ".db").length, 2);

  const again = "EXPLAIN QUERY PLAN SELECT amount, max(id) FROM t GROUP BY amount";
  assert.doesNotMatch(String(await ask(again)), /COVERING INDEX/);
  assert.match(String(await ask(again)), /COVERING INDEX/);
});

Deno.test("grouping by part of a column keeps the file's order within each group", async () => {
  const line = (n) => `2025-0${n % 2 + 1}-${19 - n % 10},${n % 7},${"x".repeat(80)}\n`;
  await using server = await start({
    files: { "t.csv": `day,n,pad\n${Array.from({ length: 28_000 }, (_, n) => line(n)).join("")}` },
  });
  const byMonth = (figure) =>
    rowsOf(server, { dbPath: "t.csv", sql: `SELECT substr(day, 7, 1) m, ${figure} FROM t WHERE day > '2' GROUP BY m` });
  assert.deepEqual(await byMonth("sum(n)"), [["1", 42_000], ["2", 42_000]]);
  assert.deepEqual(await byMonth("substr(group_concat(n, ''), 1, 4)"), [["1", "0246"], ["2", "1350"]]);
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
