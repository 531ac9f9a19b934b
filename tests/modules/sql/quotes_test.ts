import assert from "node:assert/strict";
import { DatabaseSync } from "node:sqlite";
import { start } from "../../support/holdall.ts";

const dbPath = "shop.db";
const SCHEMA = `CREATE TABLE orders(id, status CHECK (status <> "void"), "a""b", "c${"`"}d"); CREATE TABLE log(what);
  INSERT INTO orders VALUES (1, 'paid', 2, 3); CREATE VIEW settled AS SELECT id FROM orders WHERE status = "paid";
  CREATE TRIGGER note AFTER UPDATE ON orders BEGIN INSERT INTO log VALUES ("changed"); END`;

Deno.test("double quotes may be text in a stored schema, but never in the caller's SQL", async (t) => {
  using old = new DatabaseSync(":memory:", { enableDoubleQuotedStringLiterals: true });
  await using server = await start({ options: ["--writable", "."] });
  old.exec(`${SCHEMA}; VACUUM INTO '${server.root}/${dbPath}'`);
  const query = (sql) => server.value("sqlite_query", { dbPath, sql });
  const execute = (sql) => server.value("sqlite_execute", { dbPath, sql });

  await t.step("stored views, triggers and checks work", async () => {
    assert.deepEqual((await query("SELECT * FROM settled")).rows, [[1]]);
    await execute("UPDATE orders SET id = 2; ALTER TABLE orders RENAME id TO n; ALTER TABLE log RENAME TO diary");
    assert.deepEqual((await query("SELECT * FROM diary, settled")).rows, [["changed", 2]]);
  });
  await t.step("columns and definitions keep the caller's spelling", async () => {
    const { columns, rows } = await query('SELECT "a""b"+1,"c`d" "x",\'"\' FROM"orders"');
    assert.deepEqual([columns, rows], [['"a""b"+1', "x", "'\"'"], [[3, 3, '"']]]);
    const view = 'CREATE VIEW "all of it" AS SELECT "n" FROM "orders"';
    await execute(`${view}; CREATE VIEW early AS SELECT "x" FROM later`);
    assert.deepEqual((await query("SELECT sql FROM sqlite_master WHERE name = 'all of it'")).rows, [[view]]);
  });
  await t.step("a misspelt name is an error in every kind of statement", async () => {
    const reads = ['SELECT "staus" FROM orders', 'SELECT * FROM settled WHERE "staus" = 1', 'EXPLAIN SELECT "staus"'];
    const writes = [
      'DELETE FROM orders WHERE "staus" <> 1',
      'UPDATE orders SET n = 1 RETURNING "staus"',
      'CREATE TABLE copy AS SELECT "staus" FROM orders',
      'CREATE INDEX i ON orders("staus")',
      'CREATE VIEW v AS SELECT "staus" FROM orders',
      'CREATE TRIGGER t AFTER DELETE ON orders BEGIN DELETE FROM diary WHERE "staus" = 1; END',
      'ALTER TABLE orders ADD x CHECK ("staus" > 0)',
    ];
    for (const sql of [...reads, ...writes]) {
      const tool = reads.includes(sql) ? "sqlite_query" : "sqlite_execute";
      const { code, hint } = await server.failure(tool, { dbPath, sql });
      assert.match(`${code} ${hint}`, /^invalid_input.*status.*single quotes/, sql);
    }
  });
});
