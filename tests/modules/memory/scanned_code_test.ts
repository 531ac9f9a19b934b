import assert from "node:assert/strict";
import { readCases, runCase } from "../../support/cases.ts";
import { startAll } from "./support.ts";

const files = {
  "cart.ts": "export function total() {\n  return 1;\n}\nexport function forgotten() {}\nexport function open() {}\n",
  "main.ts": 'import { total } from "./cart.ts";\nexport function open() {\n  return total();\n}\n',
};

Deno.test("the memory tools on scanned code", async (t) => {
  await using server = await startAll({ files, options: ["--modules", "scanner"] });
  const find = (args) => server.value("query_find", args);
  const search = (args) => server.value("beacon_search", { query: "forgotten", ...args });

  await t.step("say that no code is scanned, until some is", async () => {
    for (const { notes } of [await search(), await find({ unused: true })]) assert.match(notes.join(), /scanner_scan/);
    assert.equal((await search({ types: ["recall"] })).notes, undefined);
    await server.value("scanner_scan");
    const { results, notes } = await search();
    assert.deepEqual([results[0].key, notes], ["cart.ts:forgotten", undefined]);
  });

  await t.step("list what nothing uses, with only the fields asked for", async () => {
    const { results } = await find({ unused: true, where: { id: { contains: "cart.ts" } }, fields: ["line"] });
    assert.deepEqual(results.map(({ name, metadata }) => [name, metadata]), [["forgotten", { line: 4 }], ["open", {
      line: 5,
    }]]);
  });

  await t.step("start from an id, a name or a line, and list the ids of an ambiguous name", async () => {
    for (const node of ["cart.ts:total", "total", "cart.ts:2"]) {
      const { results } = await find({ near: { node, direction: "incoming" }, relationship: "calls" });
      assert.deepEqual(results.map(({ id }) => id), ["cart.ts:total", "main.ts:open"], node);
    }
    assert.match(
      (await server.failure("query_find", { near: { node: "open" } })).message,
      /cart.ts:open.*main.ts:open/,
    );
    assert.equal((await server.failure("query_find", { near: { node: "absent" } })).code, "not_found");
  });
});

for (const spec of readCases("navigation.json")) {
  if (spec.steps.some(({ call }) => call === "beacon_search")) Deno.test(spec.name, () => runCase(spec));
}
