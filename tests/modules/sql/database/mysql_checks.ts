import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { connecting, logins, reading, stopping, writing } from "./shared_checks.ts";
import { assertFails } from "./targets.ts";

const own = {
  async "values are exact"(on, { rows }) {
    const values = [
      ["bigint unsigned", "18446744073709551615", { $int: "18446744073709551615" }],
      ["bigint", "-9007199254740993", { $int: "-9007199254740993" }],
      ["decimal(40,22)", "0.1234567890123456789012", { $decimal: "0.1234567890123456789012" }],
      ["float", "1234567", 1234567],
      ["float", "0.1", 0.1],
      ["double", "0.30000000000000004", 0.30000000000000004],
      ["bit(10)", "513", 513],
      ["varbinary(4)", "X'00ff'", { $base64: "AP8=" }],
      ["text COLLATE utf8mb4_bin", "'é😀'", "é😀"],
      ["text CHARACTER SET latin1", "'é'", "é"],
      ["date", "'2024-03-01'", "2024-03-01"],
      ["datetime(6)", "'2024-03-01 23:59:59.000456'", "2024-03-01 23:59:59.000456"],
      ["time(6)", "'-838:59:58.000001'", "-838:59:58.000001"],
      ["year", "2024", 2024],
      ["json", `'{"n": 9007199254740993}'`, '{"n": 9007199254740993}'],
      ["point", "POINT(0, 0)", { $base64: "AAAAAAEBAAAAAAAAAAAAAAAAAAAAAAAAAA==" }],
    ];
    await on.admin(`CREATE TABLE kinds (${values.map(([type], at) => `c${at} ${type}`)});
      INSERT INTO kinds VALUES (${values.map(([, literal]) => literal)})`);
    assert.deepEqual(await rows("SELECT * FROM kinds"), [values.map(([, , value]) => value)]);
    // As floats, these two would be equal.
    assert.deepEqual(
      await rows("SELECT count(*) FROM kinds WHERE c1 + 0 = ?", { params: [{ $int: "-9007199254740992" }] }),
      [[0]],
    );
  },

  async "a computed BIT is its value, and a files entry holds every kind"(on, { holdall, rows }) {
    await on.admin("CREATE TABLE flags (a bit(1), b bit(12), c bit(8)); INSERT INTO flags VALUES (1, 257, 53)");
    // MySQL sends the byte 53, which is also the digit 5.
    const ambiguous = on.kind === "mysql" ? { $base64: "NQ==" } : 53;
    assert.deepEqual(await rows("SELECT max(a), max(b), max(c) FROM flags"), [[1, 257, ambiguous]]);
    assert.deepEqual(await rows("SELECT a, b FROM flags UNION SELECT a, b FROM flags"), [[1, 257]]);
    assert.deepEqual(await rows("SELECT c FROM flags"), [[53]]);
    const sql = "SELECT 18446744073709551615 AS id, X'00ff' AS bytes, 1e22 AS big, NULL AS none, 'x' + 1 AS slip";
    const page = await holdall.value("sqlite_query", {
      files: [{ database: "shop", sql, as: "t" }],
      sql: "SELECT * FROM t",
    });
    assert.deepEqual(page.rows, [["18446744073709551615", { $base64: "AP8=" }, 1e22, null, 1]]);
    assert.match(page.notes.join(), /Truncated incorrect/);
  },

  async "tables whose names differ only in case each have their columns"(on, { holdall }) {
    await on.admin("CREATE TABLE twin (`update` int); CREATE TABLE Twin (b int)");
    const { schema } = await holdall.value("database_schema", { database: "shop", pattern: "twin" });
    assert.match(schema, /^Twin\(b int\).*\ntwin\(`update` int\)/);
  },

  async "nothing is cut or converted in silence"(on, { holdall, rows, refusal }) {
    assert.deepEqual(await rows(`SELECT length(group_concat(repeat('x', 1999))) FROM ${on.numbers(1000)}`), [[
      1_999_999,
    ]]);
    assertFails(await refusal("SELECT length(repeat('x', 100000000))"), "too_large", /max_allowed_packet/);
    const { notes } = await holdall.value("database_query", { database: "shop", sql: "SELECT sum(name) FROM artist" });
    assert.match(notes[0], /Truncated incorrect DOUBLE value: 'Ash'/);
    const deep =
      "WITH RECURSIVE s(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM s WHERE n < 5000) SELECT count(*) FROM s";
    assertFails(await refusal(deep), on.kind === "mysql" ? "invalid_input" : "too_large", /recursi/i);
  },

  async "nothing gets past the read-only transaction, whoever the login is"(on) {
    const file = join(on.server.folder, "written");
    await on.admin(`CREATE TABLE plain (a int) ENGINE = MyISAM;
      CREATE PROCEDURE lift() BEGIN COMMIT; SET SESSION TRANSACTION READ WRITE; DELETE FROM album; SELECT 1; END;
      CREATE FUNCTION jot() RETURNS int DETERMINISTIC BEGIN INSERT INTO plain VALUES (1); RETURN 1; END;
      ${on.kind === "mariadb" ? "CREATE SEQUENCE ticket" : "DO 0"}`);
    await using holdall = await on.open({ owner: on.url("owner"), admin: on.url("admin") }, {
      options: ["--writable-database", "admin"],
    });
    const attempts = [
      ...[
        "CALL lift()",
        "SELECT jot()",
        "CREATE TABLE made (a int)",
        "TRUNCATE album",
        "SELECT * FROM album FOR UPDATE",
      ],
      ...[`SELECT 1 INTO OUTFILE '${file}'`, `SELECT 1e1INTO/**/DUMPFILE '${file}'`, `SELECT LOAD_FILE('${file}')`],
      ...[`SELECT 1 /*!50000 INTO OUTFILE '${file}' */`, `EXPLAIN ANALYZE SELECT 1 INTO OUTFILE '${file}'`],
      ...["SET GLOBAL max_connections = 77", "SET SESSION TRANSACTION READ WRITE", "SELECT 1 INTO @kept"],
      ...[
        "SET STATEMENT tx_read_only = 0 FOR DELETE FROM album RETURNING id",
        "BEGIN NOT ATOMIC DELETE FROM album; END",
      ],
      ...["/*!999999 SELECT */ OPTIMIZE TABLE album", "ANALYZE TABLE album", "ANALYZE DELETE FROM album"],
      ...["LOCK TABLES album WRITE", "HANDLER album OPEN", "DO jot()", "KILL 1", "USE sales"],
      ...on.kind === "mariadb"
        ? ["SELECT NEXTVAL(ticket)", "SELECT SETVAL(ticket, 9)"]
        : ["WITH a AS (SELECT 1) DELETE FROM album"],
    ];
    for (const database of ["owner", "admin"]) {
      for (const sql of attempts) {
        const failure = await holdall.failure("database_query", { database, sql }).catch((error) =>
          assert.fail(`${sql}: ${error}`)
        );
        assertFails(failure, "permission_denied", /read.only/i, sql);
      }
    }
    const state = `SELECT count(*), (SELECT count(*) FROM plain), @@max_connections = 77,
      (SELECT count(*) FROM information_schema.tables WHERE table_name = 'made') FROM album`;
    assert.deepEqual(await on.admin(state), [["3", "0", "0", "0"]]);
    assert.ok(!existsSync(file));
  },

  async "no call leaves a lock, a variable or a transaction behind"(on, { rows, write }) {
    await rows("SELECT GET_LOCK('a', 0), @kept := 1, id FROM album");
    await write("SET foreign_key_checks = 0; SET @kept = 1; DO GET_LOCK('b', 0)");
    for (const database of ["shop", "edit"]) {
      assert.deepEqual(await rows("SELECT @kept, @@foreign_key_checks", { database }), [[null, 1]]);
    }
    const left = "SELECT IS_FREE_LOCK('a'), IS_FREE_LOCK('b'), count(*) FROM information_schema.innodb_trx";
    assert.deepEqual(await on.admin(left), [["1", "1", "0"]]);
    assert.doesNotMatch(JSON.stringify(await rows("SHOW GRANTS")), /\*[\dA-F]{40}/);
  },

  async "a first login works without TLS, and text is split as the server's mode reads it"(on) {
    await on.admin("FLUSH PRIVILEGES; SET GLOBAL sql_mode = 'ANSI_QUOTES,NO_BACKSLASH_ESCAPES'");
    await using holdall = await on.open({ shop: on.url("reader", { query: "?sslmode=disable" }) });
    const ask = async (sql) => (await holdall.value("database_query", { sql, params: [2] })).rows;
    assert.deepEqual(
      await ask(`SELECT '\\', ? AS "a\\", ';'`).finally(() => on.admin("SET GLOBAL sql_mode = DEFAULT")),
      [["\\", 2, ";"]],
    );
    assert.deepEqual(await ask(`SELECT "id" FROM artist WHERE id = ?`), [[2]]);
  },

  async "SQL that lifts the server's limit of time is still stopped"(on) {
    await using holdall = await on.open({ shop: on.url("reader") }, { options: ["--timeout", "1"] });
    const sql = "SELECT /*+ MAX_EXECUTION_TIME(999999) */ BENCHMARK(1e12, SHA2(RAND(), 256)) AS lifted";
    assertFails(await holdall.failure("database_query", { sql }), "timeout");
    await on.untilRunning("lifted", 0);
  },

  async "FILE and SUPER refuse a login, also through a role"(on) {
    await using holdall = await on.open({ shop: on.url("reader") });
    const setDefault = (role) => `SET DEFAULT ROLE ${role} ${on.kind === "mysql" ? "TO" : "FOR"} reader`;
    const grants = [
      ["GRANT SUPER ON *.* TO reader", "REVOKE SUPER ON *.* FROM reader"],
      [
        `CREATE ROLE files; GRANT FILE ON *.* TO files; GRANT files TO reader; ${setDefault("files")}`,
        setDefault("NONE"),
      ],
    ];
    for (const [grant, revoke] of grants) {
      await on.admin(grant);
      const failure = await holdall.failure("database_query", { sql: "SELECT 1" });
      await on.admin(revoke);
      assertFails(failure, "permission_denied", /(FILE|SUPER).*CREATE USER/);
    }
  },

  async "what the server cannot roll back runs alone"(on, { write, failedWrite }) {
    await write("CREATE TABLE diary (a int) ENGINE = MyISAM");
    await write("CREATE TABLE watched (a int)");
    await on.admin("CREATE TRIGGER jot AFTER INSERT ON watched FOR EACH ROW INSERT INTO diary VALUES (1)");
    await write("CREATE PROCEDURE twice() BEGIN SELECT 1; IF 1 THEN SELECT 2 AS b; END IF; END;");
    assert.deepEqual((await write("CALL twice()")).rows, [[2]]);
    for (
      const sql of ["DROP TABLE note", "INSERT INTO diary VALUES (1)", "INSERT INTO watched VALUES (1)", "CALL twice()"]
    ) {
      assertFails(await failedWrite(sql, { dryRun: true }), "invalid_input", /no dry run/, sql);
      assertFails(await failedWrite(`INSERT INTO note VALUES (1, 'a'); ${sql}`), "invalid_input", /alone/, sql);
    }
    assert.deepEqual(await on.admin("SELECT count(*), (SELECT count(*) FROM note) FROM diary"), [["0", "0"]]);
    assert.equal((await write("INSERT INTO diary VALUES (1), (2)")).changes, 2);
    if (on.kind === "mysql") return;
    const { changes, rows } = await write("INSERT INTO note VALUES (1, 'a'), (2, 'b') RETURNING id", { dryRun: true });
    assert.deepEqual([changes, rows], [2, [[1], [2]]]);
  },

  async "no trigger that updates or deletes gets past maxChanges"({ admin }, { write, failedWrite }) {
    await admin(`CREATE TABLE crate (id int, name varchar(9)); CREATE TABLE pear (crate int); CREATE TABLE log (n int);
      INSERT INTO pear VALUES (1), (1), (1);
      CREATE TRIGGER empties AFTER DELETE ON crate FOR EACH ROW DELETE FROM pear WHERE crate = OLD.id;
      CREATE TRIGGER logs AFTER INSERT ON crate FOR EACH ROW INSERT INTO log VALUES (NEW.id);
      CREATE TRIGGER tidies BEFORE UPDATE ON crate FOR EACH ROW SET NEW.name = REPLACE(NEW.name, 'delete', '')`);
    for (const sql of ["INSERT INTO crate VALUES (1, 'a')", "UPDATE crate SET name = 'b'"]) {
      assert.deepEqual(await write(sql, { maxChanges: 1 }), { changes: 1 });
    }
    assert.match((await failedWrite("DELETE FROM crate", { maxChanges: 1 })).message, /trigger empties.*maxChanges/);
    assert.deepEqual(await admin("SELECT count(*) FROM pear"), [["3"]]);
    await admin("DROP TABLE crate, pear, log");
  },
};

export default { ...reading, ...stopping, ...connecting, ...writing, ...own, ...logins };
