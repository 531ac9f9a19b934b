import assert from "node:assert/strict";
import { eventually } from "../../support/holdall.ts";
import { edge, node, startAll } from "./support.ts";

const GREETER = `
export default {
  name: "greeter",
  depends: ["recall"],
  needs: {},
  tools: [{
    name: "greet",
    description: "Greet someone and remember them",
    effect: "write",
    input: { type: "object", required: ["name"], properties: { name: { type: "string", minLength: 1 } } },
    run({ name }, ctx) {
      if (name === "nobody") throw new ctx.ToolError("not_found", "Cannot greet nobody");
      ctx.recall.set("greeted", name, true);
      return { greeting: \`Hello, \${name}!\` };
    },
  }],
  resources: [{ uri: "greeter://people/{name}", name: "Person", mimeType: "text/plain", read: ({ name }) => name }],
};`;

const SEEDER = `
export default () => ({
  name: "seeder",
  depends: ["recall", "patterns"],
  init(ctx) {
    ctx.recall.set("seeder", "crop", "sorghum");
    ctx.patterns.addNode("field", "step", "field");
    ctx.patterns.addNode({ id: "barn", type: "step", name: "barn" });
    ctx.patterns.addEdge("field", "barn", "next");
    const heard = [];
    const patterns = ["nodeAdded", "edgeAdded", "noteAdded", "edgeRemoved", "nodeRemoved"];
    for (const event of ["recall:set", "recall:delete", ...patterns.map((name) => "patterns:" + name)]) {
      ctx.on(event, (data) => heard.push([event, data.key ?? data.id ?? data.from ?? data.entity].join(" ")));
    }
    ctx.registerTool("heard", "Events so far", {}, () => ({ heard }));
    ctx.registerTool("seeded", "What was sown", {}, () => ({
      crop: ctx.recall.get("seeder", "crop"),
      path: ctx.patterns.shortestPath("field", "barn"),
    }));
    const slips = [
      ...[[NaN], Promise.resolve(1), new Error(), "x".repeat(17e6)].map((bad) => () => ctx.recall.set("seeder", "crop", bad)),
      () => ctx.patterns.neighbors("field", "incoming"),
    ];
    ctx.registerTool("slip", "Makes a mistake", { type: "object", properties: { at: {} } }, ({ at }) => slips[at]());
  },
});`;

Deno.test("a plug-in that depends on recall saves from its own cell, and search finds it", async () => {
  await using server = await startAll({ files: { "greeter.ts": GREETER }, options: ["--plugin", "greeter.ts"] });
  assert.equal((await server.value("beacon_search", { query: "ada" })).count, 0);
  assert.deepEqual(await server.value("greet", { name: "Ada" }), { greeting: "Hello, Ada!" });
  assert.equal((await server.failure("greet", { name: "nobody" })).code, "not_found");
  assert.deepEqual(await server.value("recall_get", { namespace: "greeted", key: "Ada" }), {
    found: true,
    value: true,
  });
  assert.equal((await server.value("beacon_search", { query: "ada" })).results[0].namespace, "greeted");
  assert.equal((await server.client.readResource({ uri: "greeter://people/Ada" })).contents[0].text, "Ada");
});

Deno.test("a plug-in registers tools, saves and builds the graph in init, and hears of later changes", async () => {
  await using server = await startAll({ files: { "seeder.js": SEEDER }, options: ["--plugin", "seeder.js"] });
  for (const [at, message] of [/NaN/, /Promise/, /Error/, /9 MB/, /options/].entries()) {
    assert.match((await server.failure("slip", { at })).message, message);
  }
  const path = { nodes: [node("field"), node("barn")], edges: [edge("field", "barn")], length: 1 };
  assert.deepEqual(await server.value("seeded"), { crop: "sorghum", path });

  await server.value("recall_save", { key: "k", value: 1 });
  await server.value("recall_delete", { key: "k" });
  await server.value("patterns_add_node", node("gate"));
  await server.value("patterns_add_edge", edge("gate", "barn"));
  await server.value("patterns_add_note", { entity: "gate", note: "creaks" });
  await server.value("patterns_delete", { id: "gate" });
  await eventually(async () => (await server.value("heard")).heard.length >= 7, "the events arrive");
  assert.deepEqual((await server.value("heard")).heard, [
    "recall:set k",
    "recall:delete k",
    ...["nodeAdded", "edgeAdded", "noteAdded", "edgeRemoved", "nodeRemoved"].map((name) => `patterns:${name} gate`),
  ]);
});
