import assert from "node:assert/strict";
import { start } from "../../support/holdall.ts";

const many = (count, make) => Array.from({ length: count }, (_, at) => make(String(at).padStart(4, "0")));
const schemaOf = (names, width) => ({
  sql: `BEGIN; ${
    names.map((name) => `CREATE TABLE ${name}(${many(width, (n) => `größe_${n} TEXT`)}, ${name}_id);`).join("")
  } COMMIT`,
});
const SOME = many(60, (n) => `ledger_${n}`), ALL = many(1200, (n) => `ledger_${n}`);

Deno.test("large schemas", async (t) => {
  const files = {
    "some.db": schemaOf(SOME, 30),
    "all.db": schemaOf(ALL, 1),
    "wide.db": schemaOf(["wide"], 1500),
    "a.csv": "town,total\nSaltby,3\n",
    "b.csv": "name\nAsh\n",
  };
  await using server = await start({ files, options: ["--writable", "."] });
  async function pagesOf(tool, args) {
    const pages = [];
    for (let offset = 0; offset !== undefined; offset = pages.at(-1).nextOffset) {
      pages.push(await server.value(tool, { ...args, offset }));
      assert.ok(new TextEncoder().encode(JSON.stringify(pages.at(-1))).length <= 16_000);
    }
    return pages;
  }

  await t.step("give every name first, and then every line, each once", async () => {
    for (const [dbPath, names] of [["some.db", SOME], ["all.db", ALL]]) {
      const pages = await pagesOf("sqlite_list_tables", { dbPath });
      assert.ok(pages[0].tables.length >= Math.min(names.length, 1000));
      assert.deepEqual(pages.flatMap(({ tables }) => tables), names);
      assert.deepEqual(pages.flatMap(({ schema }) => schema.match(/^\w+/gm) ?? []), names);
    }
  });
  await t.step("page by tables under a limit", async () => {
    const { tables, schema, nextOffset } = await server.value("sqlite_list_tables", { dbPath: "some.db", limit: 50 });
    assert.deepEqual([tables.length, schema.split("\n").length, nextOffset], [50, 50, 50]);
  });
  await t.step("are searched by column, in data files too", async () => {
    const found = async (args) => (await server.value("sqlite_list_tables", args)).tables;
    assert.deepEqual(await found({ dbPath: "all.db", column: "LEDGER_0777%" }), ["ledger_0777"]);
    assert.deepEqual(await found({ files: ["a.csv", "b.csv"], column: "tot%" }), ["a"]);
  });
  await t.step("page a wide table's columns", async () => {
    const [{ schema }] = await pagesOf("sqlite_list_tables", { dbPath: "wide.db" });
    assert.match(schema, /… and \d+ more\) 0 rows$/);
    for (const tool of ["sqlite_describe_table", "sqlite_profile"]) {
      const pages = await pagesOf(tool, { dbPath: "wide.db", table_name: "wide" });
      assert.equal(new Set(pages.flatMap(({ columns }) => columns.map(({ name }) => name))).size, 1501);
    }
  });
  await t.step("never give a row that is too wide for the reply", async () => {
    const args = { dbPath: "wide.db", sql: "SELECT * FROM wide" };
    assert.match((await server.failure("sqlite_query", args)).hint, /fewer columns/);
    assert.equal((await server.value("sqlite_query", { ...args, maxBytes: 50_000 })).columns.length, 1501);
    const { changes, columns, notes } = await server.value("sqlite_execute", {
      ...args,
      sql: "INSERT INTO wide DEFAULT VALUES RETURNING *",
    });
    assert.deepEqual([changes, columns], [1, undefined]);
    assert.match(notes[0], /too wide/);
  });
  await t.step("files need no dbPath, but a write does", async () => {
    const args = { files: ["a.csv"], sql: "SELECT total FROM a" };
    assert.deepEqual((await server.value("sqlite_query", args)).rows, [[3]]);
    assert.match((await server.failure("sqlite_execute", args)).message, /No database is open/);
  });
});

Deno.test("a name that is a keyword is listed as a query must write it", async () => {
  await using server = await start({ files: { "t.csv": "Order,Group,current_date,Key\n1,2,3,4\n" } });
  const { schema } = await server.value("sqlite_list_tables", { dbPath: "t.csv" });
  const names = schema.match(/[\w"]+(?= INTEGER)/g);
  assert.deepEqual(names, ['"Order"', '"Group"', '"current_date"', "Key"]);
  const { rows } = await server.value("sqlite_query", { dbPath: "t.csv", sql: `SELECT ${names} FROM t` });
  assert.deepEqual(rows, [[1, 2, 3, 4]]);
});

Deno.test("a schema line leaves out the length of a text type, which the table's description has", async () => {
  await using server = await start({ files: { "a.db": { sql: "CREATE TABLE t(a VARCHAR(40), b NUMERIC(10,2))" } } });
  const { schema } = await server.value("sqlite_list_tables", { dbPath: "a.db" });
  assert.equal(schema, "t(a VARCHAR, b NUMERIC(10,2)) 0 rows");
  const { columns } = await server.value("sqlite_describe_table", { dbPath: "a.db", table_name: "t" });
  assert.equal(columns[0].type, "VARCHAR(40)");
});
