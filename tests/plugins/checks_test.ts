// What is checked of a module that is not built in: its shape, its arguments and its results.
import assert from "node:assert/strict";
import fc from "fast-check";
import * as z from "zod";
import { argumentParser } from "../../src/core/arguments.ts";
import { exactJson } from "../../src/core/exact.ts";
import { portableSchema } from "../../src/core/schema.ts";
import { checkShape, CONTEXT_KEYS } from "../../src/plugins/shape.ts";
import { createPolicy } from "../../src/sandbox/policy.ts";
import { startHost } from "../../src/start.ts";

const tool = { name: "t", description: "A tool", run() {} };
const parse = async (field, value) => {
  const input = { type: "object", properties: { field } };
  return (await argumentParser(input, portableSchema("t", input))(value === undefined ? {} : { field: value })).field;
};

Deno.test("a slip in a module's shape is refused, with its field", () => {
  const slips = [
    [{ name: "log" }, /ctx\.log/],
    [{ name: "constructor" }, /taken/],
    [{ name: "two words" }, /name must be/],
    [{ depends: "recall" }, /depends must be a list/],
    [{ needs: ["read"] }, /needs must be an object/],
    [{ needs: { network: true } }, /needs\.network does not exist.*"net"/],
    [{ needs: { net: ["example.com"] } }, /needs\.net must be true or false/],
    [{ needs: { env: ["*"] } }, /needs\.env/],
    [{ tools: tool }, /tools must be a list/],
    [{ tools: [{ ...tool, inputSchema: {} }] }, /tools\[0\] \("t"\): "inputSchema" must be written "input"/],
    [{ resources: [{ name: "r", uri: "r://{id", read() {} }] }, /resources\[0\].*uri/],
    [{ resources: [{ name: "r", uri: "r://x" }] }, /read must be a function/],
    [{ prompts: [{ name: "p", get() {}, arguments: ["who"] }] }, /prompts\[0\].*arguments\[0\]/],
  ];
  for (const [fields, message] of slips) assert.throws(() => checkShape({ name: "m", ...fields }), message);
});

Deno.test("every member of ctx is a name that no module may take", async () => {
  const keys = new Set();
  const note = (ctx) => Object.getOwnPropertyNames(ctx).forEach((key) => keys.add(key));
  const modules = [{ name: "m", init: note, tools: [{ ...tool, run: (_, ctx) => note(ctx) }] }];
  const host = await startHost({ policy: createPolicy({ logLevel: "error" }), own: modules });
  await host.callTool(host.findTool("t"), {});
  await host.close();
  assert.deepEqual([...keys].sort(), CONTEXT_KEYS.toSorted());
});

Deno.test("an input that would check nothing is refused", () => {
  const inputs = [
    { name: z.string() },
    { type: z.string() },
    { name: { type: "string" } },
    { type: "object", properties: { name: z.string() } },
    { type: "object", properties: { name: "string" } },
    { type: "object", properties: { name: { type: "text" } } },
    { type: "object", properties: { name: { type: "string", required: true } } },
  ];
  for (const input of inputs) assert.throws(() => portableSchema("t", input), /Cannot register tool "t"/);
});

Deno.test("a pattern that the validator cannot read is refused before any call", () => {
  const input = { type: "object", properties: { pattern: { type: "string", pattern: "^[\\w-.]+$" } } };
  assert.throws(() => argumentParser(input, portableSchema("t", input)), /Unicode mode/);
});

Deno.test("each JSON Schema keyword holds, with or without a type beside it, and the error names the field", async () => {
  const rules = [
    [{ type: "integer" }, 1, 1.5],
    [{ type: "integer" }, 2 ** 53 - 1, 2 ** 53],
    [{ type: ["string", "boolean"] }, true, 1],
    [{ enum: ["a", { b: 1 }] }, { b: 1 }, "b"],
    [{ enum: ["a", "bb"], minLength: 2 }, "bb", "a"],
    [{ minimum: 3 }, 3, 2],
    [{ type: "number", maximum: 3 }, 3, 3.1],
    [{ type: "string", maxLength: 1 }, "😀", "ab"],
    [{ required: ["constructor"] }, { constructor: 1 }, {}],
    [{ items: { properties: { n: { type: "number" } } } }, [{ n: 1 }], [{ n: 1 }, { n: [] }], "field[1].n"],
    [{ not: { const: 1 } }, 2, 1],
  ];
  for (const [schema, good, bad, name = "field"] of rules) {
    assert.deepEqual(await parse(schema, good), good);
    await assert.rejects(
      parse(schema, bad),
      ({ code, message }) => code === "invalid_input" && message.includes(`"${name}"`),
    );
  }
  assert.deepEqual(await parse({ type: "array", default: [1] }), [1]);
  assert.deepEqual(await parse({ properties: { a: { default: 1 } } }, {}), { a: 1 });
  assert.equal(await parse({ enum: [1, 2] }, "2"), 2);
});

Deno.test("a result that JSON would change is tagged or refused", () => {
  assert.deepEqual(
    exactJson([NaN, -Infinity, 5n, 2n ** 53n, new Uint8Array([0, 255]), new Date(0), undefined, { gone: undefined }]),
    [
      { $real: "NaN" },
      { $real: "-Infinity" },
      5,
      { $int: "9007199254740992" },
      { $base64: "AP8=" },
      "1970-01-01T00:00:00.000Z",
      null,
      {},
    ],
  );
  const cycle = {};
  cycle.self = cycle;
  for (
    const odd of [new Set(), new Error(), /x/, Promise.resolve(), new Date(NaN), new Float32Array(1), () => {}, cycle]
  ) {
    assert.throws(() => exactJson({ odd }), /result\.odd.* JSON cannot hold/);
  }
  fc.assert(
    fc.property(fc.jsonValue(), (value) => JSON.stringify(exactJson(value)) === JSON.stringify(value)),
    { seed: 1 },
  );
});
