import assert from "node:assert/strict";
import fc from "fast-check";
import { BUDGET_BYTES, budgetFor, withinBudget } from "../../src/core/budget.ts";
import { fuzzing } from "../support/fuzz.ts";
import { start } from "../support/holdall.ts";

const bytes = (text) => new TextEncoder().encode(text).length;
const times = (length, make) => Array.from({ length }, (_, at) => make(at));

Deno.test("pages of any list keep to the budget, and together give all of it", () => {
  const tool = { effect: "read", paged: ["results"] };
  fc.assert(
    fc.property(fc.array(fc.string({ unit: "grapheme", maxLength: 40 }), { maxLength: 80 }), (all) => {
      const seen = [];
      for (let offset = 0; offset !== undefined;) {
        const whole = { results: all.slice(offset), count: all.length - offset, truncated: false };
        const page = withinBudget(tool, { offset }, whole, 300);
        assert.ok(page.count === page.results.length && (bytes(JSON.stringify(page)) <= 300 || page.count === 1));
        seen.push(...page.results);
        offset = page.nextOffset;
      }
      assert.deepEqual(seen, all);
    }),
    fuzzing(200),
  );
});

Deno.test("only a limit of the caller's own lifts the budget, and a long reply with no pages is refused", () => {
  assert.deepEqual(
    [{ limit: 5 }, { maxChars: 5 }, { maxDepth: 5 }, { limit: null }, undefined].map(budgetFor),
    [Infinity, Infinity, BUDGET_BYTES, BUDGET_BYTES, BUDGET_BYTES],
  );
  const long = { text: "x".repeat(BUDGET_BYTES) };
  assert.throws(() => withinBudget({ effect: "read" }, {}, long, BUDGET_BYTES), { code: "too_large" });
  assert.equal(withinBudget({ effect: "read", whole: true }, {}, long, BUDGET_BYTES), long);
});

// Three bytes a character, which a limit in characters would miss.
const WORDS = "风筝在雨前飞过山坡 kite ";
const PROSE = times(
  600,
  (at) => `## ${WORDS}${at}\n\n${WORDS.repeat(20)} [link](https://example.com/${WORDS.trim().replace(" ", "")}${at})`,
).join("\n\n");
const NAME = "a_rather_long_name_for_one_thing_";
const COLUMNS = times(400, (at) => `${NAME}${at} TEXT`);
const LONG_ROWS = `WITH RECURSIVE s(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM s LIMIT 500) SELECT n, '${
  WORDS.repeat(10)
}' AS t FROM s`;
const FILES = {
  "long.md": PROSE,
  "wide.db": {
    sql: `BEGIN; ${times(300, (at) => `CREATE TABLE ${NAME}${at} (${COLUMNS.slice(0, at ? 20 : 400)});`).join("")}
      INSERT INTO ${NAME}0 DEFAULT VALUES; CREATE TABLE notes(n, t); COMMIT`,
  },
  "hub.ts": "export function hub() { return 1; }\n" +
    times(400, (at) => `export function ${NAME}${at}() { return hub(); }`).join("\n"),
  ...Object.fromEntries(times(300, (at) => [`data/${NAME.repeat(2)}${at}.csv`, "a\n1\n"])),
  ...Object.fromEntries(times(300, (at) => [`big/${NAME.repeat(2)}${at}.ts`, { base64: "/w==" }])),
};
const wide = { dbPath: "wide.db" }, hub = "hub.ts:hub";
const base64 = (value) =>
  new TextEncoder().encode(JSON.stringify(value)).toBase64({ alphabet: "base64url", omitPadding: true });

/** In an order that fills the store before it is read. A tool that gives one value whole gets a small one. */
const callsFor = (url) => [
  ["sqlite_manual"],
  ["sqlite_status"],
  ["sqlite_open", { path: "data" }],
  ["sqlite_status"],
  ["sqlite_close"],
  ["sqlite_list_tables", wide],
  ["sqlite_list_tables", { dbPath: "data" }],
  ["sqlite_describe_table", { ...wide, table_name: `${NAME}0` }],
  ["sqlite_profile", { ...wide, table_name: `${NAME}0` }],
  ["sqlite_query", { ...wide, sql: LONG_ROWS }],
  ["sqlite_query", { ...wide, sql: LONG_ROWS, rowFormat: "objects" }],
  ["sqlite_query", { ...wide, sql: `SELECT group_concat(t) FROM (${LONG_ROWS})` }],
  ["sqlite_chart", { ...wide, sql: `SELECT n, n * n AS square FROM (${LONG_ROWS})`, kind: "line" }],
  ["sqlite_execute", { ...wide, sql: `INSERT INTO notes ${LONG_ROWS} WHERE true RETURNING *` }],
  ["sqlite_export", { ...wide, sql: LONG_ROWS, path: "out.csv" }],
  ...[{}, { find: "kite" }].flatMap((view) => [
    ["webpage_extract", { url, ...view }],
    ["document_read", { path: "long.md", ...view }],
  ]),
  ["text_chunk", { path: "long.md", markdown: true }],
  ["get_current_time"],
  ["date_calc", {
    op: "business_days",
    from: "2020-01-01",
    to: "2030-01-01",
    holidays: times(4000, () => "2021-01-01"),
  }],
  ["add_numbers", { a: 1e308, b: 1e-308 }],
  ["calculate", { expression: "1 / 7" }],
  ["jwt_decode", { token: `${base64({ alg: "none" })}.${base64({ sub: WORDS })}.` }],
  ["tc3_sign", { secretId: "id", secretKey: "key", payload: {} }],
  ["travel_hotspot_rank", { locations: times(900, (id) => ({ id, name: WORDS })), posts: [] }],
  ["health_ping"],
  ...times(40, (at) => ["recall_save", { key: `note ${at % 30}`, value: WORDS.repeat(100) + at }]),
  ...times(10, (at) => ["recall_save", { key: "long", value: WORDS.repeat(at < 9 ? 1000 : 100) + at }]),
  ["recall_get", { key: "note 1", history: true }],
  ["recall_query", { pattern: "note%" }],
  ["recall_delete", { key: "long" }],
  ["graph_snapshot"],
  ["scanner_scan"],
  ["scanner_watch"],
  ["scanner_unwatch"],
  ...times(
    2,
    (at) => ["patterns_add_node", { id: "idea", type: "idea", name: "kite", metadata: { text: WORDS + at } }],
  ),
  ["patterns_add_node", { id: "idea", type: "idea", name: "kite" }],
  ["patterns_add_edge", { from: "idea", to: hub, relationship: "about" }],
  ...times(20, () => ["patterns_add_note", { entity: hub, note: WORDS.repeat(50) }]),
  ["patterns_query"],
  ["patterns_query", { nodeId: hub }],
  ["patterns_neighbors", { id: hub }],
  ["patterns_traverse", { startId: "hub.ts" }],
  ["patterns_shortest_path", { fromId: "idea", toId: `hub.ts:${NAME}399` }],
  ["patterns_delete", { id: "idea" }],
  ["beacon_search", { query: "kite" }],
  ["beacon_reindex"],
  ["query_find", { type: "function" }],
  ...["json", "dot", "mermaid"].map((format) => ["graph_export", { format, includeMetadata: true }]),
  ["graph_diff"],
  ["graph_snapshots"],
  ["graph_stats"],
  ["refactor_refs", { symbol: hub }],
  ["refactor_rename_impact", { symbol: hub, newName: NAME }],
  ["prompt_build", { symbol: hub }],
  ["code_outline", { path: "hub.ts" }],
  ["code_outline"],
  ["code_impact", { symbol: hub }],
];

Deno.test("on large inputs and default limits, every tool answers within 16,000 bytes", async () => {
  const headers = { "content-type": "text/markdown; charset=utf-8" };
  await using site = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    () => new Response(PROSE, { headers }),
  );
  const address = `127.0.0.1:${site.addr.port}`, calls = callsFor(`http://${address}/`);
  await using server = await start({
    files: FILES,
    options: ["--modules", "all", "--writable", ".", "--only-host", address],
  });
  const { tools } = await server.client.listTools();
  assert.deepEqual(new Set(calls.map(([name]) => name)), new Set(tools.map(({ name }) => name)));
  const faults = [];
  for (const [name, args] of calls) {
    const { isError, content: [{ text }] } = await server.call(name, args);
    if (isError || bytes(text) > BUDGET_BYTES) faults.push(`${name}, ${bytes(text)} bytes: ${text.slice(0, 200)}`);
  }
  assert.deepEqual(faults, []);
});
