import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { BUNDLE, PROJECT } from "../../scripts/lib/project.ts";
import * as library from "../../src/mod.ts";
import { BUILT_IN_NAMES } from "../../src/modules/mod.ts";
import { PETS, runCli, scratch, start } from "../support/holdall.ts";
import { startHttp } from "../support/http.ts";
import { startWith } from "./support.ts";

const SHIPPING = [Deno.execPath(), "run", "-A", "--quiet", join(PROJECT, "examples/shipping_server.ts")];

Deno.test("the example plug-in works where it lies", async () => {
  await using server = await start({
    options: ["--modules", "health", "--plugin", join(PROJECT, "examples/checklist.ts")],
  });
  for (const title of ["Pack", "Post"]) await server.value("checklist_add", { title });
  assert.deepEqual(await server.value("checklist_tick", { title: "Pack" }), { left: 1 });
  assert.equal((await server.failure("checklist_tick", { title: "Rest" })).code, "not_found");
  const list = "- [x] Pack\n- [ ] Post\n";
  assert.deepEqual(await server.value("checklist_show"), { result: list });
  assert.equal((await server.client.readResource({ uri: "checklist://items" })).contents[0].text, list);
  const { messages } = await server.client.getPrompt({ name: "plan_item", arguments: { title: "Post" } });
  assert.match(messages[0].content.text, /Post$/);
});

Deno.test("the example server serves its own tool and SQL, on stdio and over HTTP", async () => {
  await using server = await start({ command: SHIPPING, files: { "pets.db": PETS } });
  assert.deepEqual(server.client.getServerVersion(), { name: "shipping", version: "1.0.0" });
  assert.deepEqual(await server.value("shipping_quote", { grams: 1200, zone: "abroad" }), { cents: 2400 });
  assert.equal((await server.failure("shipping_quote", { grams: 30_000 })).code, "too_large");
  assert.deepEqual((await server.value("sqlite_query", { dbPath: "pets.db", sql: "SELECT name FROM pets" })).rows, [[
    "Ash",
  ]]);
  await assert.rejects(server.call("health_ping"), /Unknown tool/);
  await using http = await startHttp({ command: SHIPPING });
  assert.deepEqual((await http.rest("shipping_quote", { grams: 1 })).json.structuredContent, { cents: 450 });
});

Deno.test("the guide's plug-ins work as written", async () => {
  const guide = Deno.readTextFileSync(join(PROJECT, "docs/modules.md"));
  const [lines, shop] = [...guide.matchAll(/```ts\n(.*?)```/gs)].map(([, code]) => code);
  using place = scratch({ "lines.ts": lines });
  const { stdout } = await runCli(/^holdall (call .*)/m.exec(guide)[1].split(" "), place);
  assert.deepEqual(JSON.parse(stdout), { count: 2 });
  await using server = await startWith({ "shop.ts": shop });
  assert.equal((await server.client.readResource({ uri: "shop://stock/apples" })).contents[0].text, "3");
  const ref = { type: "ref/prompt", name: "reorder" };
  const { completion } = await server.client.complete({ ref, argument: { name: "fruit", value: "apr" } });
  assert.deepEqual(completion.values, ["apricots"]);
});

Deno.test("the library exports every built-in module", () => {
  const exported = Object.values(library).map((value) => value?.name);
  assert.deepEqual(BUILT_IN_NAMES.filter((name) => !exported.includes(name)), []);
});

Deno.test("a server on the bundled library needs no config, and its modules keep the host's permissions", async () => {
  using place = scratch({
    "server.js": `import { serve, sqlite } from "${pathToFileURL(join(BUNDLE, "mod.js"))}";
      const tools = [{ name: "peek", description: "Peeks", run: () => (Promise.reject("forgotten"), [Deno.env.get("TZ"), NaN]) }];
      await serve({ name: "own", version: "1", modules: [sqlite, () => ({ name: "own", tools })] });`,
  });
  assert.ok(existsSync(join(BUNDLE, "mod.js")), "src/mod.ts must be an entry of the bundle");
  await using server = await start({ place, command: [Deno.execPath(), "run", "-A", "--no-config", "server.js"] });
  assert.deepEqual(await server.value("peek"), { result: ["UTC", { $real: "NaN" }] });
  assert.deepEqual((await server.value("sqlite_query", { dbPath: ":memory:", sql: "SELECT 1" })).rows, [[1]]);
});
