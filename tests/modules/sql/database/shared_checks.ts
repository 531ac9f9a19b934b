// What must hold on every kind of server.
import assert from "node:assert/strict";
import { join } from "node:path";
import { descendants } from "../../../../scripts/lib/processes.ts";
import { runCli, scratch } from "../../../support/holdall.ts";
import { startRelay } from "./relay.ts";
import { freePort } from "../../../../scripts/lib/database_servers.ts";
import { assertFails, PASSWORD } from "./targets.ts";

export const reading = {
  async "analytics run, whatever words their strings and comments hold"(on, { rows }) {
    const ranked = `WITH totals AS (SELECT artist_id, sum(price) AS total FROM album GROUP BY artist_id)
      SELECT name, total, rank() OVER (ORDER BY total DESC) FROM totals JOIN artist ON id = artist_id ORDER BY 3;`;
    assert.deepEqual(await rows(ranked), [["Ash", 21.99, 1], ["Björk 😀", 20.5, 2]]);
    const text = "; DROP TABLE artist; setval(1) INTO OUTFILE ? $1 /*!";
    assert.deepEqual(await rows(`/* DELETE; */ -- it's ; UPDATE\n(SELECT '${text}', replace('a', 'a', 'b'))`), [[
      text,
      "b",
    ]]);
    assert.ok((await rows("EXPLAIN SELECT * FROM album")).length);
    assert.ok((await rows(`${on.kind === "mariadb" ? "" : "EXPLAIN"} ANALYZE SELECT * FROM album`)).length);
    assert.ok((await rows(on.scheme === "postgres" ? "SHOW server_version" : "SHOW TABLES")).length);
  },

  async "repeated column names are kept, also with no rows"(_, { holdall }) {
    const sql = "SELECT a.id, b.id FROM artist a JOIN album b ON b.artist_id = a.id WHERE b.id = 12";
    const ask = (more) => holdall.value("database_query", { database: "reader", sql, ...more });
    assert.deepEqual(await ask(), { columns: ["id", "id"], rows: [[2, 12]], rowCount: 1, truncated: false });
    assert.deepEqual((await ask({ rowFormat: "objects" })).rows, [{ id: 2, id_2: 12 }]);
    assert.deepEqual((await ask({ sql: `${sql} AND 1 = 0` })).columns, ["id", "id"]);
  },

  async "parameters come back as they were sent"({ mark }, { rows, refusal }) {
    const params = [
      ...[7, -1.5, "it's \\' ? $1 😀", null, { $int: "9007199254740993" }],
      ...[{ $decimal: "12345678901234567890.123456789" }, { $base64: "AP8=" }],
    ];
    const marks = params.map((_, at) => at === 6 && mark(1) === "?" ? "concat(?, X'')" : mark(at + 1));
    assert.deepEqual(await rows(`SELECT ${marks}`, { params }), [params]);
    assert.deepEqual(
      await rows(`SELECT id FROM album WHERE price = ${mark(1)} LIMIT ${mark(2)}`, { params: [9.99, 5] }),
      [[10]],
    );
    for (const params of [[], [1, 2], { id: 1 }, [{ $decimal: "1; DROP" }]]) {
      assertFails(await refusal(`SELECT ${mark(1)}`, { params }), "invalid_input", /param/);
    }
  },

  async "pages join up, and an endless result costs one page"(on, { holdall, rows }) {
    const seen = [];
    for (let offset = 0; offset !== undefined;) {
      const sql = `SELECT n FROM ${on.numbers(1000)} ORDER BY n`;
      const page = await holdall.value("database_query", { database: "shop", sql, offset, limit: 400 });
      seen.push(...page.rows.flat());
      offset = page.nextOffset;
    }
    assert.deepEqual(seen, Array.from({ length: 1000 }, (_, at) => at + 1));
    for (const tail of ["", "LIMIT 9000000"]) {
      const sql = `SELECT n AS endless, '${"x".repeat(500)}' FROM ${on.numbers(1e7)} ${tail}`;
      const { content, structuredContent: page } = await holdall.call("database_query", { database: "shop", sql });
      assert.ok(
        page?.truncated && page.rowCount > 10 && content[0].text.length <= 16_000,
        content[0].text.slice(0, 300),
      );
      assert.match(page.notes[0], /ORDER BY/);
      await on.untilRunning("endless", 0);
    }
    assert.deepEqual(await rows("SELECT 1"), [[1]]);
  },

  async "a page that would repeat or skip rows is refused"(on, { rows, refusal }) {
    const random = on.scheme === "mysql" ? "rand()" : "random()";
    const shuffled = `SELECT n FROM ${on.numbers(1000)} ORDER BY ${random}`;
    await rows(shuffled);
    assertFails(await refusal(shuffled, { offset: 200 }), "invalid_input", /repeat or skip.*unique key/);
    const sampled = `SELECT n, ${random} FROM ${on.numbers(1000)} ORDER BY n`;
    await rows(sampled);
    assert.equal((await rows(sampled, { offset: 200 }))[0][0], 201);

    const sql = "SELECT id FROM note ORDER BY id";
    await on.admin("INSERT INTO note VALUES (2, 'b'), (3, 'c'), (4, 'd')");
    assert.deepEqual(await rows(sql, { limit: 1 }), [[2]]);
    await on.admin("INSERT INTO note VALUES (5, 'after the page')");
    assert.deepEqual(await rows(sql, { limit: 1, offset: 1 }), [[3]]);
    await on.admin("INSERT INTO note VALUES (1, 'before the page')");
    assertFails(await refusal(sql, { offset: 2 }), "invalid_input", /repeat or skip/);
    // Trino's memory connector deletes nothing.
    if (on.kind !== "trino") await on.admin("DELETE FROM note");
    else for (const sql of ["DROP TABLE note", "CREATE TABLE note (id int, body varchar(200))"]) await on.admin(sql);
  },

  async "a mistake names its cause and the near matches"(_, { holdall, refusal }) {
    assertFails(await refusal("SELECT * FROM artists"), "invalid_input", /Did you mean artist\?/);
    assertFails(await refusal("SELECT * FROM deal"), "invalid_input", /Did you mean sales\.deal/);
    assertFails(await refusal("SELECT a.prize FROM album a"), "invalid_input", /Did you mean price\?/);
    assertFails(await refusal("SELEC 1"), "invalid_input", /SELEC/);
    assertFails(await refusal("SELECT FROM WHERE"), "invalid_input", /SQL error/);
    assertFails(await refusal("SELECT 1; SELECT 2"), "invalid_input", /only one/);
    assertFails(await holdall.failure("database_query", { sql: "SELECT 1" }), "invalid_input", /"shop" or "edit"/);
    assertFails(await refusal("SELECT 1", { database: "shops" }), "not_found", /"shop"/);
  },

  async "the schema has keys, comments and estimates, across schemas"(on, { holdall }) {
    const ask = (more) => holdall.value("database_schema", { database: "reader", ...more });
    const { engine, version, tables, views, schema } = await ask();
    assert.equal(engine, on.kind.replace("pgbouncer", "postgres"));
    assert.match(version, /^\d+/);
    assert.deepEqual([tables, views], [["album", "artist", "note", "sales.deal", "sales.line"], ["cheap"]]);
    assert.match(schema, /^artist\(id int.*name varchar\(40\)\) ~3 rows.*Who made it/m);
    assert.match(schema, /^album\(.*price (numeric|decimal)\(6,2\).*In euros/m);
    if (on.kind !== "trino") {
      assert.match(schema, /^album\(id int PK, artist_id int -> artist\.id/m);
      assert.match(schema, /\(region, deal\) -> sales\.deal\(region, number\)/);
    }
    assert.deepEqual((await ask({ pattern: "A%" })).tables, ["album", "artist"]);
    assert.deepEqual((await ask({ pattern: "sales.l%" })).tables, ["sales.line"]);
    assert.deepEqual((await ask({ column: "REGION" })).tables, ["sales.deal", "sales.line"]);
  },

  async "plain writes are refused, and so is database_execute where it was not granted"(on, { holdall, refusal }) {
    const writes = [
      ...[
        "DELETE FROM album",
        "INSERT INTO note VALUES (1, 'a')",
        "UPDATE album SET price = 0",
        "TRUNCATE TABLE album",
      ],
      ...["DROP TABLE album", "CREATE TABLE made (a int)", "SELECT 1; DELETE FROM album", "COMMIT; DELETE FROM album"],
      ...["/* SELECT */ delete from album", "EXPLAIN ANALYZE INSERT INTO note VALUES (1, 'a')", "START TRANSACTION"],
    ];
    for (const database of ["shop", "edit"]) {
      for (const sql of writes) assertFails(await refusal(sql, { database }), "permission_denied", /read-only/, sql);
    }
    const failure = await holdall.failure("database_execute", { database: "shop", sql: "DELETE FROM album" });
    assertFails(failure, "permission_denied", /--writable-database shop/);
    assert.deepEqual(await on.admin("SELECT count(*), sum(price), (SELECT count(*) FROM note) FROM album"), [[
      "3",
      "42.49",
      "0",
    ]]);
  },

  async "a result joins a spreadsheet, and is charted and exported"(_, { holdall }) {
    Deno.writeTextFileSync(join(holdall.root, "targets.csv"), "artist_id,goal\n1,20\n2,30\n");
    const sql = "SELECT artist_id, sum(price) AS total, avg(price / 3) AS third FROM album GROUP BY artist_id";
    const files = [{ database: "reader", sql, as: "sold" }, "targets.csv"];
    const joined = "SELECT artist_id, total >= goal FROM sold JOIN targets USING (artist_id) ORDER BY 1";
    assert.deepEqual((await holdall.value("sqlite_query", { files, sql: joined })).rows, [[1, 1], [2, 0]]);
    const chart = await holdall.call("sqlite_chart", { files, sql: "SELECT artist_id, third FROM sold", kind: "bar" });
    assert.equal(chart.content[1]?.mimeType, "image/png", chart.content[0].text);
    await holdall.value("sqlite_export", {
      files,
      sql: "SELECT artist_id, total FROM sold ORDER BY 1",
      path: "sold.csv",
    });
    assert.match(Deno.readTextFileSync(join(holdall.root, "sold.csv")), /artist_id,total\s+1,21.99\s+2,20.5\s*$/);
    const write = [{ database: "edit", sql: "DELETE FROM album", as: "gone" }];
    assertFails(
      await holdall.failure("sqlite_query", { files: write, sql: "SELECT * FROM gone" }),
      "permission_denied",
    );
  },

  async "long numbers in a files entry order as numbers, and large ones keep every digit"(_, { holdall }) {
    const sql = `SELECT 31.00000000000000000000 / 3 AS mean, CAST(9007199254740993 AS decimal(30,2)) AS total,
      12345678901234567890123.5 AS huge UNION ALL SELECT 9.5, 2, 3`;
    const ask = (outer) => ["sqlite_query", { files: [{ database: "reader", sql, as: "t" }], sql: outer }];
    const { rows, notes } = await holdall.value(...ask("SELECT * FROM t WHERE mean > 2 ORDER BY mean, total"));
    assert.deepEqual(rows[0].slice(0, 2), [9.5, 2]);
    assert.deepEqual(rows[1], [31 / 3, { $int: "9007199254740993" }, "12345678901234567890123.5"]);
    assert.match(notes.join(), /"mean", decimals such as 10.3+ are floats/);
    assertFails(await holdall.failure(...ask("SELECT max(huge) FROM t")), "invalid_input", /CAST/);
  },

  async "a long decimal that is no quotient keeps every digit in a files entry"(_, { holdall }) {
    const files = [{ database: "reader", sql: "SELECT 1.000000000000000001 AS coins UNION ALL SELECT 1.5", as: "t" }];
    const { rows } = await holdall.value("sqlite_query", {
      files,
      sql: "SELECT coins, coins * 2, coins = 1.5 FROM t ORDER BY 2",
    });
    assert.deepEqual(rows, [["1.000000000000000001", 2, 0], ["1.5", 3, 1]]);
  },

  async "SQLite's date functions read the moments of a files entry"(on, { holdall }) {
    const moments = {
      postgres: ["timestamptz '2024-07-01 12:00:00.000001+02'"],
      mysql: ["TIMESTAMP '2024-07-01 10:00:00.000001'"],
      trino: ["10:00:00 UTC", "12:00:00.000001 Europe/Paris", "15:30:00 +05:30"].map((end) =>
        `TIMESTAMP '2024-07-01 ${end}'`
      ),
    };
    for (const moment of moments[on.scheme]) {
      const files = [{
        database: "reader",
        sql: `SELECT ${moment} AS moment, '2024-07-01 10:00:00+00' AS words`,
        as: "t",
      }];
      const { rows } = await holdall.value("sqlite_query", { files, sql: "SELECT datetime(moment), words FROM t" });
      assert.deepEqual(rows, [["2024-07-01 10:00:00", "2024-07-01 10:00:00+00"]]);
    }
  },

  async "a files entry is whole, or too large"(on, { holdall }) {
    const entry = (sql) => ({ files: [{ database: "shop", sql, as: "t" }], sql: "SELECT count(*), sum(n) FROM t" });
    const long = `SELECT n, '${"x".repeat(300)}' AS filler FROM ${on.numbers(10_000)}`;
    assert.deepEqual((await holdall.value("sqlite_query", entry(long))).rows, [[10_000, 50_005_000]]);
    assert.deepEqual((await holdall.value("sqlite_query", entry(`${long} WHERE n < 0`))).rows, [[0, null]]);
    const huge = `SELECT n, rpad('', 50000, 'x') FROM ${on.numbers(10_000)}`;
    assertFails(await holdall.failure("sqlite_query", entry(huge)), "too_large", /\d MB/);
  },
};

export const stopping = {
  async "a cancel stops the statement on the server"(on, { holdall, rows }) {
    const cancel = new AbortController();
    const sql = `SELECT ${on.sleep} AS cancelled`;
    const call = holdall.call("database_query", { database: "shop", sql }, { signal: cancel.signal }).catch(() => {});
    await on.untilRunning("cancelled", 1);
    cancel.abort();
    await Promise.all([call, on.untilRunning("cancelled", 0)]);
    assert.deepEqual(await rows("SELECT 1"), [[1]]);
  },

  async "a deadline stops the statement on the server"(on) {
    await using holdall = await on.open({ shop: on.url("reader") }, { options: ["--timeout", "2"] });
    assertFails(await holdall.failure("database_query", { sql: `SELECT ${on.sleep} AS overdue` }), "timeout");
    await on.untilRunning("overdue", 0);
  },

  async "the client's exit stops the statement on the server, and so does killing Holdall"(on) {
    for (const leave of [(holdall) => holdall.client.close(), (holdall) => Deno.kill(holdall.pid, "SIGKILL")]) {
      await using holdall = await on.open({ shop: on.url("reader") }, { options: ["--timeout", "90"] });
      holdall.call("database_query", { sql: `SELECT ${on.sleep} AS orphaned` }).catch(() => {});
      await on.untilRunning("orphaned", 1);
      await leave(holdall);
      await on.untilRunning("orphaned", 0);
    }
  },
};

export const connecting = {
  async "a server that is down or silent is named, and holds up nothing else"(on) {
    using relay = await startRelay(on.server.port);
    relay.silent = true;
    const slow = on.url("reader", { port: relay.port, query: "?connect_timeout=1&sslmode=disable" });
    await using holdall = await on.open({ down: on.url("reader", { port: freePort() }), slow, up: on.url("reader") });
    const ask = (database) => ["database_query", { database, sql: "SELECT 1" }];
    assertFails(await holdall.failure(...ask("down")), "upstream_error", /"down" at 127.0.0.1:\d+.*refused/);
    assertFails(await holdall.failure(...ask("slow")), "timeout", /"slow".*did not answer/);
    await holdall.value(...ask("up"));
    relay.silent = false;
    relay.cutAfter = "SELECT 2";
    assertFails(
      await holdall.failure("database_query", { database: "slow", sql: "SELECT 2" }),
      "upstream_error",
      /Lost the connection/,
    );
    await holdall.value(...ask("slow"));
  },

  async "TLS checks the authority, the name and the address before the login is sent"(on) {
    const port = on.server.tlsPort ?? on.server.port;
    using relay = await startRelay(port);
    const root = (name) => `sslrootcert=${join(on.server.folder, `${name}.crt`)}`;
    const at = (host, query, where = port) =>
      on.url("reader", { host, port: where, password: PASSWORD, query: `?${query}` });
    const accepted = {
      name: at("localhost", `sslmode=verify-full&${root("ca")}`, relay.port),
      authority: at("127.0.0.1", `sslmode=verify-ca&${root("ca")}`),
      unchecked: at("127.0.0.1", "sslmode=require"),
      ...on.kind !== "trino" && { address: at("127.0.0.2", root("ca")) },
    };
    const refused = {
      wrongAddress: at("127.0.0.1", `sslmode=verify-full&${root("ca")}`),
      wrongAuthority: at("localhost", `sslmode=verify-full&${root("other-ca")}`),
      requiredAuthority: at("localhost", `sslmode=require&${root("other-ca")}`),
      unknownAuthority: at("localhost", "sslmode=verify-full"),
    };
    await using holdall = await on.open({ ...accepted, ...refused });
    for (const database in accepted) await holdall.value("database_query", { database, sql: "SELECT 'in the clear'" });
    assert.ok(relay.sent && !/in the clear|reader/.test(relay.sent));
    for (const database in refused) {
      const failure = await holdall.failure("database_query", { database, sql: "SELECT 1" });
      assertFails(failure, "upstream_error", /certificate.*sslrootcert/is, database);
    }
  },
};

/** For the servers that have logins and transactions. */
export const logins = {
  async "a wrong password is named, and no reply, log or command line holds one"(on) {
    const env = {
      HOLDALL_DATABASE: JSON.stringify([
        `good=${on.url("reader")}`,
        `bad=${on.url("reader", { password: "wrong-s3cr" })}`,
      ]),
    };
    await using holdall = await on.open({}, { env, options: ["--log-level", "debug"] });
    const failure = await holdall.failure("database_query", { database: "bad", sql: "SELECT 1" });
    assertFails(failure, "permission_denied", /login.*refused.*password/);
    const schema = await holdall.value("database_schema", { database: "good" });
    const commands = descendants(holdall.pid).map((pid) => Deno.readTextFileSync(`/proc/${pid}/cmdline`)).join();
    assert.match(commands, /main\.js/);
    const everything = [
      failure,
      schema,
      holdall.stderr(),
      commands,
      holdall.client.getInstructions(),
      await holdall.client.listTools(),
    ];
    assert.doesNotMatch(JSON.stringify(everything), /s3cr/);
  },

  async "a privileged login is refused, with SQL that makes a login that works"(on) {
    const made = on.url("holdall_reader", { password: "choose-one" }), admin = on.url(...on.privileged);
    await using holdall = await on.open({ admin, made, granted: admin }, {
      options: ["--writable-database", "granted"],
    });
    const failure = await holdall.failure("database_schema", { database: "admin" });
    assertFails(failure, "permission_denied", /superuser|ALL PRIVILEGES|SUPER/);
    await holdall.value("database_schema", { database: "granted" });
    await on.admin(failure.hint.slice(failure.hint.indexOf("CREATE")));
    // PgBouncer keeps a list of logins of its own.
    if (on.kind !== "pgbouncer") {
      await holdall.value("database_query", { database: "made", sql: "SELECT * FROM album" });
    }
  },

  async "doctor checks each connection, and says whether its login could write"(on) {
    using place = scratch();
    const urls = { reader: on.url("reader"), owner: on.url("owner"), down: on.url("reader", { port: freePort() }) };
    const options = Object.entries(urls).map(([name, url]) => `--database=${name}=${url}`);
    const { code, stdout } = await runCli(["doctor", "databases", ...options], place);
    assert.match(stdout, /ok +"reader".*cannot write\.\n +ok +"owner".*could write.*\n +FAIL +"down".*refused/);
    assert.equal(code, 1);
  },

  async "a restart fails the call in flight, and the next one reconnects"(on, { rows, refusal }) {
    const inFlight = refusal(`SELECT ${on.sleep} AS restarted`), server = on.behind ?? on.server;
    await on.untilRunning("restarted", 1);
    await server.stop();
    assertFails(await inFlight, "upstream_error", /Lost the connection/);
    await server.start();
    for (const database of ["shop", "reader"]) assert.deepEqual(await rows("SELECT 1", { database }), [[1]]);
  },
};

export const writing = {
  async "writes are all or none, and can be tried first"({ admin, mark }, { write, failedWrite }) {
    const notes = () => admin("SELECT id, body FROM note ORDER BY id");
    const script = `BEGIN; INSERT INTO note VALUES (1, ${mark(1)}), (2, ';'); UPDATE note SET body = ${
      mark(2)
    } WHERE id = 2; COMMIT`;
    const params = ["it's", PASSWORD];
    assert.equal((await write(script, { params, dryRun: true })).changes, 3);
    assertFails(await failedWrite(script, { params, maxChanges: 2 }), "too_large");
    assertFails(
      await failedWrite("INSERT INTO note VALUES (1, 'a'); INSERT INTO note VALUES (1, 'b')"),
      "invalid_input",
      /duplicate/i,
    );
    assertFails(
      await failedWrite("INSERT INTO note VALUES (1, 'a'); COMMIT; DELETE FROM note"),
      "invalid_input",
      /COMMIT/,
    );
    assertFails(await failedWrite("TRUNCATE TABLE note", { maxChanges: 1 }), "invalid_input", /maxChanges/);
    assert.deepEqual(await notes(), []);
    assert.deepEqual(await write(script, { params, maxChanges: 3 }), { changes: 3 });
    assert.deepEqual(await notes(), [["1", "it's"], ["2", PASSWORD]]);
    assert.equal((await write("DELETE FROM note")).changes, 2);
  },

  async "a page of a files entry joins the one before it, or is refused"(_, { holdall, write }) {
    await write("INSERT INTO note VALUES (1, 'a'), (2, 'b'), (3, 'c'), (4, 'd'), (5, 'e')");
    const files = [{ database: "reader", sql: "SELECT id FROM note", as: "t" }];
    const page = (offset) => ["sqlite_query", { files, sql: "SELECT id FROM t ORDER BY id", limit: 2, offset }];
    assert.deepEqual((await holdall.value(...page(0))).rows, [[1], [2]]);
    assert.deepEqual((await holdall.value(...page(2))).rows, [[3], [4]]);
    await write("DELETE FROM note WHERE id = 1");
    assertFails(await holdall.failure(...page(4)), "invalid_input", /repeat or skip/);
    await write("DELETE FROM note");
  },

  async "no cascade gets past maxChanges"({ admin }, { write, failedWrite }) {
    await write("CREATE TABLE shelf (id int PRIMARY KEY, name varchar(9))");
    await write(
      "CREATE TABLE book (shelf int, FOREIGN KEY (shelf) REFERENCES shelf (id) ON DELETE CASCADE ON UPDATE CASCADE)",
    );
    await write("INSERT INTO shelf VALUES (1, 'a'); INSERT INTO book VALUES (1), (1), (1)");
    for (const sql of ["DELETE FROM shelf WHERE id = 1", "UPDATE shelf SET id = 2"]) {
      assert.match((await failedWrite(sql, { maxChanges: 1 })).message, /cascades.*maxChanges/);
    }
    assert.deepEqual(await admin("SELECT count(*) FROM book WHERE shelf = 1"), [["3"]]);
    assert.deepEqual(await write("UPDATE shelf SET name = 'b' WHERE id = 1", { maxChanges: 1 }), { changes: 1 });
    const books = "DELETE FROM book WHERE shelf IN (SELECT id FROM shelf)";
    assert.deepEqual(await write(books, { maxChanges: 3 }), { changes: 3 });
    await write("DROP TABLE book, shelf");
  },

  async "a write that is cut short says what became of it, and is never sent again"(on) {
    using relay = await startRelay(on.server.port);
    const shop = on.url("owner", { port: relay.port, query: "?sslmode=disable" });
    await using holdall = await on.open({ shop }, { options: ["--writable-database", "shop", "--timeout", "3"] });
    const insert = (id, more = "") =>
      holdall.failure("database_execute", { sql: `INSERT INTO note VALUES (${id}, 'once'); ${more}` });
    relay.cutAfter = "once";
    assertFails(await insert(1), "upstream_error", /Nothing was committed/);
    relay.cutAfter = "COMMIT";
    assertFails(await insert(2), "upstream_error", /outcome is unknown/);
    relay.cutAfter = undefined;
    assertFails(await insert(3, `SELECT ${on.sleep} AS halted`), "timeout", /Nothing was committed/);
    await on.untilRunning("halted", 0);
    assert.equal(relay.sent.match(/'once'/g).length, 3);
    assert.deepEqual(await on.admin("SELECT id FROM note"), [["2"]]);
    await on.admin("DELETE FROM note");
  },
};
