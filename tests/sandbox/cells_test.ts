import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { cpuSeconds, descendants, isRunning } from "../../scripts/lib/processes.ts";
import { BUNDLE, PROJECT } from "../../scripts/lib/project.ts";
import { ENDLESS, eventually, PETS, scratch, start } from "../support/holdall.ts";

const linuxOnly = { ignore: Deno.build.os !== "linux" };
const spinningCell = (pid) => eventually(() => descendants(pid).find((cell) => cpuSeconds(cell) > 0.4), "a cell spins");

const prober = (needs) => `
const attempts = {
  read: ({ path }) => Deno.readTextFile(path),
  write: ({ path }) => Deno.writeTextFile(path, "changed"),
  fetch: async ({ path }) => (await fetch(path)).text(),
  env: ({ path }) => Deno.env.get(path),
  spawn: () => new Deno.Command(Deno.execPath(), { args: ["--version"] }).output(),
};
export default {
  name: "prober",
  needs: ${JSON.stringify(needs)},
  tools: [{
    name: "attempt",
    description: "Try one thing",
    input: { type: "object", properties: { what: { type: "string" }, path: { type: "string" } } },
    run: (args) => Promise.try(attempts[args.what], args).then((got) => ({ got }), ({ name }) => ({ refused: name })),
  }],
};`;

Deno.test("Deno itself refuses everything to a module with no needs", async () => {
  let requests = 0;
  await using site = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, () => new Response(`${++requests}`));
  await using holdall = await start({
    files: { "prober.js": prober({}), "note.txt": "kept" },
    options: ["--plugin", "prober.js", "--writable", "."],
  });
  const note = join(holdall.root, "note.txt");
  const attempts = { read: note, write: note, fetch: `http://127.0.0.1:${site.addr.port}/`, env: "TZ", spawn: "" };
  for (const [what, path] of Object.entries(attempts)) {
    assert.deepEqual(await holdall.value("attempt", { what, path }), { refused: "NotCapable" }, what);
  }
  assert.equal(Deno.readTextFileSync(note), "kept");
  assert.equal(requests, 0);
});

Deno.test("a module's needs are cut down to what the operator granted", async () => {
  await using holdall = await start({
    files: {
      "prober.js": prober({ read: true, write: true, env: ["MINE"] }),
      "in.txt": "in",
      "../out.txt": "",
      "w/a": "",
    },
    options: ["--plugin", "prober.js", "--writable", "w"],
    env: { MINE: "mine", OTHER: "other" },
  });
  const attempt = (what, name) =>
    holdall.value("attempt", { what, path: what === "env" ? name : join(holdall.root, name) });
  assert.deepEqual(await attempt("read", "in.txt"), { got: "in" });
  assert.deepEqual(await attempt("env", "MINE"), { got: "mine" });
  await attempt("write", "w/new.txt");
  assert.ok(existsSync(join(holdall.root, "w/new.txt")));
  for (const [what, name] of [["read", "../out.txt"], ["write", "in.txt"], ["env", "OTHER"]]) {
    assert.deepEqual(await attempt(what, name), { refused: "NotCapable" });
  }
});

Deno.test("a cancel frees an endless query's CPU, and other calls are answered meanwhile", linuxOnly, async () => {
  await using holdall = await start({ files: { "pets.db": PETS } });
  await holdall.value("sqlite_open", { path: "pets.db" });
  const abort = new AbortController();
  const endless = assert.rejects(holdall.call("sqlite_query", { sql: ENDLESS }, { signal: abort.signal }));
  const cell = await spinningCell(holdall.pid);
  assert.deepEqual((await holdall.value("sqlite_query", { sql: "SELECT name FROM pets" })).rows, [["Ash"]]);
  abort.abort();
  await endless;
  await eventually(() => !isRunning(cell), "the cell is gone");
  assert.deepEqual((await holdall.value("sqlite_query", { sql: "SELECT id FROM pets" })).rows, [[1]]);
});

Deno.test("calls that wait behind endless queries survive them", async () => {
  await using holdall = await start({ files: { "pets.db": PETS }, options: ["--db", "pets.db", "--timeout", "3"] });
  const endless = Array.from({ length: 4 }, () => holdall.failure("sqlite_query", { sql: ENDLESS }));
  assert.deepEqual((await holdall.value("sqlite_query", { sql: "SELECT id FROM pets" })).rows, [[1]]);
  for (const { code } of await Promise.all(endless)) assert.equal(code, "timeout");
});

Deno.test("a cell that cannot start fails its call, and the host lives on", linuxOnly, async () => {
  await using holdall = await start({ files: { "../data/pets.db": PETS }, options: ["--root", "../data"] });
  const abort = new AbortController();
  const endless = holdall.call("sqlite_query", { dbPath: "pets.db", sql: ENDLESS }, { signal: abort.signal });
  await spinningCell(holdall.pid);
  // No process can start once the working folder is gone.
  Deno.removeSync(holdall.root);
  const { message } = await holdall.failure("sqlite_query", { dbPath: "pets.db", sql: "SELECT 1" });
  assert.match(message, /could not start/);
  assert.equal((await holdall.value("health_ping")).ok, true);
  abort.abort();
  await assert.rejects(endless);
});

Deno.test("no console method reaches stdout, which carries the protocol", async () => {
  const guard = import.meta.resolve("../../src/sandbox/console_to_stderr.ts");
  const script = `import "${guard}"; for (const method of Object.values(console)) method.call?.(console, "x");`;
  const { code, stdout } = await new Deno.Command(Deno.execPath(), { args: ["eval", "--no-config", script] }).output();
  assert.deepEqual([code, new TextDecoder().decode(stdout)], [0, ""]);
});

Deno.test("killing the host leaves no process behind", linuxOnly, async () => {
  await using holdall = await start();
  const endless = assert.rejects(holdall.call("sqlite_query", { dbPath: ":memory:", sql: ENDLESS }));
  const cell = await spinningCell(holdall.pid);
  Deno.kill(holdall.pid, "SIGKILL");
  await eventually(() => !isRunning(cell), "the cell is gone");
  await endless;
});

Deno.test("the README's scoped deno run line answers, and says what it cannot do", async () => {
  using place = scratch({ "data/pets.db": PETS, "other/pets.db": PETS });
  const line = /^deno run .*--allow-read=.*$/m.exec(Deno.readTextFileSync(join(PROJECT, "README.md")))[0];
  const command = [Deno.execPath(), ...line.split(" ").slice(1).map((word) => word.replace("dist/bundle", BUNDLE))];
  await using holdall = await start({ place, command, options: ["--root", "other", "--timeout", "3"] });
  const query = (dbPath, sql = "SELECT name FROM pets") => ["sqlite_query", { dbPath, sql }];
  assert.deepEqual((await holdall.value(...query("pets.db"))).rows, [["Ash"]]);
  assert.match((await holdall.failure(...query("../other/pets.db"))).hint, /--allow-read/);
  assert.equal((await holdall.failure(...query("pets.db", ENDLESS))).code, "timeout");
  assert.match((await holdall.failure(...query("pets.db"))).hint, /Restart/);
  assert.equal((await holdall.value("health_ping")).ok, true);
});

Deno.test("a call that outgrows its memory is too_large, and the next one works", async () => {
  const hog = `export default { name: "hog", needs: { memoryMb: 250 }, tools: [{ name: "eat", description: "Eat",
    input: { properties: { mb: { type: "number" } } },
    run({ mb }) { const held = []; while (held.length < mb) held.push(new Uint8Array(1e6).fill(1)); while (mb > 100); return mb; } }] };`;
  await using holdall = await start({ files: { "hog.js": hog }, options: ["--plugin", "hog.js"] });
  assert.equal((await holdall.failure("eat", { mb: 300 })).code, "too_large");
  assert.deepEqual(await holdall.value("eat", { mb: 5 }), { result: 5 });
});
