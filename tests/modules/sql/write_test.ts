import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { descendants, isRunning } from "../../../scripts/lib/processes.ts";
import { Server } from "../../../scripts/lib/bare_client.ts";
import { ENDLESS, eventually, HOLDALL, PETS, scratch, start } from "../../support/holdall.ts";
import { patiently } from "./patiently.ts";

const WRITABLE = ["--writable", "."];
const dbPath = "pets.db";
/** Outgrows the page cache, so that the file itself is changed, and then never ends. */
const SPILLING = `UPDATE pets SET name = 'changed'; CREATE TABLE big AS
  WITH RECURSIVE s(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM s WHERE n < 70) SELECT zeroblob(1000000) FROM s; ${ENDLESS}`;
const linuxOnly = { ignore: Deno.build.os !== "linux" };

const spilled = (root) => eventually(() => Deno.statSync(join(root, dbPath)).size > 1e6, "the write reaches the file");

async function assertUntouched(server) {
  const sql = "SELECT name, (SELECT count(*) FROM sqlite_master) FROM pets";
  assert.deepEqual((await server.value("sqlite_query", { dbPath, sql })).rows, [["Ash", 1]]);
  assert.ok(!existsSync(join(server.root, `${dbPath}-journal`)));
}

Deno.test("a write that times out says so, and changes nothing", () =>
  patiently(async (seconds) => {
    await using server = await start({
      files: { [dbPath]: PETS },
      options: ["--writable", dbPath, "--timeout", `${seconds}`],
    });
    const { code, message } = await server.failure("sqlite_execute", { dbPath, sql: SPILLING });
    assert.equal(code, "timeout");
    assert.match(message, /Nothing was committed/);
    assert.ok(Deno.statSync(join(server.root, dbPath)).size < 1e6);
    await assertUntouched(server);
  }));

Deno.test("a write that is cancelled, or killed with its cell or its server, changes nothing", linuxOnly, async () => {
  using place = scratch({ [dbPath]: PETS });
  await using server = await start({ place, options: WRITABLE });
  const abort = new AbortController();
  const cancelled = server.call("sqlite_execute", { dbPath, sql: SPILLING }, { signal: abort.signal });
  await spilled(place.root);
  abort.abort();
  await assert.rejects(cancelled);
  await assertUntouched(server);

  const killed = server.failure("sqlite_execute", { dbPath, sql: SPILLING });
  await spilled(place.root);
  for (const pid of descendants(server.pid)) Deno.kill(pid, "SIGKILL");
  assert.match((await killed).message, /Nothing was committed/);
  await assertUntouched(server);

  const lost = server.call("sqlite_execute", { dbPath, sql: SPILLING });
  await spilled(place.root);
  const all = [server.pid, ...descendants(server.pid)];
  for (const pid of all) Deno.kill(pid, "SIGKILL");
  await assert.rejects(lost);
  await eventually(() => !all.some(isRunning), "the server is dead");
  await using reading = await start({ place });
  const { code, message, hint } = await reading.failure("sqlite_query", { dbPath, sql: "SELECT * FROM pets" });
  assert.match(`${code} ${message} ${hint}`, /^busy.*cut short.*--writable/);
  await using next = await start({ place, options: WRITABLE });
  await assertUntouched(next);
});

Deno.test("a commit that outlasts the deadline is finished, and reported as done", () =>
  patiently(async (seconds) => {
    await using server = await start({ files: { [dbPath]: PETS }, options: [...WRITABLE, "--timeout", `${seconds}`] });
    await server.value("sqlite_execute", { dbPath, sql: "DELETE FROM pets WHERE 0" });
    using reader = new DatabaseSync(join(server.root, dbPath));
    reader.exec("BEGIN; SELECT * FROM pets");
    const writing = server.value("sqlite_execute", { dbPath, sql: "DELETE FROM pets" });
    await new Promise((resolve) => setTimeout(resolve, seconds * 1000 + 300));
    reader.exec("COMMIT");
    assert.equal((await writing).changes, 1);
    assert.equal(reader.prepare("SELECT * FROM pets").all().length, 0);
  }));

Deno.test("sqlite_execute", async (t) => {
  const sql = `${PETS.sql}; CREATE TABLE toys(pet REFERENCES pets DEFERRABLE INITIALLY DEFERRED);
    CREATE TABLE beds(pet REFERENCES pets); CREATE TABLE tree_node(n);
    CREATE VIRTUAL TABLE box USING rtree(id, a, b); INSERT INTO box VALUES (7, 1, 2)`;
  const files = { [dbPath]: { sql }, "new.csv": "id,name\n2,Bo\n3,Cy\n" };
  await using server = await start({ files, options: WRITABLE });
  const execute = (sql, more) => server.value("sqlite_execute", { dbPath, sql, ...more });
  const refusal = async (sql, more) =>
    Object.values(await server.failure("sqlite_execute", { dbPath, sql, ...more })).join();

  await t.step("refuses what would break all-or-none or the keys", async () => {
    assert.match(await refusal("DELETE FROM pets; ROLLBACK"), /^invalid_input.*one transaction/);
    assert.match(await refusal("PRAGMA foreign_keys = OFF"), /^permission_denied.*foreignKeys/);
    assert.match(await refusal("EXPLAIN PRAGMA writable_schema = ON"), /^permission_denied/);
    assert.match(await refusal("VACUUM INTO 'copy.db'"), /^permission_denied/);
    assert.match(await refusal("SELECT ?; SELECT ?", { params: [1, 2] }), /named/);
    assert.match(await refusal("INSERT INTO toys VALUES (9)"), /^invalid_input.*foreign key/i);
    assert.match(await refusal("INSERT INTO toys VALUES (9)", { dryRun: true }), /^invalid_input.*foreign key/);
    const undeferred = "PRAGMA defer_foreign_keys = 1; INSERT INTO beds VALUES (9); PRAGMA defer_foreign_keys = 0";
    assert.match(await refusal(undeferred), /^invalid_input.*foreign key/);
  });
  await t.step("never takes a failed RETURNING for an empty one", async () => {
    for (const verb of ["INSERT", "INSERT OR FAIL", "INSERT OR ROLLBACK"]) {
      assert.match(await refusal(`${verb} INTO pets VALUES (7, 'Di'), (1, 'Twin') RETURNING id`), /constraint/);
    }
    assert.match(await refusal("INSERT INTO beds VALUES (1), (9) RETURNING pet"), /foreign key/i);
    assert.deepEqual((await execute("DELETE FROM pets WHERE id = 7 RETURNING id")).rows, []);
    const many = "WITH RECURSIVE s(n) AS (SELECT 10 UNION ALL SELECT n + 1 FROM s WHERE n < 509) " +
      "INSERT INTO pets SELECT n, 'x' FROM s RETURNING id";
    const { changes, rows, truncated } = await execute(many, { dryRun: true });
    assert.deepEqual([changes, rows.length, truncated], [500, 200, true]);
  });
  await t.step("RETURNING gives whole values, however its terms are written", async () => {
    const terms = `*, rowid, pets.name, upper(name) AS "a ""b", /* , */ max(id, ?) n, 0_1. one, ',' [c], * -- end`;
    const { columns, rows, changes } = await execute(`INSERT INTO pets VALUES (8, ?) RETURNING ${terms}`, {
      params: ["a\0b", 9],
      dryRun: true,
    });
    assert.deepEqual(columns.slice(3), ["name", 'a "b', "n", "one", "c", "id", "name"]);
    assert.deepEqual([changes, rows], [1, [[8, "a\0b", 8, "a\0b", "A\0B", 9, 1, ",", 8, "a\0b"]]]);
    const upsert = "INSERT INTO pets VALUES (1, 'x') ON CONFLICT DO UPDATE SET name = 'y' RETURNING (SELECT name)";
    assert.deepEqual((await execute(upsert, { dryRun: true })).rows, [["y"]]);
    assert.match(await refusal("DELETE FROM pets RETURNING 'a' REGEXP '('"), /regular expression/);
    assert.match((await execute("EXPLAIN QUERY PLAN DELETE FROM pets WHERE name = 'x'")).rows.join(), /SCAN pets/);
  });
  await t.step("sums the changes of statements that share named params", async () => {
    const result = await execute(
      "UPDATE pets SET name = :name; CREATE TABLE log(a); ALTER TABLE log ADD b CHECK (b > 0); PRAGMA user_version = 2;" +
        "CREATE VIRTUAL TABLE words USING fts5(a); INSERT INTO log VALUES (:name, :n); SELECT * FROM log WHERE b = :n",
      { params: { name: "Al", n: 4 } },
    );
    assert.deepEqual([result.changes, result.lastInsertRowid, result.rows], [2, 1, [["Al", 4]]]);
  });
  await t.step("commits nothing past maxChanges", async () => {
    const sql = "INSERT INTO tree_node VALUES (1), (2); DELETE FROM tree_node WHERE n = 1";
    assert.match(await refusal(sql, { maxChanges: 2 }), /^too_large.*3 rows.*Nothing was committed/);
    assert.equal((await execute(sql, { maxChanges: 3, dryRun: true })).changes, 3);
    assert.deepEqual((await execute("SELECT * FROM tree_node", { maxChanges: 0 })).rows, []);
  });
  await t.step("holds cascades to maxChanges", async () => {
    const sql =
      `CREATE TABLE shelf(id INTEGER PRIMARY KEY); CREATE TABLE book(shelf REFERENCES shelf ON DELETE CASCADE);
      INSERT INTO shelf VALUES (1); INSERT INTO book VALUES (1), (1), (1)`;
    await execute(sql);
    assert.match(
      await refusal("DELETE FROM shelf", { maxChanges: 1 }),
      /^too_large.*4 rows \(3 by cascades.*count too/s,
    );
    assert.equal((await execute("DELETE FROM shelf", { maxChanges: 4 })).totalChanges, 4);
  });
  await t.step("holds a write through a view to maxChanges", async () => {
    const sql = `CREATE VIEW inbox AS SELECT n FROM tree_node;
      CREATE TRIGGER filed INSTEAD OF INSERT ON inbox BEGIN INSERT INTO tree_node VALUES (new.n); END;
      INSERT INTO inbox VALUES (1), (2), (3)`;
    assert.match(await refusal(sql, { maxChanges: 2 }), /^too_large.*3 rows/);
    assert.equal((await execute(sql, { maxChanges: 3, dryRun: true })).totalChanges, 3);
  });
  await t.step("tells a WITH that reads from one that writes", async () => {
    const read = await execute("WITH replace AS (SELECT id FROM box) SELECT id, 'a' || char(0) || 'b' FROM replace");
    assert.deepEqual([read.changes, read.rows], [0, [[7, "a\0b"]]]);
    const written = await execute("WITH two AS (VALUES (1), (2)) REPLACE INTO tree_node SELECT * FROM two RETURNING n");
    assert.deepEqual([written.changes, written.rows], [2, [[1], [2]]]);
  });
  await t.step("never reports the rowid of a file's row", async () => {
    const upsert = "INSERT INTO pets VALUES (1, 'x') ON CONFLICT DO UPDATE SET name = (SELECT max(name) FROM new)";
    const { changes, lastInsertRowid } = await execute(upsert, { files: ["new.csv"], dryRun: true });
    assert.deepEqual([changes, lastInsertRowid], [1, 0]);
  });
  await t.step("imports from files, and never seems to change them", async () => {
    const files = ["new.csv"];
    const { changes, totalChanges } = await execute("INSERT INTO pets SELECT * FROM new", { files });
    assert.deepEqual([changes, totalChanges], [2, 2]);
    for (
      const sql of ["DELETE FROM new", "DROP TABLE new", "CREATE TABLE new(a, b); INSERT INTO new SELECT * FROM new"]
    ) {
      assert.match(await refusal(sql, { files }), /^permission_denied.*only read/);
    }
  });
});

Deno.test("an export that fails or is stopped keeps the old file, and leaves no other", () =>
  patiently(async (seconds) => {
    const files = { "old.csv": "keep\n", "old.xlsx": "keep\n" };
    await using server = await start({ files, options: [...WRITABLE, "--timeout", `${seconds}`] });
    const fail = async (path, sql) =>
      (await server.failure("sqlite_export", { dbPath: ":memory:", sql, path, overwrite: true })).code;
    assert.equal(await fail("old.csv", "SELECT json(value) FROM json_each('[1, \"broken\"]')"), "invalid_input");
    assert.equal(await fail("old.xlsx", "SELECT hex(zeroblob(20000))"), "too_large");
    assert.equal(await fail("gone/new.csv", "SELECT 1"), "not_found");
    assert.equal(await fail("old.csv", ENDLESS), "timeout");
    assert.deepEqual(readdirSync(server.root).sort(), Object.keys(files));
    for (const name in files) assert.equal(Deno.readTextFileSync(join(server.root, name)), "keep\n");
  }));

Deno.test("writing is listed only with --writable, and the annotations of sqlite_open follow", async () => {
  for (const options of [[], WRITABLE]) {
    await using server = await start({
      options: [...options, "--root", ".", "--root", "../shelf"],
      files: { "../shelf/pets.db": PETS },
    });
    const { tools } = await server.client.listTools();
    const writers = tools.filter(({ name, annotations }) => name.startsWith("sqlite_") && !annotations.readOnlyHint);
    assert.deepEqual(
      writers.map(({ name }) => name),
      options.length ? ["sqlite_open", "sqlite_execute", "sqlite_export"] : [],
    );
    assert.match((await server.value("sqlite_open", { path: "../shelf/pets.db", create: true })).message, /1 table/);
    const outside = await server.failure("sqlite_open", { path: "../shelf/new.db", create: true });
    assert.equal(outside.code, "permission_denied");
    await server.call("sqlite_open", { path: "new.db", create: true });
    await server.failure("sqlite_open", { path: "new.csv", create: true });
    assert.deepEqual(readdirSync(server.root), options.length ? ["new.db"] : []);
  }
});

Deno.test("with keys off, a write is judged by what it breaks", async () => {
  const sql = `PRAGMA foreign_keys = OFF; CREATE TABLE p(id INTEGER PRIMARY KEY); CREATE TABLE c(p REFERENCES p);
    CREATE TABLE o(id INTEGER PRIMARY KEY); CREATE TABLE orphans(o REFERENCES o); INSERT INTO orphans VALUES (1)`;
  await using server = await start({ files: { [dbPath]: { sql } }, options: WRITABLE });
  const args = (sql) => ({ dbPath, sql, foreignKeys: false });
  const refusal = async (sql) => (await server.failure("sqlite_execute", args(sql))).message;
  const renamedFirst = "ALTER TABLE p RENAME TO old; CREATE TABLE p(id INTEGER PRIMARY KEY); DROP TABLE old";
  assert.match(await refusal(renamedFirst), /"c" to "old" would refer to a table that is gone/);
  assert.match(await refusal("INSERT INTO orphans VALUES (2)"), /"orphans" to "o" would be broken in 2 rows/);
  const renamedLast = "CREATE TABLE new(id INTEGER PRIMARY KEY); DROP TABLE p; ALTER TABLE new RENAME TO p";
  await server.value("sqlite_execute", args(renamedLast));

  const twice = "INSERT INTO p VALUES (1) RETURNING id; INSERT INTO c VALUES (1) RETURNING p";
  const { columns, notes } = await server.value("sqlite_execute", { dbPath, sql: twice });
  assert.deepEqual(columns, ["p"]);
  assert.match(notes[0], /only the last/);
});

Deno.test("a server that is stopped leaves no journal or draft, and the next sweeps a kill's", linuxOnly, async () => {
  using place = scratch({ [dbPath]: PETS, "out/old.csv": "keep\n" });
  const left = () => readdirSync(place.root, { recursive: true }).filter((name) => /-journal$|\.tmp$/.test(name));
  const launch = () => Server.start([...HOLDALL, ...WRITABLE], { cwd: place.root, env: place.env });
  const stops = {
    "end of input": ({ child }) => child.stdin.end(),
    SIGTERM: ({ child }) => child.kill("SIGTERM"),
    SIGHUP: ({ child }) => child.kill("SIGHUP"),
    SIGKILL: ({ child }) =>
      [...descendants(child.pid), child.pid].reverse().forEach((pid) => Deno.kill(pid, "SIGKILL")),
  };
  for (const [name, stop] of Object.entries(stops)) {
    const server = await launch();
    const calls = Promise.allSettled([
      server.call("sqlite_execute", { dbPath, sql: SPILLING }),
      server.call("sqlite_export", { dbPath: ":memory:", sql: ENDLESS, path: "out/new.csv" }),
    ]);
    await spilled(place.root);
    await eventually(() => left().length === 2, "there is a draft");
    stop(server);
    await Promise.all([server.exited, calls]);
    assert.equal(left().length, name === "SIGKILL" ? 2 : 0, name);
  }
  await using next = await start({ place, options: WRITABLE });
  await eventually(() => !left().length, "both are swept");
  await assertUntouched(next);
});

Deno.test("an export keeps numbers and formulas as they were, and never replaces its source", async () => {
  const sales = "n,amount\n1,20\n2,-5.5\n3,-7\n";
  await using server = await start({ files: { "sales.csv": sales, "own.csv": "a\n'=1\n" }, options: WRITABLE });
  const rows = async (sql) => (await server.value("sqlite_query", { dbPath: ".", sql })).rows;
  const save = (sql) => server.value("sqlite_export", { dbPath: ".", sql, path: "out.csv", overwrite: true });
  await save("SELECT printf('%.2f', amount) AS amount FROM sales");
  assert.deepEqual(await rows("SELECT sum(amount) FROM out"), [[7.5]]);
  await save("SELECT '+15550100123' AS phone, '=1+1' AS [=a], '-2+3' AS b, char(39) || '@x' AS c, '+1 555-0100' AS d");
  const text = Deno.readTextFileSync(join(server.root, "out.csv"));
  assert.match(text, /phone,'=a,b,c,d\r\n\+15550100123,'=1\+1,'-2\+3,''@x,'\+1 555-0100\r\n$/);
  assert.deepEqual(await rows("SELECT phone, [=a], b, c, d, a FROM out, own"), [
    ["+15550100123", "=1+1", "-2+3", "'@x", "+1 555-0100", "'=1"],
  ]);
  for (const source of [{ dbPath: "sales.csv" }, { dbPath: "." }, { dbPath: ":memory:", files: ["sales.csv"] }]) {
    const args = { ...source, sql: "SELECT * FROM sales WHERE 0", path: "./sales.csv", overwrite: true };
    assert.match((await server.failure("sqlite_export", args)).message, /the query reads that file/);
  }
  assert.equal(Deno.readTextFileSync(join(server.root, "sales.csv")), sales);
});

Deno.test("a sort that would fill the disk is stopped", { ignore: Deno.build.os === "windows" }, async () => {
  await using server = await start({ options: ["--timeout", "120"] });
  const sql = `WITH RECURSIVE s(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM s LIMIT 4000)
    SELECT count(*) FROM s GROUP BY zeroblob(500000 + n)`;
  const { code, message } = await server.failure("sqlite_query", { dbPath: ":memory:", sql }, { timeout: 130_000 });
  assert.match(`${code} ${message}`, /^too_large.*temporary files/);
  assert.deepEqual((await server.value("sqlite_query", { dbPath: ":memory:", sql: "SELECT 1" })).rows, [[1]]);
});
