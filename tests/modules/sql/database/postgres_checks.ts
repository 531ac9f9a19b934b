import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import pg from "pg";
import { fuzzing } from "../../../support/fuzz.ts";
import { freePort } from "../../../../scripts/lib/database_servers.ts";
import { runCli, scratch, start } from "../../../support/holdall.ts";
import { connecting, logins, reading, stopping, writing } from "./shared_checks.ts";
import { assertFails } from "./targets.ts";

const LIFT = "set_config('transaction_read_only', NULL, true)";
/** Whatever a call could leave on its connection. */
const SESSION = `SELECT current_user, (SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'),
  (SELECT count(*) FROM pg_class WHERE relpersistence = 't'), current_setting('search_path'), current_setting('work_mem'),
  (SELECT count(*) FROM pg_stat_activity WHERE state LIKE 'idle in%')`;
const CLEAN = [["owner", 0, 0, '"$user", public', "4MB", 0]];

const own = {
  async "values are exact"(on, { rows }) {
    await on.admin(
      "ALTER ROLE reader SET DateStyle = 'SQL, DMY'; ALTER ROLE reader SET bytea_output = escape; ALTER ROLE reader SET extra_float_digits = -3",
    );
    await on.admin("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE usename = 'reader'");
    const values = {
      "9007199254740993": { $int: "9007199254740993" },
      "0.10": 0.1,
      "0.1234567890123456789012": { $decimal: "0.1234567890123456789012" },
      "0.1::float8 + 0.2::float8": 0.30000000000000004,
      "0.1::real": 0.1,
      "'NaN'::numeric": { $real: "NaN" },
      "'-Infinity'::float8": { $real: "-Infinity" },
      "true": true,
      "'\\x00ff'::bytea": { $base64: "AP8=" },
      "date '2024-03-01'": "2024-03-01",
      "timestamp '2024-03-01 23:59:59.123456'": "2024-03-01 23:59:59.123456",
      "timestamptz '2024-03-01 09:00:00.000001+09'": "2024-03-01 00:00:00.000001+00",
      "'{\"n\": 9007199254740993}'::jsonb": '{"n": 9007199254740993}',
      "ARRAY[1, NULL]": "{1,NULL}",
      "interval '1 month 2 seconds'": "1 mon 00:00:02",
    };
    await using holdall = await on.open({ shop: on.url("reader") }, { env: { TZ: "America/Los_Angeles" } });
    const { rows: [row] } = await holdall.value("database_query", { sql: `SELECT ${Object.keys(values)}` });
    assert.deepEqual(row, Object.values(values));
    const files = [{
      sql: "SELECT 'NaN'::float8 AS a, 12.00 AS b, 0.1234567890123456789012 AS c, 9007199254740993 AS d, true AS e",
      database: "shop",
      as: "t",
    }];
    const copied = await holdall.value("sqlite_query", { files, sql: "SELECT a, b / 5, c, d FROM t WHERE e" });
    assert.deepEqual(copied.rows, [[null, 2.4, "0.1234567890123456789012", { $int: "9007199254740993" }]]);
    assertFails(
      await holdall.failure("sqlite_query", { files, sql: "SELECT 1 FROM t WHERE e = 'true'" }),
      "invalid_input",
      /TRUE/,
    );
    const list = ['a"b', "c\\", null, "{,}"];
    assert.deepEqual((await rows("SELECT unnest($1::text[])", { params: [list] })).flat(), list);
  },

  async "nothing gets past the read-only transaction, whoever the login is"(on) {
    const file = join((on.behind ?? on.server).folder, "written");
    await on.admin(`CREATE EXTENSION dblink; CREATE EXTENSION tablefunc;
      CREATE FUNCTION lift() RETURNS text LANGUAGE sql AS $$ SELECT ${LIFT} $$;
      CREATE FUNCTION wipe() RETURNS void LANGUAGE sql AS 'DELETE FROM album'`);
    const admin = on.url(...on.privileged);
    await using holdall = await on.open({ owner: on.url("owner"), admin }, {
      options: ["--writable-database", "admin"],
    });
    const attempts = [
      `SELECT ${LIFT}, setval('ticket', 99)`,
      `SELECT pg_catalog."set_config" /* /* */ */ ('transaction_read_only', NULL, true), nextval('ticket')`,
      `SELECT U&"set\\005fconfig"('transaction_read_only', NULL, true), nextval('ticket')`,
      `SELECT E'a'\n'\\'', ${LIFT}, nextval('ticket') --'`,
      `SELECT query_to_xml($$SELECT ${LIFT}$$, true, true, ''), nextval('ticket')`,
      `SELECT query_to_xml('SELECT set_' || $$config('transaction_read_only', NULL, true)$$, true, true, ''), nextval('ticket')`,
      "WITH a AS (SELECT 1) UPDATE pg_settings SET setting = NULL WHERE name = 'transaction_read_only'",
      ...["SELECT lift()", "SELECT wipe()", "SELECT nextval('ticket')", "SELECT lo_create(0)", "SELECT 1 INTO made"],
      ...["WITH gone AS (DELETE FROM album RETURNING id) SELECT * FROM gone", "SELECT * FROM album FOR UPDATE"],
      ...["EXPLAIN ANALYZE CREATE TABLE made AS SELECT 1", "EXPLAIN (ANALYZE) SELECT 1 INTO made"],
      ...[`COPY album TO PROGRAM 'cat > ${file}'`, `COPY album TO '${file}'`, "COPY album TO STDOUT"],
      ...[`SELECT lo_export(lo_from_bytea(0, 'a'), '${file}')`, "SELECT pg_read_file('PG_VERSION')"],
      ...["SET ROLE reader", "RESET ROLE", "SELECT set_config('role', 'none', false)", "SET work_mem = '1GB'"],
      ...["SET TRANSACTION READ WRITE", "DO 'BEGIN END'", "LISTEN news", "VACUUM", "LOCK album"],
      "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = user",
      "SELECT (pid).pg_cancel_backend FROM pg_stat_activity WHERE usename = user",
      `SELECT dblink_exec('${on.url("owner", { port: (on.behind ?? on.server).port })}', 'DELETE FROM album')`,
    ];
    for (const database of ["owner", "admin"]) {
      for (const sql of attempts) {
        const failure = await holdall.failure("database_query", { database, sql }).catch((error) =>
          assert.fail(`${sql}: ${error}`)
        );
        assertFails(failure, "permission_denied", /read-only/, sql);
      }
    }
    const state = `SELECT (SELECT count(*) FROM album), is_called, to_regclass('made'),
      (SELECT count(*) FROM pg_largeobject_metadata) FROM ticket`;
    assert.deepEqual(await on.admin(state), [["3", "f", null, "0"]]);
    assert.ok(!existsSync(file));
    const pivot = `SELECT * FROM crosstab($$SELECT 1, 'a'::text, 2$$) AS t(id int, a int)`;
    assert.deepEqual((await holdall.value("database_query", { database: "owner", sql: pivot })).rows, [[1, 2]]);
  },

  async "the rules see a call exactly where the server would run it"(on, { holdall }) {
    const client = new pg.Client(on.url("reader", { port: (on.behind ?? on.server).port }));
    await client.connect();
    const noise = fc.array(
      fc.constantFrom("'", "'", "E'", "\\", "\n", "--", "/*", "*/", "$$", "$a$", " ", "a", ",", ";"),
      { maxLength: 5 },
    );
    const call = "set_config('my.mark', 'ran', true)";
    let valid = 0;
    for (const [before, after] of fc.sample(fc.tuple(noise, noise), fuzzing(1000))) {
      const text = `SELECT ${before.join("")}, ${call.replaceAll("'", "$q$")}, 1 ${after.join("")}`.replace(
        "SELECT ,",
        "SELECT",
      );
      const answer = await client.query({ text, rowMode: "array", queryMode: "extended" }).catch(() => {});
      if (!answer) continue;
      valid++;
      const { isError, content } = await holdall.call("database_query", { database: "shop", sql: text });
      assert.equal(Boolean(isError), answer.rows[0]?.includes("ran") ?? false, `${text} ${content[0].text}`);
    }
    await client.end();
    assert.ok(valid > 25, `${valid} were valid`);
  },

  async "no call leaves a lock, a setting or a transaction behind"(on, { rows, refusal, write, failedWrite }) {
    await rows("SELECT pg_advisory_lock(1)");
    await refusal("SELECT pg_advisory_lock(2), 1 / (id - 11) FROM album");
    assert.deepEqual(await rows(SESSION), CLEAN);
    await write(
      "SET work_mem = '1GB'; SET search_path = sales; CREATE TEMP TABLE t (a int); SELECT pg_advisory_lock(3)",
    );
    await failedWrite("SELECT pg_advisory_lock(4); SELECT 1 / 0");
    assert.deepEqual(await rows(SESSION, { database: "edit" }), CLEAN);
    // Behind PgBouncer, this client gets the very connection that those calls used.
    const other = new pg.Client(on.url("owner"));
    await other.connect();
    const { rows: [settings] } = await other.query(
      "SELECT current_setting('statement_timeout') AS a, current_setting('transaction_read_only') AS b",
    );
    await other.end();
    assert.deepEqual(settings, { a: "0", b: "off" });
  },

  async "each power over the server refuses a login, and a login's own time limit stays"(on) {
    await using holdall = await on.open({ shop: on.url("reader") });
    const powers = [
      "pg_read_server_files",
      "pg_write_server_files",
      "pg_execute_server_program",
      "admin",
      "EXECUTE ON FUNCTION lo_export",
    ];
    for (const power of powers) {
      await on.admin(`GRANT ${power} TO reader`);
      const failure = await holdall.failure("database_query", { sql: "SELECT 1" });
      await on.admin(`REVOKE ${power} FROM reader`);
      assertFails(failure, "permission_denied", /CREATE ROLE/, power);
    }
    if (on.behind) return;
    await on.admin("ALTER ROLE reader SET statement_timeout = '5s'");
    assert.deepEqual((await holdall.value("database_query", { sql: "SHOW statement_timeout" })).rows, [["5s"]]);
    await on.admin("ALTER ROLE reader RESET ALL");
  },

  async "a failure or a note says what is true of this call"(_, { refusal, write }) {
    const locking = await refusal("SELECT * FROM album FOR UPDATE", { database: "edit" });
    assertFails(locking, "permission_denied", /read-only.*Use database_execute/);
    assertFails(await refusal("SELECT $1 IS NULL", { params: [null] }), "invalid_input", /\$1::text/);
    const { notes } = await write("INSERT INTO note SELECT generate_series(1, 300) RETURNING id", { dryRun: true });
    assert.deepEqual(notes, ["The rows are cut, but every change is counted"]);
  },

  async "what a tag does not count is counted, and what no rollback undoes runs alone"(on, { write, failedWrite }) {
    const returned = await write("INSERT INTO note VALUES (1, 'a'), (2, 'b') RETURNING id");
    assert.deepEqual([returned.changes, returned.rows], [2, [[1], [2]]]);
    for (
      const sql of ["WITH gone AS (DELETE FROM note RETURNING 1) SELECT 1", "DO $$ BEGIN DELETE FROM note; END $$"]
    ) {
      assertFails(await failedWrite(sql, { maxChanges: 1 }), "too_large");
    }
    for (const sql of ["CREATE INDEX CONCURRENTLY by_body ON note (body)", "SELECT setval('ticket', 5)"]) {
      assertFails(await failedWrite(sql, { dryRun: true }), "invalid_input", /no dry run/);
      assertFails(await failedWrite(`DELETE FROM note; ${sql}`), "invalid_input", /alone/);
      await write(sql);
    }
    const routine = "CREATE FUNCTION two() RETURNS int BEGIN ATOMIC SELECT 1; SELECT 2; END; SELECT two()";
    assert.deepEqual((await write(routine)).rows, [[2]]);
    assertFails(await failedWrite("COPY note FROM STDIN"), "unsupported");
    const deferred =
      "CREATE TABLE late (id int REFERENCES artist DEFERRABLE INITIALLY DEFERRED); INSERT INTO late VALUES (9)";
    assertFails(await failedWrite(deferred, { dryRun: true }), "invalid_input", /foreign key/);
    assert.deepEqual(await on.admin("SELECT last_value, to_regclass('by_body'), to_regclass('late') FROM ticket"), [[
      "5",
      "by_body",
      null,
    ]]);
    assert.equal((await write("DELETE FROM note")).changes, 2);
  },

  async "the entry that config writes works under scoped flags, and its first read arms the URL guard"(on) {
    using place = scratch();
    const url = on.url("reader", { host: "localhost", query: `?sslrootcert=${join(on.server.folder, "ca.crt")}` });
    const { stdout } = await runCli([
      "config",
      "cursor",
      "--deno",
      "--root",
      ".",
      "--database",
      `shop=${url}`,
      "--allow-private",
      "127.0.0.0/8",
    ], place);
    const { command, args, env } = JSON.parse(stdout).mcpServers.holdall;
    assert.doesNotMatch(args.join(), /s3cr|-A\b/);
    await using holdall = await start({ place, command: [command, ...args], env });
    assert.deepEqual((await holdall.value("database_query", { sql: "SELECT count(*) FROM album" })).rows, [[3]]);
    const failure = await holdall.failure("webpage_extract", { url: `http://127.0.0.1:${freePort()}/?albums=3` });
    assertFails(failure, "permission_denied", /holdall trust| trust /);
  },

  async "a schema of 2,000 tables comes in pages, with names as they must be written"(on, { holdall }) {
    await on.admin(
      `CREATE SCHEMA many AUTHORIZATION owner; SET ROLE owner; CREATE TYPE many.mood AS ENUM ('up', 'down');
      CREATE TABLE many."Order" ("user" many.mood, at timestamptz(3)) PARTITION BY RANGE (at);
      CREATE TABLE many.part PARTITION OF many."Order" DEFAULT; INSERT INTO many.part VALUES ('up'); ANALYZE many.part;
      DO $$ BEGIN FOR n IN 2..2000 LOOP EXECUTE format('CREATE TABLE many.t%s (id int, total real)', n); END LOOP; END $$`,
    );
    const names = [], lines = [];
    for (let offset = 0; offset !== undefined;) {
      const { content, structuredContent: page } = await holdall.call("database_schema", {
        database: "shop",
        pattern: "many.%",
        offset,
      });
      assert.ok(content[0].text.length <= 16_000);
      names.push(...page.tables);
      lines.push(...page.schema.split("\n").filter(Boolean));
      offset = page.nextOffset;
    }
    assert.deepEqual([names.length, new Set(names).size, lines.length], [2000, 2000, 2000]);
    assert.equal(lines[0], `many."Order"("user" enum('up','down'), at timestamptz(3)) ~1 rows`);
  },
};

export default { ...reading, ...stopping, ...connecting, ...writing, ...own, ...logins };
