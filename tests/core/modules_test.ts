import assert from "node:assert/strict";
import * as z from "zod";
import { argumentParser } from "../../src/core/arguments.ts";
import { portableSchema } from "../../src/core/schema.ts";
import { createPolicy } from "../../src/sandbox/policy.ts";
import { startHost } from "../../src/start.ts";
import { start } from "../support/holdall.ts";

const hostOf = (...modules) => startHost({ policy: createPolicy({ logLevel: "error" }), own: modules });

Deno.test("modules start after their dependencies, see their APIs, and close in reverse", async () => {
  const steps = [];
  const module = (name, ...depends) => ({
    name,
    depends,
    init: (ctx) => (steps.push(`start ${name} ${depends.map((one) => ctx[one])}`.trim()), name.toUpperCase()),
    close: () => steps.push(`close ${name}`),
  });
  await (await hostOf(module("c", "b"), module("a"), module("b", "a"))).close();
  assert.deepEqual(steps, ["start a", "start b A", "start c B", "close c", "close b", "close a"]);
});

Deno.test("a cycle, a missing dependency or a repeated tool stops start-up with its name", async () => {
  const tools = [{ name: "twice", description: "A tool", run() {} }];
  await assert.rejects(hostOf({ name: "a", depends: ["b"] }, { name: "b", depends: ["a"] }), /a → b → a/);
  await assert.rejects(hostOf({ name: "a", depends: ["ghost"] }), /"ghost"/);
  await assert.rejects(hostOf({ name: "a", tools }, { name: "b", tools }), /"twice"/);
});

Deno.test("schemas are made portable, or refused", () => {
  const input = {
    $schema: "x",
    $defs: { list: { type: "array" } },
    properties: { a: { $ref: "#/$defs/list" }, b: { type: ["string", "null"] } },
  };
  assert.deepEqual(JSON.parse(JSON.stringify(portableSchema("t", input))), {
    type: "object",
    properties: { a: { type: "array", items: {} }, b: { anyOf: [{ type: "string" }, { type: "null" }] } },
  });
  assert.throws(() => portableSchema("t", z.union([z.object({}), z.object({ a: z.string() })])), /union/);
  assert.throws(() => portableSchema("t", { properties: { a: { $ref: "#" } } }), /itself/);
});

Deno.test("a string is parsed only where the schema allows no string, and null stands for left out", () => {
  const input = z.object({ n: z.int().default(3), any: z.unknown(), list: z.array(z.boolean()).optional() });
  const parse = argumentParser(input, portableSchema("t", input));
  assert.deepEqual(parse({ n: "4", any: "5", list: '["true"]' }), { n: 4, any: "5", list: [true] });
  assert.deepEqual(parse({ n: null, any: null }), { n: 3, any: null });
  assert.throws(() => parse({ any: 1, list: [1] }), /list\[0\]/);
  assert.throws(() => parse({ any: JSON.parse("[".repeat(129) + "]".repeat(129)) }), { code: "too_large" });
});

Deno.test("the default tools are portable, annotated and within 20 KB", async () => {
  await using holdall = await start();
  const { tools } = await holdall.client.listTools();
  const text = JSON.stringify(tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema })));
  assert.ok(new TextEncoder().encode(text).length <= 20_000, `${text.length} bytes`);
  assert.doesNotMatch(text, /"\$(ref|schema)"|"type":\[/);
  for (const { annotations } of tools) assert.equal(typeof annotations.readOnlyHint, "boolean");
});

Deno.test("Gemini's wait_for_previous is dropped, unless the tool declares it", () => {
  const parse = (input, args) => argumentParser(input, portableSchema("t", input))(args);
  assert.deepEqual(parse(z.strictObject({ n: z.int() }), { n: 1, wait_for_previous: true }), { n: 1 });
  assert.deepEqual(parse(z.object({ wait_for_previous: z.int() }), { wait_for_previous: 2 }), { wait_for_previous: 2 });
});
