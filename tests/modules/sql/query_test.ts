import assert from "node:assert/strict";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { select } from "../../../src/modules/sql/engines/sqlite/select.ts";
import { kept } from "../../../src/modules/sql/engines/sqlite/connection.ts";
import { settle } from "../../../src/modules/sql/data/version.ts";
import { originalError } from "../../../src/modules/sql/engines/sqlite/faults.ts";
import { addStatistics } from "../../../src/modules/sql/functions/statistics.ts";
import { lay, PETS, scratch, start } from "../../support/holdall.ts";

Deno.test("a WAL database that another program is writing gives its committed rows", async () => {
  await using holdall = await start();
  using writer = new DatabaseSync(join(holdall.root, "live.db"));
  writer.exec("PRAGMA journal_mode = WAL; CREATE TABLE t(n); INSERT INTO t VALUES (1)");
  const rows = async () => (await holdall.value("sqlite_query", { dbPath: "live.db", sql: "SELECT n FROM t" })).rows;
  writer.exec("BEGIN; INSERT INTO t VALUES (2)");
  assert.deepEqual(await rows(), [[1]]);
  writer.exec("COMMIT");
  assert.deepEqual(await rows(), [[1], [2]]);
});

Deno.test("a repeated query has the values, rows and columns of its own moment", async () => {
  using place = scratch();
  const path = join(place.root, "live.db");
  using writer = new DatabaseSync(path);
  writer.exec("PRAGMA journal_mode = WAL; CREATE TABLE t(a, b); INSERT INTO t VALUES (1, 10), (2, 20)");
  await settle(path);
  const open = () => kept.open(path, Deno.statSync(path)), first = open();
  const ask = (least, paging) => {
    const sink = (columns) => ({ table: [columns], add: (row) => got.push(row) }), got = [];
    const query = { sql: "SELECT * FROM t WHERE rowid >= ?", params: [least], ...paging };
    return [...select(open(), query, sink).table, ...got].join(" ");
  };
  try {
    assert.equal(ask(1), "a,b 1,10 2,20");
    assert.equal(ask(2), "a,b 2,20");
    assert.equal(ask(1, { offset: 1 }), "a,b 2,20");
    writer.exec("INSERT INTO t VALUES (3, 30)");
    assert.equal(ask(2), "a,b 2,20 3,30");
    assert.equal(open(), first);
    writer.exec("ALTER TABLE t DROP a; ALTER TABLE t ADD c DEFAULT 0");
    assert.equal(ask(2), "b,c 20,0 30,0");
  } finally {
    kept.close();
  }
});

Deno.test("beside data files too, a WAL database's columns have their present names", async () => {
  await using holdall = await start({ files: { "more.csv": "n\n1\n" } });
  const path = join(holdall.root, "live.db");
  using writer = new DatabaseSync(path);
  writer.exec("PRAGMA journal_mode = WAL; CREATE TABLE t(a)");
  await Promise.all([settle(path), settle(join(holdall.root, "more.csv"))]);
  const args = { dbPath: "live.db", files: ["more.csv"], sql: "SELECT * FROM t, more" };
  assert.deepEqual((await holdall.value("sqlite_query", args)).columns, ["a", "n"]);
  writer.exec("ALTER TABLE t RENAME a TO b");
  assert.deepEqual((await holdall.value("sqlite_query", args)).columns, ["b", "n"]);
});

Deno.test("a cut result leaves no lock on the database", async () => {
  await using holdall = await start({
    files: { "a.db": { sql: "CREATE TABLE t(n); INSERT INTO t VALUES (1),(2),(3)" } },
  });
  for (const sql of ["SELECT * FROM t", "PRAGMA table_list"]) {
    assert.equal((await holdall.value("sqlite_query", { dbPath: "a.db", sql, limit: 1 })).truncated, true);
    using writer = new DatabaseSync(join(holdall.root, "a.db"));
    assert.equal(writer.prepare("INSERT INTO t VALUES (4)").run().changes, 1);
  }
});

Deno.test("a long burst of calls renews its connection, so that statements cannot pile up", async () => {
  using place = scratch({ "a.db": { sql: "CREATE TABLE t(n)" } });
  const path = join(place.root, "a.db");
  await settle(path);
  const used = new Set(Array.from({ length: 250 }, () => kept.open(path, Deno.statSync(path))));
  assert.deepEqual([...used].map(({ isOpen }) => isOpen), [false, false, true]);
  kept.close();
});

Deno.test("a database that is overwritten with the same size and times is read afresh", async () => {
  const holding = (n) => ({ sql: `CREATE TABLE t(n); INSERT INTO t VALUES (${n})` });
  await using holdall = await start({ files: { "2.db": holding(2), "3.db": holding(3) } });
  for (const n of [2, 3, 2, 3]) {
    lay(holdall.root, { "a.db": Deno.readFileSync(join(holdall.root, `${n}.db`)) });
    Deno.utimeSync(join(holdall.root, "a.db"), 1.5, 1.5);
    assert.deepEqual((await holdall.value("sqlite_query", { dbPath: "a.db", sql: "SELECT n FROM t" })).rows, [[n]]);
  }
});

Deno.test("statistics that together hold too many values are refused, and give their room back", () => {
  using db = new DatabaseSync(":memory:");
  addStatistics(db, 10);
  const ask = (what) => db.prepare(`SELECT ${what} AS n FROM json_each('[1,2,3,4,5,6]')`).all()[0].n;
  assert.throws(() => ask("median(value) + stddev(value)"), (error) => originalError(error).code === "too_large");
  assert.deepEqual([ask("median(value)"), ask("median(value)")], [3.5, 3.5]);
});

Deno.test("sqlite_query gives exact values", async (t) => {
  const geo = { sql: "CREATE VIRTUAL TABLE box USING rtree(id, a, b); INSERT INTO box VALUES (7, 1, 2)" };
  await using holdall = await start({ files: { "geo.db": geo } });
  const numbers = "(SELECT value AS v FROM json_each('[2,4,4,4,5,5,7,9,null]'))";
  const expected = {
    "SELECT 'a' || char(0) || 'b', char(0)": [["a\0b", "\0"]],
    [`SELECT stddev_pop(v), variance(v), percentile(v, 25), percentile(v, 100) FROM ${numbers}`]: [[2, 32 / 7, 4, 9]],
    "SELECT stddev(value) FROM json_each('[1000000001,1000000002,1000000003]')": [[1]],
    "SELECT median(value) OVER (ORDER BY key ROWS 1 PRECEDING) FROM json_each('[1,3,9]')": [[1], [2], [6]],
    "SELECT median(1), stddev(1) WHERE 0": [[null, null]],
    "SELECT floor(9007199254740993), ln(0), sqrt(-1), log(2, 8), log(100), mod(7, 0), sqrt('x')": [
      [{ $int: "9007199254740993" }, null, null, 3, 2, null, null],
    ],
    "SELECT 'Ab-1' REGEXP '(?i)^a\\p{L}\\-\\d$', 'b' REGEXP 'a', NULL REGEXP 'a'": [[1, 0, null]],
    [`VALUES (${[...Array(2000).keys()]})`]: [[...Array(2000).keys()]],
    "SELECT id FROM box WHERE a <= 1": [[7]],
    "WITH r AS (SELECT a FROM box UNION SELECT b FROM box)SELECT a FROM r UNION SELECT 9007199254740993 ORDER BY a DESC":
      [[{ $int: "9007199254740993" }], [2], [1]],
    "SELECT mod(7, 4) / 2, floor('5') / 2, ceil(' 9007199254740993 '), floor('5.0') / 2": [
      [1.5, 2, { $int: "9007199254740993" }, 2.5],
    ],
    "SELECT pow('x', 0), pow(1, 9e999), sqrt(char(160) || '4'), floor(log(5, 125)), floor(log(10, 1000))": [
      [null, 1, null, 3, 3],
    ],
    "SELECT percentile_disc(value, 0.5), percentile_disc(NULL, 0.5) FROM json_each('[9,1,4,2]')": [[2, null]],
    "SELECT 1.0 REGEXP '^1\\.0$', 1 REGEXP '^1$'": [[1, 1]],
    "PRAGMA analysis_limit": [[0]],
  };
  for (const [sql, rows] of Object.entries(expected)) {
    await t.step(
      sql.slice(0, 80),
      async () =>
        assert.deepEqual((await holdall.value("sqlite_query", { dbPath: "geo.db", sql, maxBytes: 1e5 })).rows, rows),
    );
  }
  await t.step("a volatile column is worked out once", async () => {
    const sql = "SELECT iif(random() > 0, 'a' || char(0) || 'b', 1) FROM json_each(?)";
    const { rows } = await holdall.value("sqlite_query", {
      dbPath: "geo.db",
      sql,
      params: [JSON.stringify(Array(200).fill(0))],
    });
    assert.deepEqual(new Set(rows.flat()), new Set(["a\0b", 1]));
  });
});

Deno.test("sqlite_query names what it cannot do", async () => {
  await using holdall = await start({ files: { "pets.db": PETS } });
  const header = Deno.readFileSync(join(holdall.root, "pets.db")).fill(0xff, 100);
  Deno.writeFileSync(join(holdall.root, "torn.db"), header);
  const cases = [
    [{ sql: "SELECT median(name) FROM pets" }, "invalid_input", /not a number/],
    [{ sql: "SELECT median(value) FROM json_each('[-9e999, 1]')" }, "invalid_input", /infinite/],
    [{ sql: "SELECT percentile(value, value) FROM json_each('[1, 2]')" }, "invalid_input", /same for every row/],
    [{ sql: "SELECT #a" }, "invalid_input", /no value named "a"/],
    [{ sql: "SELECT $1::text", params: [1] }, "invalid_input", /no value named "1::text"/],
    [{ sql: "SELECT 'a' REGEXP '('" }, "invalid_input", /regular expression/],
    [{ sql: "SELECT ?", params: [2 ** 53 + 2] }, "invalid_input", /\$int/],
    [{ sql: "SELECT ?", params: [[1]] }, "invalid_input", /json_each/],
    [{ sql: "SELECT :a", params: { a: 1, b: 2 } }, "invalid_input", /"b"/],
    [{ sql: "SELECT zeroblob(900000000)" }, "too_large", /64 MB/],
    [{ sql: 'SELECT json(value) FROM json_each(\'["1", "{"]\')' }, "invalid_input", /malformed JSON/],
    [{ sql: "SELECT sum(value) FROM json_each('[9223372036854775807, 1]')" }, "invalid_input", /overflow/],
    [{ sql: "BEGIN" }, "permission_denied", /read-only/],
    [{ sql: "EXPLAIN DELETE FROM pets" }, "permission_denied", /read-only/],
    [{ sql: "SELECT 1", dbPath: "torn.db" }, "invalid_input", /corrupt/],
  ];
  for (const [args, code, pattern] of cases) {
    const failure = await holdall.failure("sqlite_query", { dbPath: "pets.db", ...args });
    assert.equal(failure.code, code, JSON.stringify(failure));
    assert.match(`${failure.message} ${failure.hint}`, pattern);
  }
});

Deno.test("the schema is a resource, and fixed mode lists neither open nor close", async () => {
  await using holdall = await start({ files: { "my pets.db": PETS }, options: ["--db", "my pets.db"] });
  for (const uri of ["sqlite://schema", "sqlite://schema/my%20pets.db"]) {
    const { contents } = await holdall.client.readResource({ uri });
    assert.equal(contents[0].text, "pets(id INTEGER PK, name TEXT) 1 rows");
  }
  await assert.rejects(holdall.client.readResource({ uri: "sqlite://schema/other.db" }), /outside/);
  const names = (await holdall.client.listTools()).tools.map(({ name }) => name);
  assert.ok(names.includes("sqlite_query") && !names.includes("sqlite_open") && !names.includes("sqlite_close"));
  assert.match(holdall.client.getInstructions(), /fixed mode/i);
});
