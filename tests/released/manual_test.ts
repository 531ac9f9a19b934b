// What the manual of 0.1.0 promised. The two plug-ins beside this file are that manual's, and never change.
import assert from "node:assert/strict";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import * as library from "../../src/mod.ts";
import { pluginOf } from "../plugins/support.ts";
import { caseFile, eventually, lay, scratch, start } from "../support/holdall.ts";

const NAMES = "sqlite sqliteWrite web text time math jwt tencent travel health recall patterns beacon query " +
  "graphExport diff stats scanner refactor prompt serve defineModule defineTool ToolError";

Deno.test("the library has every export of 0.1.0", () => {
  assert.deepEqual(NAMES.split(" ").filter((name) => !library[name]), []);
});

Deno.test("the plug-ins of the 0.1.0 manual work", async () => {
  const options = ["lines.js", "shop.js"].flatMap((name) => ["--plugin", join(import.meta.dirname, name)]);
  await using server = await start({ options, files: { "a.txt": "a kite\nrain\nkites\n" } });
  assert.deepEqual(await server.value("count_lines", { path: "a.txt", word: "kite" }), { count: 2 });
  assert.equal((await server.client.readResource({ uri: "shop://stock/apples" })).contents[0].text, "3");
  const { messages } = await server.client.getPrompt({ name: "reorder", arguments: { fruit: "pears" } });
  assert.equal(messages[0].content.text, "Draft an order for more pears");
  assert.doesNotMatch(server.stderr(), /ignores the field/);
});

Deno.test("a plug-in has the APIs and events of 0.1.0, on a store that 0.1.0 wrote", async () => {
  using place = scratch({ "app.ts": "export function total() { return 1; }\nexport const sum = total();" });
  const stored = gunzipSync(Deno.readFileSync(caseFile("files/store-0.1.0.sqlite.gz")));
  lay(place.root, {
    "../state/stores/old/store.sqlite": stored,
    "user.js": pluginOf(
      "user",
      {
        keys: (_, { recall }) => recall.query("", "%").results.map(({ key }) => key),
        link: (_, { patterns }) => {
          for (const id of ["from", "to"]) patterns.addNode(id, "step", id);
          patterns.addEdge("from", "to", "leads");
          return patterns.shortestPath("from", "to").length;
        },
        uses: async (_, { refactor }) => (await refactor.refs("total")).count,
        heard: () => globalThis.heard,
      },
      `depends: ["recall", "refactor"], init(ctx) {
      globalThis.heard = [];
      for (const name of ["recall:set", "patterns:edgeAdded", "scanner:complete"]) ctx.on(name, () => heard.push(name));
    },`,
    ),
  });
  await using server = await start({ place, options: ["--store", "old", "--plugin", "user.js"] });
  const { results } = await server.value("recall_query", { pattern: "%", keysOnly: true });
  assert.ok(results.length > 0);
  assert.deepEqual((await server.value("keys")).result, results.map(({ key }) => key));
  assert.deepEqual([await server.value("link"), await server.value("uses")], [{ result: 1 }, { result: 1 }]);
  await server.value("recall_save", { key: "new", value: 1 });
  await server.value("scanner_scan");
  await eventually(async () => new Set((await server.value("heard")).result).size === 3, "it has heard each event");
});
