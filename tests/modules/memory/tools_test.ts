import assert from "node:assert/strict";
import { runCli } from "../../support/holdall.ts";
import { edge, node, openGraph, pages, sharingServer } from "./support.ts";

const test = sharingServer();

test("recall refuses what it could not give back as it was sent", async (server, place) => {
  for (const value of [2 ** 53, { ids: [-1234567890123456800] }, 1.2345678901234568e24]) {
    assert.match((await server.failure("recall_save", { key: "k", value })).message, /as a string/);
  }
  const metadata = { id: 2 ** 60 };
  assert.match((await server.failure("patterns_add_node", node("n", metadata))).message, /as a string/);
  for (const key of ["a\0b", "\ud800", ""]) {
    assert.equal((await server.failure("recall_save", { key, value: 1 })).code, "invalid_input");
  }
  assert.equal((await server.failure("recall_save", { key: "k".repeat(5000), value: 1 })).code, "too_large");
  const input = '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"recall_save","arguments":' +
    '{"key":"k","value":1e999}}}\n';
  assert.match((await runCli(["--store", "test"], place, { input })).stdout, /invalid_input/);
  assert.equal((await server.value("recall_query", { pattern: "%" })).count, 0);

  const value = [Number.MAX_SAFE_INTEGER, 6.02214076e23, 1e-300, "a\0b\ud800", '{"a":1}'];
  await server.value("recall_save", { key: "k", value });
  assert.deepEqual(await server.value("recall_get", { key: "k" }), { found: true, value });
});

test("a key that is only in another namespace or case is pointed to", async (server) => {
  await server.value("recall_save", { key: "Rent", value: 4, namespace: "plot" });
  for (const history of [false, true]) {
    const { found, similar } = await server.value("recall_get", { key: "rent", history });
    assert.deepEqual([found, similar], [false, [{ namespace: "plot", key: "Rent" }]]);
  }
  assert.deepEqual(await server.value("recall_get", { key: "water" }), { found: false, value: null });
});

test("a key in another case is pointed to whatever its words are", async (server) => {
  // These share a word with the first key, and are more than the search index is asked for.
  for (let at = 0; at < 210; at++) await server.value("recall_save", { key: `bed/${at}`, value: at });
  for (const key of ["Bed", "userName", "HTTPServer_v2", 'C++ AND "x"', "庭のRent", "A🌱", "--", "ｶﾞ½A"]) {
    await server.value("recall_save", { key, value: 1, namespace: "plot" });
    const { similar } = await server.value("recall_get", { key: key.toLowerCase() });
    assert.deepEqual(similar, [{ namespace: "plot", key }]);
  }
});

test("a misspelt relationship is not taken for the lack of an edge", async (server) => {
  for (const id of "abc") await server.value("patterns_add_node", { id, type: "bed", name: id });
  await server.value("patterns_add_edge", { from: "a", to: "b", relationship: "waters" });
  const calls = {
    patterns_query: {},
    patterns_neighbors: { id: "c" },
    patterns_traverse: { startId: "c" },
    patterns_shortest_path: { fromId: "a", toId: "c" },
    graph_export: { format: "dot" },
  };
  for (const [tool, args] of Object.entries(calls)) {
    assert.match((await server.value(tool, { ...args, relationship: "water" })).notes[0], /Did you mean "waters"/);
    assert.equal((await server.value(tool, { ...args, relationship: "waters" })).notes, undefined);
  }
});

test("recall_query ends a page of large values early, and names other namespaces", async (server) => {
  for (const key of "abc") await server.value("recall_save", { key, value: key.repeat(30_000) });
  await server.value("recall_save", { key: "d", value: 1, namespace: "work" });
  const all = await pages(server, "recall_query", { pattern: "%" });
  assert.deepEqual(
    all.map(({ results }) => results.map(({ value }) => value)),
    [..."cba"].map((c) => [c.repeat(30_000)]),
  );
  assert.deepEqual(all[0].otherNamespaces, ["work"]);
  assert.match((await server.value("recall_query", { pattern: "*" })).notes[0], /Use %/);
});

test("the largest value, and a page of many, come back within a client's 10 MB", async (server) => {
  const sizeOf = async (tool, args) => new Blob([JSON.stringify(await server.call(tool, args))]).size;
  // The reply's text escapes each quote a second time.
  for (const value of [" ".repeat(5e6), '"'.repeat(2e6)]) {
    assert.equal((await server.failure("recall_save", { key: "k", value })).code, "too_large");
  }
  await server.value("recall_save", { key: "k", value: " ".repeat(4.7e6) });
  assert.ok(await sizeOf("recall_get", { key: "k" }) < 10 << 20);

  for (const key of "abcde") await server.value("recall_save", { namespace: "n", key, value: "。".repeat(4e5) });
  const listing = { namespace: "n", pattern: "%", limit: 10_000 };
  assert.ok(await sizeOf("recall_query", listing) < 10 << 20);
  assert.deepEqual((await pages(server, "recall_query", listing)).map(({ count }) => count), [3, 2]);
});

test("search reads many scripts, and shows the words that it found", async (server) => {
  const filler = "Nothing happened on that day. ".repeat(40);
  const texts = {
    french: "Le CAFÉ est fermé",
    german: "Die Straße ist gesperrt",
    russian: "Резервная копия готова",
    korean: "데이터베이스를 백업했다",
    japanese: "明日サーバーを再起動します",
    thai: "พรุ่งนี้ประชุมตอนเช้า",
    hindi: "कल बैठक होगी",
    arabic: "النُّسْخَة جاهزة",
    wide: "ＡＰＩ 密钥在保险箱",
    pool: "先调整连接池的大小，再喂猫",
    link: "连接失败",
    code: "XMLHttpRequest and sha256 in C#",
    wrapped: "系统启\r\n    动时",
    narrow: "ﾊﾟｽﾜｰﾄﾞ",
    polish: "Łódź, cœur, Daten\u00adbank",
    near: "10.0.1.0",
    exact: "the gateway is at 10.0.0.1",
    plain: "written in C 🚀",
    stems: "Deployments are running",
    ticket1: "OPS-417",
    ticket2: "OPS-418",
    nested: { steps: ["first\nquarantine"] },
    long: `${filler}The uploader retries twice with authentication. ${filler}`,
  };
  for (const [key, value] of Object.entries(texts)) await server.value("recall_save", { key, value });
  const search = async (query) => (await server.value("beacon_search", { query })).results;
  for (
    const [query, ...keys] of [
      ["cafe", "french"],
      ["STRASSE", "german"],
      ["РЕЗЕРВНАЯ", "russian"],
      ["데이터베이스", "korean"],
      ["サーバー", "japanese"],
      ["ประชุม", "thai"],
      ["बैठक", "hindi"],
      ["النسخة", "arabic"],
      ["api", "wide"],
      ["连接池", "pool"],
      ["猫", "pool"],
      ["密钥放在哪里", "wide"],
      ["http", "code"],
      ["xml_http", "code"],
      ["C#", "code"],
      ["🚀", "plain"],
      ["ops-418", "ticket2"],
      ["启动时", "wrapped"],
      ["パスワード", "narrow"],
      ["lodz", "polish"],
      ["coeur", "polish"],
      ["datenbank", "polish"],
      ["10.0.0.1", "exact", "near"],
      ["sha512"],
      ["quarantine", "nested"],
      ["auth", "long"],
      ["authenticat", "long"],
      ["deploy", "stems"],
      ["runn", "stems"],
      ["depicted"],
    ]
  ) assert.deepEqual((await search(query)).map(({ key }) => key), keys, query);
  const [{ snippet }] = await search("retry uploader");
  assert.match(snippet, /^….{0,60}The uploader retries twice.{0,160}…$/);
});

test("a value of megabytes is one result, found by any word, and leaves nothing behind", async (server) => {
  const search = async (query) => (await server.value("beacon_search", { query })).results;
  // The phrases lie across the ends of the first sections and of their overlap, and across the end of a run of letters.
  const value = "oat".padEnd(65_533) + "OPS-417 oat".padEnd(4096) + "OPS-418".padEnd(3e6) +
    "图".repeat(4095) + "备份 oat zebra";
  await server.value("recall_save", { key: "other", value: "OPS" });
  await server.value("recall_save", { key: "long", value });
  assert.ok((await server.value("recall_get", { key: "long" })).value === value);
  const [listed] = (await server.value("recall_query", { pattern: "long" })).results;
  assert.deepEqual(Object.keys(listed), ["key", "updatedAt", "omitted"]);
  for (const query of ["oat", "OPS-417", "OPS-418", "备份", "zebra"]) {
    assert.deepEqual((await search(query)).map(({ key, snippet }) => [key, snippet.includes(query)]), [["long", true]]);
  }
  await server.value("recall_save", { key: "long", value: 1 });
  assert.deepEqual(await search("oat zebra"), []);
});

test("a search result says how to fetch or delete what it found", async (server) => {
  await server.value("recall_save", { key: "k", namespace: "farm", value: "barley" });
  await server.value("patterns_add_node", node("silo", { port: 443 }));
  const { noteId } = await server.value("patterns_add_note", { entity: "silo", note: "barley" });
  const found = async (query) =>
    (await pages(server, "beacon_search", { query, maxResults: 1 })).flatMap(({ results }) => results)
      .map(({ key, namespace, noteId }) => [key, namespace ?? noteId]).sort();
  assert.deepEqual(await found("barley"), [["k", "farm"], ["silo", noteId]]);
  assert.deepEqual(await found("443"), [["silo", undefined]]);
  assert.equal((await server.failure("patterns_delete", { id: "silo", noteId })).code, "invalid_input");
  assert.deepEqual(await server.value("patterns_delete", { noteId }), { deleted: true });
  assert.deepEqual(await server.value("patterns_delete", { noteId }), { deleted: false });
  assert.deepEqual(await found("barley"), [["k", "farm"]]);
});

test("saved notes and edges outlast a scanned symbol, and show again when it is back", async (server, place) => {
  using graph = openGraph(place);
  graph.scan("a.ts", { nodes: [node("charge", { line: 1 })] });
  await server.value("patterns_add_node", node("ticket"));
  await server.value("patterns_add_edge", edge("ticket", "charge"));
  await server.value("patterns_add_note", { entity: "charge", note: "keep idempotent" });
  assert.match((await server.failure("patterns_delete", { id: "charge" })).message, /scanned from "a.ts"/);

  graph.scan("a.ts", { nodes: [], edges: [] });
  assert.equal((await server.value("patterns_neighbors", { id: "ticket" })).count, 0);
  const gone = await server.value("patterns_query", { nodeId: "charge" });
  assert.deepEqual([gone.results, gone.detachedNotes[0].note], [[], "keep idempotent"]);

  graph.scan("a.ts", { nodes: [node("charge", { line: 2 })] });
  await server.value("patterns_add_node", node("charge", { mine: true }));
  await server.value("patterns_delete", { id: "charge" });
  const { results: [back] } = await server.value("patterns_query", { nodeId: "charge" });
  assert.deepEqual([back.node.metadata, back.edges, back.notes.length], [{ line: 2 }, [edge("ticket", "charge")], 1]);
});

test("every long list is paged within 16,000 bytes, or says that it was cut", async (server, place) => {
  using graph = openGraph(place);
  const ids = Array.from({ length: 250 }, (_, at) => `${"é/".repeat(30)}n${at}`);
  const HUB = "ümbilic";
  const ring = ids.map((id, at) => edge(id, ids[(at + 1) % ids.length], "imports"));
  await server.value("graph_snapshot");
  graph.scan("a.ts", {
    // It sorts last, so in an export all its edges come with it.
    nodes: [HUB, ...ids].map((id) => node(id, { says: "x".repeat(600) })),
    edges: [...ring, ...ids.map((id) => edge(HUB, id))],
  });
  for (
    const [tool, args, itemsOf, total] of [
      ["patterns_query", {}, (page) => page.results, 251],
      ["patterns_query", { relationship: "next" }, (page) => page.results, 250],
      ["patterns_query", { nodeId: HUB }, (page) => page.results[0].edges, 250],
      ["patterns_neighbors", { id: HUB }, (page) => page.nodes, 250],
      ["patterns_traverse", { startId: HUB }, (page) => page.edges, 500],
      ["query_find", { relationship: "imports" }, (page) => page.results, 250],
      ["graph_export", { format: "json" }, (page) => page.edges, 500],
      ["patterns_shortest_path", { fromId: ids[1], toId: ids[0], direction: "outgoing" }, (page) => page.edges, 249],
      ["graph_diff", {}, (page) => [...page.nodes.added, ...page.edges.added], 751],
    ]
  ) {
    const all = await pages(server, tool, args);
    const items = all.flatMap(itemsOf).map((item) => JSON.stringify(item));
    assert.deepEqual([all.length > 1, items.length, new Set(items).size], [true, total, total], tool);
  }
  const drawings = await pages(server, "graph_export", { format: "dot" });
  assert.equal(drawings.flatMap(({ output }) => output.match(/n\d+ -> n\d+/g)).length, 500);
  const { maxDepth, notes } = await server.value("graph_stats");
  assert.deepEqual([maxDepth, notes], [249, ["cycles[0] is cut to 50 of its 250 nodes"]]);
  assert.equal((await server.value("graph_snapshot", { delete: true })).deleted, true);
  assert.equal((await server.value("graph_snapshots")).count, 0);
});

test("a node's first page shows both its edges and its notes, and counts them", async (server, place) => {
  using graph = openGraph(place);
  const ids = Array.from({ length: 120 }, (_, at) => `n${at}`);
  graph.scan("a.ts", {
    nodes: ["hub", ...ids].map((id) => node(id)),
    edges: ids.map((id) => edge("hub", id)),
  });
  graph.patterns.addNote("hub", "busy");
  for (const id of ids) graph.patterns.addNote("n0", id);
  const counts = async (nodeId) =>
    (await pages(server, "patterns_query", { nodeId }))
      .map((
        { results: [{ edges, notes, totalEdges, totalNotes }] },
      ) => [edges.length, notes.length, totalEdges, totalNotes]);
  assert.deepEqual(await counts("n0"), [[1, 99, 1, 120], [0, 21, 1, 120]]);
  assert.deepEqual(await counts("hub"), [[99, 1, 120, 1], [21, 0, 120, 1]]);
});

test("query_find reads nested fields, sorts what is missing last, and points out a slip", async (server) => {
  await server.value("patterns_add_node", node("a", { size: { kb: 2 }, tags: ["red"], name: "inner", due: null }));
  await server.value("patterns_add_node", node("b", { size: { kb: "9" }, tags: ["reddish"] }));
  await server.value("patterns_add_node", node("c", { size: { kb: 10 } }));
  await server.value("patterns_add_node", node("d"));
  const find = async (args) => (await server.value("query_find", args)).results.map(({ id }) => id).join("");
  assert.equal(await find({ where: { "size.kb": { gt: 2 } } }), "c");
  assert.equal(await find({ where: { "size.kb": { gt: "3" } } }), "bc");
  assert.match((await server.value("query_find", { relationship: "next" })).notes[0], /No edge has/);
  assert.equal(await find({ where: { tags: { contains: "red" } } }), "a");
  assert.equal(await find({ where: { "metadata.name": "inner", name: "a", due: null } }), "a");
  assert.equal(await find({ where: { constructor: { exists: true } } }), "");
  assert.equal(await find({ sort: "-size.kb" }), "cabd");
  const some = await server.value("query_find", {
    fields: ["id", "size.kb", "due", "sise"],
    sort: "size.kb",
    limit: 2,
  });
  assert.deepEqual(some.results, [node("a", { "size.kb": 2, due: null }), node("c", { "size.kb": 10 })]);
  assert.match(some.notes[0], /Did you mean "size"/);
  assert.deepEqual((await server.value("query_find", { fields: [], limit: 1 })).results, [node("a")]);
  assert.match((await server.value("query_find", { sort: "tag" })).notes[0], /Did you mean "tags"/);
  assert.match((await server.value("query_find", { type: "steps" })).notes[0], /Did you mean "step"/);
  assert.match((await server.failure("query_find", { where: { tags: { in: "red" } } })).message, /a list/);
  assert.equal((await server.failure("query_find", { near: { node: "A" } })).hint, 'Did you mean "a"?');
});

test("the default memory tools take at most 3,300 bytes of the tool list", async (server) => {
  const tools = (await server.client.listTools()).tools.filter(({ name }) => /^(recall|beacon|query)_/.test(name));
  const text = JSON.stringify(tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema })));
  assert.equal(tools.length, 7);
  assert.ok(new TextEncoder().encode(text).length <= 3300, `${text.length} bytes`);
});
