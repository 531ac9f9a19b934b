// The same small shop on each kind of server, with what the shared checks need to know of its dialect.
import assert from "node:assert/strict";
import { eventually, start } from "../../../support/holdall.ts";
import {
  ADMIN_PASSWORD,
  isInstalled,
  startMysql,
  startPgBouncer,
  startPostgres,
  startTrino,
} from "../../../../scripts/lib/database_servers.ts";

/** With characters that mean something in a URL. */
export const PASSWORD = "s3cr@t/w#rd?";

const SHOP = `
  CREATE TABLE artist (id int PRIMARY KEY, name varchar(40));
  CREATE TABLE album (id int PRIMARY KEY, artist_id int, price decimal(6,2), FOREIGN KEY (artist_id) REFERENCES artist (id));
  CREATE TABLE note (id int PRIMARY KEY, body varchar(200));
  CREATE VIEW cheap AS SELECT id FROM album WHERE price < 10;
  INSERT INTO artist VALUES (1, 'Ash'), (2, 'Björk 😀'), (3, 'Cole');
  INSERT INTO album VALUES (10, 1, 9.99), (11, 1, 12.00), (12, 2, 20.50);
  CREATE TABLE sales.deal (region int, number int, album_id int, PRIMARY KEY (region, number));
  CREATE TABLE sales.line (region int, deal int, FOREIGN KEY (region, deal) REFERENCES sales.deal (region, number));`;

function target(server, facts) {
  const url = (user, { host = "127.0.0.1", port = server.port, query = "", password = facts.password } = {}) =>
    `${facts.scheme}://${user}${
      password ? `:${encodeURIComponent(password)}` : ""
    }@${host}:${port}/${facts.path}${query}`;
  return {
    ...facts,
    server,
    url,
    /** Starts Holdall on databases by name. */
    open: (urls, { options = [], ...rest } = {}) =>
      start({
        options: [...Object.entries(urls).flatMap(([name, url]) => ["--database", `${name}=${url}`]), ...options],
        ...rest,
      }),
    /** Waits until the server runs this many statements that hold the marker. */
    untilRunning: (marker, count) =>
      eventually(
        async () => Number((await facts.admin(facts.running(marker)))[0][0]) === count,
        `${count} run`,
        15_000,
      ),
    async [Symbol.asyncDispose]() {
      await server[Symbol.asyncDispose]();
      await facts.behind?.[Symbol.asyncDispose]();
    },
  };
}

/** `reader` may only select. `owner` owns every table, so that only Holdall stands between it and a write. */
async function postgres(pooled) {
  const server = await startPostgres();
  await server.admin(`CREATE ROLE owner LOGIN PASSWORD '${PASSWORD}'; CREATE ROLE reader LOGIN PASSWORD '${PASSWORD}'`);
  await server.admin("CREATE DATABASE shop OWNER owner");
  const admin = (sql) => server.admin(sql, "shop");
  await admin(`SET ROLE owner; CREATE SCHEMA sales; ${SHOP} CREATE SEQUENCE ticket;
    COMMENT ON TABLE artist IS 'Who made it'; COMMENT ON COLUMN album.price IS 'In euros'; ANALYZE;
    GRANT USAGE ON SCHEMA sales TO reader; GRANT SELECT ON ALL TABLES IN SCHEMA public, sales TO reader`);
  return target(pooled ? await startPgBouncer(server, { owner: PASSWORD, reader: PASSWORD }) : server, {
    ...{ scheme: "postgres", path: "shop", password: PASSWORD, admin, behind: pooled ? server : undefined },
    privileged: ["admin", { password: ADMIN_PASSWORD }],
    mark: (number) => `$${number}`,
    numbers: (count) => `(SELECT generate_series(1, ${count}) AS n) numbers`,
    sleep: "pg_sleep(100)",
    running: (marker) =>
      `SELECT count(*) FROM pg_stat_activity WHERE state = 'active' AND query LIKE '%${marker}%' AND pid <> pg_backend_pid()`,
  });
}

async function mysql(kind) {
  const server = await startMysql(kind);
  await server.admin(`CREATE DATABASE shop CHARACTER SET utf8mb4; CREATE DATABASE sales; USE shop; ${SHOP}
    ALTER TABLE artist COMMENT 'Who made it'; ALTER TABLE album MODIFY price decimal(6,2) COMMENT 'In euros';
    ANALYZE TABLE artist, album;
    ${["owner", "reader", "admin"].map((user) => `CREATE USER ${user} IDENTIFIED BY '${PASSWORD}';`).join("")}
    GRANT ALL ON shop.* TO owner; GRANT ALL ON sales.* TO owner; GRANT ALL ON *.* TO admin;
    GRANT SELECT ON shop.* TO reader; GRANT SELECT ON sales.* TO reader`);
  const digits = `(${Array.from({ length: 10 }, (_, digit) => `SELECT ${digit} AS d`).join(" UNION ALL ")})`;
  return target(server, {
    ...{ scheme: "mysql", path: "shop", password: PASSWORD, admin: (sql) => server.admin(sql, "shop") },
    privileged: ["admin"],
    mark: () => "?",
    numbers(count) {
      const places = Array.from({ length: Math.log10(count) }, (_, place) => place);
      return `(SELECT 1 + ${places.map((at) => `t${at}.d * ${10 ** at}`).join(" + ")} AS n
        FROM ${places.map((at) => `${digits} t${at}`)}) numbers`;
    },
    sleep: "SLEEP(100)",
    running: (marker) =>
      `SELECT count(*) FROM information_schema.processlist WHERE info LIKE '%${marker}%' AND id <> connection_id()`,
  });
}

async function trino() {
  const server = await startTrino(PASSWORD);
  const shop = SHOP.replace(/, (FOREIGN|PRIMARY) KEY .*\);/g, ");").replaceAll(" PRIMARY KEY", "");
  const comments = "COMMENT ON TABLE artist IS 'Who made it'; COMMENT ON COLUMN album.price IS 'In euros'";
  // A node answers SELECT 1 before it takes work.
  await eventually(
    () => server.admin("SELECT count(*) FROM tpch.tiny.nation").catch(() => false),
    "Trino works",
    60_000,
  );
  for (const sql of `CREATE SCHEMA sales; ${shop} ${comments}`.split(";")) await server.admin(sql);
  return target(server, {
    ...{ scheme: "trino", path: "memory/default", admin: server.admin },
    mark: () => "?",
    numbers: (count) => `(SELECT sequential_number AS n FROM TABLE(sequence(start => 1, stop => ${count}))) numbers`,
    sleep: "(SELECT sum(quantity) FROM tpch.sf1000.lineitem)",
    running: (marker) =>
      `SELECT count(*) FROM system.runtime.queries WHERE "end" IS NULL AND user <> 'admin' AND query LIKE '%${marker}%'`,
  });
}

const TARGETS = {
  postgres: () => postgres(false),
  pgbouncer: () => postgres(true),
  mariadb: () => mysql("mariadb"),
  mysql: () => mysql("mysql"),
  trino,
};

/** Runs each check on one server, as a step. `required` makes a missing server a failure. */
export function testOn(kind, checks, required) {
  const isLinux = Deno.build.os === "linux", isMissing = !isLinux || !isInstalled(kind);
  const name = `the database tools on ${kind}${
    isMissing ? ` (they need Linux, with ${kind} and openssl installed)` : ""
  }`;
  Deno.test(
    { name, ignore: isMissing && !(required && isLinux), sanitizeOps: false, sanitizeResources: false },
    async (t) => {
      assert.ok(!isMissing, `${kind} and openssl must be installed`);
      await using on = Object.assign(await TARGETS[kind](), { kind });
      await using holdall = await on.open(
        { shop: on.url("owner"), edit: on.url("owner"), reader: on.url("reader") },
        { options: ["--writable-database", "edit", "--writable", "."] },
      );
      const tools = {
        holdall,
        rows: async (sql, more) => (await holdall.value("database_query", { database: "shop", sql, ...more })).rows,
        refusal: (sql, more) => holdall.failure("database_query", { database: "shop", sql, ...more }),
        write: (sql, more) => holdall.value("database_execute", { database: "edit", sql, ...more }),
        failedWrite: (sql, more) => holdall.failure("database_execute", { database: "edit", sql, ...more }),
      };
      // STEP picks some by title, to work on them.
      const only = new RegExp(Deno.env.get("STEP") ?? "");
      for (const [title, check] of Object.entries(checks)) {
        if (only.test(title)) await t.step(title, () => check(on, tools));
      }
    },
  );
}

/** Checks a failure's code, and that its message or hint matches. */
export function assertFails(failure, code, pattern = /./, what = "") {
  const text = `${failure.message} ${failure.hint}`;
  assert.equal(failure.code, code, `${what} ${text}`);
  assert.match(text, pattern);
}
