import assert from "node:assert/strict";
import { eventually, MAIN, runCli, scratch } from "../support/holdall.ts";
import { pluginOf, startWith } from "./support.ts";

const UNRULY = `import process from "node:process";\nconsole.log("printed at the top");\n` + pluginOf("unruly", {
  count: () => globalThis.calls = (globalThis.calls ?? 0) + 1,
  throws: () => Promise.reject("a bare string"),
  refuses: (_, ctx) => Promise.reject(new ctx.ToolError("out_of_stock", "None left", { hint: "Wait" })),
  prints: async () => {
    console.log("by console");
    Deno.stdout.writeSync(new TextEncoder().encode("\x1e{by stdout\n\x1enull\n"));
    await Deno.stdout.write(new TextEncoder().encode("with no newline"));
    process.stdout.write("by process");
    return "printed";
  },
  exits: () => Deno.exit(3),
  exits_like_node: () => process.exit(3),
  closes: () => self.close(),
  throws_later: () => {
    setTimeout(() => JSON.parse("{"));
    Promise.reject(new Error("unhandled"));
    return new Promise((resolve) => setTimeout(resolve, 50, "survived"));
  },
  gives_up: (_, { signal }) => new Promise((resolve) => signal.onabort = () => resolve("half")),
  spins: () => {
    while (true);
  },
  odd: ({ kind }) => ({ values: [kind === "map" ? new Map([[1, 2]]) : 2n ** 64n] }),
  yields_objects: async function* () {
    yield {};
  },
}, `init() { console.log("init ran"); },`);

const SCOPED = [Deno.execPath(), "run", "--no-config", "--unstable-worker-options", "--allow-read", MAIN];

for (const [where, command] of Object.entries({ "in a cell": undefined, "under scoped flags": SCOPED })) {
  Deno.test(`${where}, a plug-in that throws, prints, exits or spins costs only its own call`, async () => {
    const errors = [];
    await using server = await startWith({ "unruly.js": UNRULY }, {
      command,
      options: ["--timeout", "1.5"],
      prepare: (client) => client.onerror = (error) => errors.push(error),
    });
    await server.value("count");
    assert.deepEqual(await server.failure("throws"), { code: "internal_error", message: "a bare string" });
    assert.deepEqual(await server.failure("refuses"), { code: "out_of_stock", message: "None left", hint: "Wait" });
    assert.deepEqual(await server.value("prints"), { result: "printed" });
    for (const tool of ["exits", "exits_like_node", "closes"]) {
      assert.match((await server.failure(tool)).message, /tried to exit/);
    }
    assert.deepEqual(await server.value("throws_later"), { result: "survived" });
    assert.match((await server.failure("odd", { kind: "map" })).message, /result\.values\[0\] is of type Map/);
    assert.deepEqual(await server.value("odd"), { values: [{ $int: "18446744073709551616" }] });
    assert.match((await server.failure("yields_objects")).message, /must yield strings/);
    assert.equal((await server.failure("gives_up")).code, "timeout");
    assert.deepEqual(await server.value("count"), { result: 2 }, "it kept its memory through all that");

    const spinning = server.failure("spins");
    const queued = server.value("count");
    assert.ok((await server.value("health_ping")).ok);
    assert.equal((await spinning).code, "timeout");
    assert.deepEqual(await queued, { result: 1 });
    assert.match(server.stderr(), /by console/);
    assert.deepEqual(errors, []);
  });
}

Deno.test("a plug-in that fails to load names its file and the line or field", async () => {
  const broken = {
    "syntax.ts": ["// one\n// two\nexport default { name: 'x' ]", /syntax\.ts:3/],
    "top.ts": ["interface A {\n}\nthrow new Error('at the top');", /at the top.*top\.ts:3.*see the error above/s],
    "init.ts": ["export default {\n name: 'x',\n init() { null.boom; },\n};", /boom.*init\.ts:3/s],
    "factory.js": ["export default () => {\n JSON.parse('{');\n};", /factory\.js:2/],
    "imports.js": ["\nimport './gone.js';", /gone\.js.*imports\.js:2/s],
    "exits.js": ["\nDeno.exit(0);", /tried to exit.*exits\.js:2/s],
    "env.js": ["Deno.env.get('TOKEN');", /"TOKEN".*env\.js:1.*init or a handler/s],
    "named.js": ["export const module = {};", /no default export/],
    "late.js": ["export default { name: 'x', init: (ctx) => ctx.registerTool('t', 'T', {}) };", /"t".*run must be/],
    "missing.js": [undefined, /no such file/],
  };
  using place = scratch(
    Object.fromEntries(Object.entries(broken).flatMap(([name, [text]]) => text ? [[name, text]] : [])),
  );
  await Promise.all(
    Object.entries(broken).map(async ([name, [, expected]]) => {
      const { code, stderr } = await runCli(["tools", "--modules", "health", "--plugin", name], place);
      assert.equal(code, 2, stderr);
      assert.ok(stderr.includes(`${name}: `) && !stderr.includes("data:"), stderr);
      assert.match(stderr, expected);
      assert.doesNotMatch(stderr, /(Error: at the top|Module not found).*\1/s);
    }),
  );
});

Deno.test("a plug-in reaches only what it needs and the operator granted", async () => {
  const read = ({ path }) => Deno.readTextFile(path);
  const env = ({ name }) => Deno.env.get(name);
  const write = () => Deno.writeTextFile("new.txt", "");
  await using server = await startWith({
    "bare.js": pluginOf("bare", { bare_read: read }),
    "needy.js": pluginOf("needy", { read, env, write }, `needs: { read: true, write: true, env: ["MINE"] },`),
  }, {
    files: { "in.txt": "in", "../out.txt": "out" },
    env: { MINE: "mine", OTHER: "other" },
    options: ["--root", "."],
  });
  assert.deepEqual(await server.value("read", { path: "in.txt" }), { result: "in" });
  assert.deepEqual(await server.value("env", { name: "MINE" }), { result: "mine" });
  const refused = [["bare_read", { path: "in.txt" }], ["read", { path: "../out.txt" }], ["env", { name: "OTHER" }], [
    "write",
  ]];
  for (const [tool, args] of refused) assert.equal((await server.failure(tool, args)).code, "permission_denied", tool);
});

Deno.test("process.env holds only the granted variables, so that a package may probe it as it loads", async () => {
  const source = pluginOf("needy", { seen: () => globalThis.seen }, `needs: { env: ["MINE", "UNSET"] },`);
  await using server = await startWith(
    { "needy.js": `globalThis.seen = { ...process.env, debug: process.env.DEBUG ?? "off" };\n${source}` },
    { env: { MINE: "mine", DEBUG: "on", HTTPS_PROXY: "http://127.0.0.1:1" } },
  );
  assert.deepEqual(await server.value("seen"), { MINE: "mine", debug: "off" });
});

Deno.test("a plug-in's packages come from the operator's registry", async () => {
  const asked = [];
  await using registry = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
    asked.push(new URL(url).pathname);
    return new Response(null, { status: 404 });
  });
  using place = scratch({ "own.js": 'import "npm:our-own-package";' });
  const env = { NPM_CONFIG_REGISTRY: `http://127.0.0.1:${registry.addr.port}/` };
  await runCli(["tools", "--plugin", "own.js"], { root: place.root, env: { ...place.env, ...env } });
  assert.equal(asked[0], "/our-own-package");
});

Deno.test("a result keeps behind its progress, which the 1.x client would otherwise drop", async () => {
  await using server = await startWith({ "quick.js": pluginOf("quick", { quick: (_, ctx) => ctx.progress(1) }) });
  for (let round = 0; round < 5; round++) {
    const started = performance.now();
    await server.call("quick", {}, { onprogress() {} });
    assert.ok(performance.now() - started > 15);
  }
});

Deno.test("events cross between cells, also after one was killed, and modules close at exit", async () => {
  const spin = () => {
    while (true);
  };
  const listens =
    `init(ctx) { for (const name of ["modules:ready", "rang"]) ctx.on(name, (data) => console.log(name, data)); console.log("listening"); },
    close() { console.log("closed"); }, instructions: () => "Ring first.",`;
  const server = await startWith({
    "ear.js": pluginOf("ear", { spin }, listens),
    "bell.js": pluginOf("bell", { ring: (_, ctx) => ctx.emit("rang", "twice") }),
  }, { options: ["--timeout", "1"] });
  try {
    assert.match(server.client.getInstructions(), /Ring first/);
    await eventually(() => server.stderr().includes("modules:ready"), "it hears that the modules are ready");
    await server.failure("spin");
    await eventually(() => server.stderr().match(/listening/g).length === 2, "its cell is back");
    await eventually(async () => (await server.value("ring"), server.stderr().includes("rang twice")), "it hears");
  } finally {
    await server[Symbol.asyncDispose]();
  }
  await eventually(() => server.stderr().includes("closed"), "it has closed");
});

Deno.test("modules in the style of tiny-mcp-server load, with one ctx for everything", async () => {
  const base = `export default function () {
    return { name: "base", init(ctx) { ctx.shout = (text) => text.toUpperCase(); } };
  }`;
  const user = `export default () => ({ name: "user", depends: ["base"], schema: {}, init(ctx) {
    const input = { type: "object", required: ["text"], properties: { text: { type: "string", minLength: 2 } } };
    ctx.registerTool("shout", "Shouts", input, async ({ text }) => ({ loud: ctx.shout(text) }));
    ctx.registerTool("muse", "Asks", {}, async function* () {
      yield "It said ";
      yield await ctx.sample({ messages: [{ role: "user", content: { type: "text", text: "Well?" } }] });
    });
    ctx.registerTool("late", "Registers", {}, () => ctx.registerTool("more", "More", {}, () => {}));
    ctx.registerResource("tiny://info", "Info", "About", "text/plain", async () => "info");
    ctx.registerResourceTemplate("tiny://echo/{word}", "Echo", "Echoes", "text/plain", async ({ word }) => word);
  } });`;
  await using server = await startWith({ "user.js": user, "base.js": base }, {
    modern: true,
    capabilities: { sampling: {} },
    prepare: (client) =>
      client.setRequestHandler("sampling/createMessage", () => (
        { role: "assistant", model: "test", content: { type: "text", text: "yes" } }
      )),
  });
  assert.deepEqual(await server.value("shout", { text: "hey" }), { loud: "HEY" });
  assert.match((await server.failure("shout", { text: "h" })).message, /"text"/);
  assert.deepEqual(await server.value("muse"), { result: "It said yes" });
  assert.match((await server.failure("late")).message, /only while init runs/);
  for (const [uri, text] of [["tiny://info", "info"], ["tiny://echo/hi", "hi"]]) {
    assert.equal((await server.client.readResource({ uri })).contents[0].text, text);
  }
});

Deno.test("a field that Holdall does not know is named, and one that would skip a check stops start-up", async () => {
  const plugin = (fields) =>
    `export default { name: "m", tools: [{ name: "t", description: "T", run() {}, ${fields} }] };`;
  using place = scratch({ "typo.js": plugin("efect: 'read'"), "host.js": plugin("host() {}") });
  const load = (file) => runCli(["tools", "--modules", "health", "--plugin", file], place);
  const [typo, host] = [await load("typo.js"), await load("host.js")];
  assert.equal(typo.code, 0);
  assert.match(typo.stderr, /efect.*Did you mean.*effect/);
  assert.equal(host.code, 2);
  assert.match(host.stderr, /"host" is unknown/);
});
