import assert from "node:assert/strict";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { caseFile, lay, scratch } from "../../support/holdall.ts";
import { alter, edge, node, openGraph, pages, sharingServer, startAll, storeDir, storeFile } from "./support.ts";

const test = sharingServer();

/** The words that some file of the store still holds. The index may keep a word without its first letters. */
function onDisk(place, words) {
  const files = [...Deno.readDirSync(storeDir(place))].map(({ name }) => join(storeDir(place), name));
  const bytes = Buffer.concat(files.map((file) => Deno.readFileSync(file))).toString("latin1");
  return words.filter((word) => bytes.includes(word.slice(2)));
}

test("a save gives the value that it replaced, and a key keeps ten earlier ones until it is deleted", async (server) => {
  const save = (value) => server.value("recall_save", { key: "k", value });
  const history = async () => (await server.value("recall_get", { key: "k", history: true })).history;
  assert.deepEqual(await save(null), { ok: true });
  assert.deepEqual(await save(0), { ok: true, previous: null });
  assert.deepEqual(await save(0), { ok: true });
  await server.value("recall_save", { key: "k", namespace: "other", value: "apart" });
  for (let value = 1; value <= 11; value++) assert.equal((await save(value)).previous, value - 1);
  assert.deepEqual((await history()).map(({ value }) => value), [10, 9, 8, 7, 6, 5, 4, 3, 2, 1]);
  await server.value("recall_delete", { key: "k" });
  assert.deepEqual(await save("anew"), { ok: true });
  assert.deepEqual(await history(), []);
});

test("long earlier values come whole, a page at a time", async (server) => {
  const values = ["a", "b", "c"].map((letter) => letter.repeat(30_000));
  for (const value of values) await server.value("recall_save", { key: "k", value });
  assert.equal((await server.value("recall_save", { key: "k", value: 1 })).previous.length, 30_002);
  const all = await pages(server, "recall_get", { key: "k", history: true });
  assert.deepEqual(all.flatMap(({ history }) => history).map(({ value }) => value), values.toReversed());
});

test("a node or edge that is replaced comes back as previous", async (server) => {
  for (const [tool, item] of [["patterns_add_node", node("a")], ["patterns_add_edge", edge("a", "a")]]) {
    const first = { ...item, metadata: { owner: "Ann" } };
    assert.deepEqual(await server.value(tool, first), { ok: true });
    assert.deepEqual(await server.value(tool, first), { ok: true });
    assert.deepEqual(await server.value(tool, item), { ok: true, previous: first });
  }
});

test("a deleted memory, node, edge or note is at once in no file of the store", async (server, place) => {
  await server.value("recall_save", { key: "axolotlkey", value: "capybarafirst ".repeat(2000) });
  await server.value("recall_save", { key: "axolotlkey", value: "dugongsecond" });
  await server.value("patterns_add_node", node("kept"));
  await server.value("patterns_add_node", node("echidnanod", { says: "fossafield" }));
  await server.value("patterns_add_edge", edge("kept", "kept", "gerenuklink"));
  const { noteId } = await server.value("patterns_add_note", { entity: "kept", note: "hoatzinword" });
  for (
    const [tool, args, ...words] of [
      ["recall_delete", { key: "axolotlkey" }, "axolotlk", "capybarafirst", "dugongsecond"],
      ["patterns_delete", { id: "echidnanod" }, "echidnanod", "fossafield"],
      ["patterns_delete", edge("kept", "kept", "gerenuklink"), "gerenuklink"],
      ["patterns_delete", { noteId }, "hoatzinword"],
    ]
  ) {
    assert.deepEqual(onDisk(place, words), words);
    await server.value(tool, args);
    assert.deepEqual(onDisk(place, words), []);
  }
});

Deno.test("no copy stays of rows that moved between pages before they were deleted", () => {
  using place = scratch();
  let seed = 1;
  const random = () => (seed = seed * 48_271 % 2_147_483_647) / 2_147_483_647;
  const word = () => Array.from({ length: 12 }, () => "bcdfghjkmnp"[Math.floor(random() * 11)]).join("");
  const saved = Array.from({ length: 1200 }, () => ({ key: word(), value: word(), stays: random() < 0.5 }));
  const deleted = saved.filter(({ stays }) => !stays);
  {
    using graph = openGraph(place);
    const recall = graph.recall;
    graph.store.write(() => {
      for (const { key, value } of saved) recall.set("", key, `${value}${" and".repeat(random() * 50)}`);
      for (const { key } of deleted) recall.delete("", key);
    });
  }
  assert.deepEqual(onDisk(place, deleted.flatMap(({ key, value }) => [key, value])), []);
  using graph = openGraph(place);
  assert.equal(graph.recall.query("", "%").count, saved.length - deleted.length);
});

Deno.test("a scrub that one process left undone is done by the next", () => {
  using place = scratch();
  const owed = (graph) => graph.store.read((db) => db.column("SELECT name FROM unscrubbed"));
  {
    using graph = openGraph(place);
    graph.recall.set("", "k", "kept");
  }
  alter(place, "INSERT INTO unscrubbed VALUES ('memories')");
  using graph = openGraph(place);
  assert.deepEqual(owed(graph), ["memories"]);
  graph.store.close();
  assert.deepEqual([owed(graph), graph.beacon.search("kept").count], [[], 1]);
});

Deno.test("a store that 0.1.0 wrote opens whole, and loses the bytes of what was deleted then", async () => {
  using place = scratch({ "cart.ts": "export function total() {}" });
  lay("/", { [storeFile(place)]: gunzipSync(Deno.readFileSync(caseFile("files/store-0.1.0.sqlite.gz"))) });
  assert.equal(onDisk(place, ["quokkazebra", "wombatyak"]).length, 2);
  await using server = await startAll({ place, options: ["--modules", "scanner"] });
  const limits = await server.value("recall_get", { key: "limits", namespace: "ops" });
  assert.deepEqual(limits.value, { retries: 3, hosts: ["甲", "b"], none: null });
  assert.deepEqual(onDisk(place, ["quokkazebra", "wombatyak"]), []);
  for (
    const [query, key] of [["archive", "plan"], ["周五", "备份"], ["auditor", "cart.ts:total"], ["Ann", "billing"]]
  ) {
    assert.deepEqual((await server.value("beacon_search", { query })).results.map((one) => one.key), [key]);
  }
  const [{ edges, notes }] = (await server.value("patterns_query", { nodeId: "cart.ts:total" })).results;
  assert.deepEqual(edges.find(({ from }) => from === "billing").metadata, { since: 2024 });
  assert.equal(notes[0].note, "Auditors want each line rounded");
  assert.equal((await server.value("graph_snapshots")).snapshots[0].name, "before");
  assert.equal((await server.value("recall_save", { key: "plan", value: 1 })).previous, "move the archive in March");
});
