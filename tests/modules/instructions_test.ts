import assert from "node:assert/strict";
import { instructionsFor } from "../../src/modules/instructions.ts";
import { BUILT_IN_NAMES } from "../../src/modules/mod.ts";
import { createPolicy } from "../../src/sandbox/policy.ts";
import { start } from "../support/holdall.ts";

Deno.test("the instructions say when to use which tool, and what is granted", async () => {
  await using server = await start({ options: ["--root", ".", "--database", "shop=postgres://u:hush@127.0.0.1:1/d"] });
  const text = server.client.getInstructions();
  for (const word of ["spreadsheets", "dates", "references", "Manual mode", server.root]) {
    assert.ok(text.includes(word), word);
  }
  assert.doesNotMatch(text, /hush/);
  const names = (await server.client.listTools()).tools.map(({ name }) => name);
  for (const tool of text.match(/\b[a-z]+(_[a-z]+)+\b/g)) assert.ok(names.includes(tool), tool);
});

Deno.test("the instructions keep within 1,000 characters, however much is granted", () => {
  const many = (make) => Array.from({ length: 50 }, (_, at) => make(`a-long-name-${at}`));
  const policy = createPolicy({
    writable: many((name) => name),
    onlyHost: many((name) => name),
    database: many((name) => `${name}=postgres://u@localhost`),
  });
  const { length } = instructionsFor(BUILT_IN_NAMES, { ...policy, roots: policy.writable }, false);
  assert.ok(length > 600 && length <= 1000, `${length} characters`);
});
