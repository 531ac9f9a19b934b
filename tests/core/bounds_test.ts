import assert from "node:assert/strict";
import * as z from "zod";
import { argumentParser } from "../../src/core/arguments.ts";
import { portableSchema } from "../../src/core/schema.ts";
import { pluginOf, startWith } from "../plugins/support.ts";
import { PETS, scratch, start } from "../support/holdall.ts";

Deno.test("no result, block, error or resource makes a reply over 9 MB", async () => {
  const resources = `resources: [{ uri: "big://one", name: "Big", read: () => "x".repeat(1e7) }],`;
  const source = pluginOf("big", {
    value: ({ text, times }) => ({ text: text.repeat(times) }),
    block: (_, ctx) => ctx.content(["x".repeat(1e7)]),
    error: () => Promise.reject(new Error("x".repeat(1e7))),
  }, resources);
  await using server = await startWith({ "big.js": source });
  assert.equal((await server.value("value", { text: "x", times: 4e6 })).text.length, 4e6);
  for (const [text, times] of [["x", 5e6], ["字", 1.6e6], ['"', 1.6e6], ["\0", 8e5]]) {
    assert.equal((await server.failure("value", { text, times })).code, "too_large", text);
  }
  assert.equal((await server.failure("block")).code, "too_large");
  assert.ok((await server.failure("error")).message.length < 3000);
  await assert.rejects(server.client.readResource({ uri: "big://one" }), /over 9 MB/);
});

Deno.test("a long list is refused at its first wrong item", () => {
  let checked = 0;
  const input = z.object({ list: z.array(z.preprocess((item) => (checked++, item), z.string().max(1))) });
  const parse = argumentParser(input, portableSchema("t", input));
  for (const wrong of [1, "too long"]) {
    checked = 0;
    assert.throws(() => parse({ list: ["a", ...Array(10_000).fill(wrong)] }), /"list\[1\]"/);
    assert.equal(checked, 2);
  }
});

Deno.test("each --db has a store of its own, and --store default opens the shared one", async () => {
  using place = scratch({ "a.db": PETS, "b.db": PETS });
  const recall = async (options, tool, args) => {
    await using server = await start({ place, options });
    return await server.value(tool, { key: "note", ...args });
  };
  await recall(["--db", "a.db"], "recall_save", { value: "of a" });
  await recall(["--db", "a.db", "--store", "default"], "recall_save", { value: "shared" });
  assert.equal((await recall(["--db", "a.db"], "recall_get")).value, "of a");
  assert.equal((await recall(["--db", "b.db"], "recall_get")).found, false);
  assert.equal((await recall(["--db", "b.db", "--store", "default"], "recall_get")).value, "shared");
});
