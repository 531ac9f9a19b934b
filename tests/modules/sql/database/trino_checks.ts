import assert from "node:assert/strict";
import { startRelay } from "./relay.ts";
import { connecting, reading, stopping } from "./shared_checks.ts";
import { assertFails } from "./targets.ts";

const own = {
  async "values are exact"(_, { rows }) {
    const values = {
      "9007199254740993": { $int: "9007199254740993" },
      "DECIMAL '0.1234567890123456789012'": { $decimal: "0.1234567890123456789012" },
      "0.1e0 + 0.2e0": 0.30000000000000004,
      "1e300": 1e300,
      "REAL '0.1'": 0.1,
      "nan()": { $real: "NaN" },
      "false": false,
      "DATE '2024-03-01'": "2024-03-01",
      "TIMESTAMP '2024-03-01 23:59:59.123456789'": "2024-03-01 23:59:59.123456789",
      "TIMESTAMP '2024-03-01 00:00:00.000001 Asia/Tokyo'": "2024-03-01 00:00:00.000001 Asia/Tokyo",
      "JSON '{\"n\":9007199254740993}'": '{"n":9007199254740993}',
      "ARRAY[9007199254740993, NULL]": "[9007199254740993,null]",
      "MAP(ARRAY['a'], ARRAY[1.5e0])": '{"a":1.5}',
    };
    assert.deepEqual(await rows(`SELECT ${Object.keys(values)}`), [Object.values(values)]);
  },

  async "nothing but reading runs, and no transaction stays open"(on, { rows, refusal }) {
    const attempts = [
      ...["CREATE TABLE made AS SELECT 1 AS a", "EXPLAIN ANALYZE VERBOSE CREATE TABLE made AS SELECT 1 AS a"],
      ...["CALL system.runtime.kill_query('a', 'b')", "SET SESSION query_max_run_time = '1d'", "USE tpch.tiny"],
      ...[
        "EXECUTE IMMEDIATE 'DROP TABLE note'",
        "SELECT * FROM TABLE(memory.system.query(query => 'DELETE FROM note'))",
      ],
    ];
    for (const sql of attempts) assertFails(await refusal(sql), "permission_denied", /read-only/, sql);
    assert.deepEqual(await on.admin("SHOW TABLES LIKE 'made'"), []);
    assert.deepEqual(await rows("SELECT read_only FROM system.runtime.transactions WHERE NOT auto_commit_context"), [[
      true,
    ]]);
  },

  async "a write runs alone, once"(on, { write, failedWrite }) {
    const sql = "INSERT INTO note VALUES (?, 'once'), (2, 'b')", params = [1];
    assertFails(await failedWrite(sql, { params, dryRun: true }), "invalid_input", /no dry run/);
    assertFails(await failedWrite(`${sql}; DROP TABLE note`, { params }), "invalid_input", /alone/);
    assert.deepEqual(await write(sql, { params }), { changes: 2 });
    assert.deepEqual(await on.admin("SELECT count(*) FROM note"), [["2"]]);
    using relay = await startRelay(on.server.port);
    relay.cutAfter = "once";
    const shop = on.url("owner", { port: relay.port, query: "?sslmode=disable" });
    await using holdall = await on.open({ shop }, { options: ["--writable-database", "shop"] });
    assertFails(await holdall.failure("database_execute", { sql, params }), "upstream_error", /outcome is unknown/);
    assert.equal(relay.sent.match(/once/g).length, 1);
  },

  async "a wrong password is named"(on) {
    await using holdall = await on.open({ shop: on.url("reader", { port: on.server.tlsPort, password: "wrong" }) });
    assertFails(
      await holdall.failure("database_query", { sql: "SELECT 1" }),
      "permission_denied",
      /login.*refused.*credentials/,
    );
  },

  async "a URL without a catalog shows every catalog"(on) {
    await using holdall = await on.open({ all: on.url("reader").replace("/memory/default", "") });
    const { tables, schema } = await holdall.value("database_schema", { pattern: "tiny.nation" });
    assert.deepEqual(tables, ["tpch.tiny.nation"]);
    assert.match(schema, /^tpch\.tiny\.nation\(nationkey bigint.* ~25 rows/);
  },
};

export default { ...reading, ...stopping, ...connecting, ...own };
