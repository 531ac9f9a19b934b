import assert from "node:assert/strict";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { mentionsOf } from "../../../../src/modules/sql/data/mentions.ts";
import { lay, PETS, start } from "../../../support/holdall.ts";

const rowsOf = async (server, args) => (await server.value("sqlite_query", args)).rows;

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
    INSERT INTO t VALUES ('Ash', '007'), ('a' || char(0) || 'b', x'00ff'); CREATE VIEW w AS SELECT 7 AS n`;
  await using server = await start({ files: { "pets.db": PETS, "other.db": { sql } } });
  const ask = (sql) => rowsOf(server, { dbPath: "pets.db", files: ["other.db"], sql });
  assert.deepEqual(await ask("SELECT * FROM t"), [["Ash", "007"], ["a\0b", { $base64: "AP8=" }]]);
  assert.deepEqual(await ask("SELECT v FROM t WHERE k = 'ASH'"), [["007"]]);
  assert.deepEqual(await ask("SELECT n FROM w"), [[7]]);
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
  assert.match(contents[0].text, /^t\(k TEXT, n TEXT.*\) 1 rows?$/);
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
    const joined = `SELECT c.id, s.id FROM customer c LEFT JOIN ${table} s ON trim(s."customer" || ' ') = lower(c.id)`;
    assert.deepEqual((await ask(joined)).map(([id, sale]) => sale && id), [1, 2, null]);
    assert.match(JSON.stringify(await ask(`EXPLAIN QUERY PLAN ${joined}`)), /SEARCH s USING INDEX \S+ \(<expr>=\?\)/);
    for (
      const lookup of [
        `FULL JOIN ${table} s ON s.customer = c.id`,
        `RIGHT JOIN ${table} s USING (id)`,
        `LEFT JOIN ${table} s ON s.customer BETWEEN c.id AND c.id + 1`,
        `LEFT JOIN ${table} s ON s.customer >= c.id AND s.customer < c.id + 1`,
        `LEFT JOIN ${table} s ON s.customer = c.id OR s.id = c.id`,
        `WHERE NOT EXISTS (SELECT 1 FROM ${table} s WHERE s.id = c.id COLLATE NOCASE)`,
      ]
    ) {
      assert.match(
        String(await ask(`EXPLAIN QUERY PLAN SELECT count(*) FROM customer c ${lookup}`)),
        /SEARCH s USING/,
        lookup,
      );
    }
    const [[first], [second]] = await ask(`SELECT customer FROM ${table} WHERE customer > 0 LIMIT 2`);
    assert.equal(first - second, 1);
  }
});

Deno.test("a statement needs the columns that it names, and all of them where it does not name them", () => {
  const needs = (sql) => mentionsOf(sql).names?.filter((name) => /^[a-cé]$/.test(name)).join("");
  assert.equal(needs(`SELECT count(*), A * t."É" FROM t WHERE b IN ('c')`), "aéb");
  assert.equal(needs("SELECT 1 FROM t JOIN u USING ('c')"), "c");
  const whole = ["SELECT * FROM t", "SELECT a, t.* FROM t", "SELECT a FROM t NATURAL JOIN u", "SELECT 1 IN t"];
  for (const sql of [...whole, "PRAGMA table_info(t)", "SELECT sql FROM sqlite_master"]) {
    assert.equal(needs(sql), undefined);
  }
  const keys = (sql) => mentionsOf(sql).keys.join();
  assert.equal(keys("SELECT max(a, 1), t.b AS x, (SELECT 1), c FROM t GROUP BY 4, x ORDER BY 1"), "c,b");
  assert.equal(keys("SELECT strftime('%Y', t.a) y FROM t GROUP BY y, b / 10"), "a,b");
});

Deno.test("a pattern is one table of the visible files that fit it, as they are now", async () => {
  const files = {
    "sales/2024/Dec.CSV": "Shop,Net Amount\nPier,1\n",
    "sales/2025/jan.csv": "net  amount,shop,vat\n2,Mall,9\n",
    "sales/2025/.draft.csv": "shop\nhidden\n",
    "sales/2025/link.csv": { symlink: "../../../away.csv" },
    "sales/2025/notes.md": "No table",
    "../away.csv": "shop\nsecret\n",
  };
  await using server = await start({ files, options: ["--writable", "."] });
  const ask = (path) => rowsOf(server, { dbPath: ":memory:", files: [path], sql: "SELECT * FROM sales" });
  const both = [["Pier", 1, null, "sales/2024/Dec.CSV"], ["Mall", 2, 9, "sales/2025/jan.csv"]];
  for (const path of ["sales/*/*.csv", "sales/**/*.csv", "sales/**"]) assert.deepEqual(await ask(path), both, path);
  lay(server.root, { "sales/2025/feb.csv": "shop,net amount\nPier,4\n" });
  const all = { dbPath: "sales/20*/*.csv", sql: 'SELECT sum("Net Amount") FROM sales' };
  assert.deepEqual(await rowsOf(server, all), [[7]]);
  const replacing = await server.failure("sqlite_export", { ...all, path: "sales/2025/feb.csv", overwrite: true });
  assert.equal(replacing.code, "invalid_input");
  for (const [dbPath, code] of [["../*.csv", "permission_denied"], ["sales/*.csv", "not_found"]]) {
    assert.equal((await server.failure("sqlite_query", { dbPath, sql: "SELECT 1" })).code, code);
  }
});
