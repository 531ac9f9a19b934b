import assert from "node:assert/strict";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { State } from "../../../src/core/call.ts";
import { notAwaited } from "../../../src/modules/code/long_work.ts";
import { inTurn } from "../../../src/modules/code/turns.ts";
import { eventually, lay, scratch } from "../../support/holdall.ts";
import { codeServer } from "./support.ts";

const ids = async (server, type) =>
  (await server.value("patterns_query", { type, limit: 5000 })).results.map(({ id }) => id);

function storeOf({ env }) {
  const stores = join(env.HOLDALL_DATA_DIR, "stores");
  return join(stores, [...Deno.readDirSync(stores)][0].name);
}

/** Enough code that a scan commits many times. */
const many = Object.fromEntries(Array.from({ length: 400 }, (_, file) => [
  `m${file}.ts`,
  Array.from({ length: 25 }, (_, n) => `export function f${n}(a: number) { return a ? f${n}(a - 1) : 0; }\n`).join(""),
]));

Deno.test("bad files are reported, and the scan goes on", async () => {
  await using server = await codeServer({
    "good.ts": "\uFEFFexport function good() {}\n",
    "broken.py": "def half(:\n",
    "bundle.js": "function a(){return 1};".repeat(2000),
    "video.ts": new Uint8Array(2000).map((_, index) => index % 7 ? 0x47 + index : 0),
    "huge.ts": "//".padEnd(2.1 * 1024 * 1024),
    "deep.ts": `export const deep = ${"[".repeat(50_000)}${"]".repeat(50_000)};`,
    "loop/again": { symlink: ".." },
    "self.ts": { symlink: "self.ts" },
    ".env.ts": "export const secret = 1;\n",
    "tsconfig.json": '{ "extends": "../outside.json", "compilerOptions": { "paths": 5 ',
    "closed/inner.ts": "export function inner() {}\n",
  });
  // Root may read any folder.
  const closes = Deno.build.os !== "windows" && Deno.uid() !== 0;
  if (closes) Deno.chmodSync(join(server.root, "closed"), 0);
  const { errors } = await server.value("scanner_scan");
  if (closes) Deno.chmodSync(join(server.root, "closed"), 0o700);
  const reasons = {
    "broken.py": /line 1/,
    "bundle.js": /minified/,
    "deep.ts": /deeply/,
    "huge.ts": /2 MB/,
    "video.ts": /binary/,
  };
  const wanted = Object.entries({ ...closes && { closed: /cannot be read/ }, ...reasons });
  assert.deepEqual(errors.map(({ file }) => file), wanted.map(([file]) => file));
  wanted.forEach(([, reason], index) => assert.match(errors[index].message, reason));
  assert.deepEqual(await ids(server, "file"), ["broken.py", "closed/inner.ts", "good.ts"]);
  const { definition } = await server.value("refactor_refs", { symbol: "good" });
  assert.equal(definition.column, 17);
  assert.equal((await server.failure("scanner_scan", { dir: "good.ts" })).code, "invalid_input");
  assert.equal((await server.failure("scanner_scan", { dir: "absent" })).code, "not_found");
});

Deno.test("subfolders, exclusions and a second root", async () => {
  using place = scratch({
    "a/one.ts": 'import { far } from "../../other/far";\n',
    "a/one.test.ts": "",
    "b/two.ts": "",
    "../other/far.ts": "export function far() {}\n",
  });
  await using server = await codeServer({}, { place, options: ["--root", ".", "--root", "../other"] });
  await server.value("scanner_scan", { dir: "b" });
  assert.equal((await server.value("scanner_scan", { dir: "a", exclude: ["*.test.ts"] })).files, 1);
  assert.deepEqual(await ids(server, "file"), ["a/one.ts", "b/two.ts"]);
  assert.deepEqual(await server.refs("other/far.ts:far"), ["a/one.ts:1"]);
  assert.deepEqual(await ids(server, "file"), ["a/one.ts", "b/two.ts", "other/far.ts"]);
});

Deno.test("a nearer .gitignore brings back a folder, in which the outer one's other rules still hold", async () => {
  await using server = await codeServer({
    ".gitignore": "gen/\n*.tmp.ts\n",
    "gen/out.ts": "",
    "[pkg]/.gitignore": "!gen/\n",
    "[pkg]/gen/deep/kept.ts": "",
    "[pkg]/gen/draft.tmp.ts": "",
  });
  await server.value("scanner_scan");
  assert.deepEqual(await ids(server, "file"), ["[pkg]/gen/deep/kept.ts"]);
});

Deno.test("a graph tool sees edits to what another process scanned", async () => {
  using place = scratch({ "a.ts": "export function before() {}\n" });
  await using first = await codeServer({}, { place }), second = await codeServer({}, { place });
  assert.deepEqual(await ids(second, "function"), []);
  await first.value("scanner_scan");
  lay(place.root, { "a.ts": "export function behind() {}\n" });
  assert.deepEqual(await ids(second, "function"), ["a.ts:behind"]);

  // What a scan in another process holds.
  using index = Deno.openSync(join(storeOf(place), "code.lock")),
    scan = Deno.openSync(join(storeOf(place), "scan.lock"));
  for (const file of [index, scan]) file.lockSync(true);
  assert.match((await second.value("query_find")).notes[0], /scan is running/);
  for (const file of [index, scan]) file.unlockSync();
  assert.equal((await second.value("query_find")).notes, undefined);

  // An edit that keeps the size and the modified time, whether that is past or to come, most often within one second.
  for (const days of [-1, 1]) {
    const time = new Date(Date.now() + days * 86_400_000);
    for (const name of ["one", "two", "six"]) {
      lay(place.root, { "a.ts": `export function ${name}() {}\n` });
      Deno.utimeSync(join(place.root, "a.ts"), time, time);
      assert.deepEqual(await ids(second, "function"), [`a.ts:${name}`]);
    }
  }
});

Deno.test("a call waits for no more of the scanner than it reads", async () => {
  using place = scratch({ "a.ts": "export class Door { open() { this.open(); } }\n" });
  await using server = await codeServer({}, { place });
  await server.value("scanner_scan");
  using db = new DatabaseSync(join(storeOf(place), "store.sqlite"), { timeout: 5000 });
  const isResolved = () => db.prepare("SELECT checked FROM code_files").get().checked === 1;
  await server.value("query_find", { type: "function" });
  await server.value("query_find", { near: { node: "a.ts" }, relationship: "imports" });
  await server.value("beacon_search", { query: "door" });
  assert.ok(!isResolved());
  await server.value("query_find", { relationship: "calls" });
  assert.ok(isResolved());
});

Deno.test("memory is answered during a scan, and a stopped scan keeps what it finished", async () => {
  await using server = await codeServer(many);
  await server.value("recall_save", { key: "kite", value: "red" });
  const stop = new AbortController(), reading = Promise.withResolvers();
  let ended = false;
  const onprogress = ({ progress }) => progress > 1 && reading.resolve();
  const scan = server.call("scanner_scan", {}, { signal: stop.signal, onprogress }).catch(() => {}).finally(() =>
    ended = true
  );
  await reading.promise;
  const { count, notes } = await server.value("beacon_search", { query: "kite" });
  assert.equal(count, 1);
  assert.match(notes[0], /scan is running/);
  assert.ok(!ended);
  stop.abort();
  await scan;
  const { files, parsed } = await server.value("scanner_scan");
  assert.ok(files === 400 && parsed < 400, `${parsed} of ${files}`);
  assert.deepEqual(await server.refs("m7.ts:f3"), ["m7.ts:4"]);
});

Deno.test("resolving the members of much code is announced, and of little code is not", async () => {
  const listener = `const heard = [];
    export default {
      name: "listener",
      init: (ctx) => void ctx.on("scanner:resolving", () => heard.push(1)),
      tools: [{ name: "heard", description: "Counts", effect: "read", input: { type: "object" }, run: () => heard.length }],
    };`;
  const code = "export class Door { open() { this.open(); } }\n";
  using place = scratch({ "a.ts": code, "../listener.js": listener });
  await using server = await codeServer({}, { place, options: ["--plugin", "../listener.js"] });
  await server.value("scanner_scan");
  await server.value("graph_stats");
  assert.deepEqual(await server.value("heard"), { result: 0 });
  lay(server.root, { "a.ts": code.padEnd(1.1e6) });
  await server.value("graph_stats");
  assert.deepEqual(await server.value("heard"), { result: 1 });

  // What another process holds meanwhile.
  const [index, resolving] = ["code", "resolving"].map((name) => Deno.openSync(join(storeOf(place), `${name}.lock`)));
  for (const file of [index, resolving]) file.lockSync(true);
  assert.match((await server.value("beacon_search", { query: "door" })).notes[0], /scan is running/);
  for (const file of [index, resolving]) file.close();
});

Deno.test("while members are resolved, only an impatient call that needs no types goes ahead", async () => {
  const resolved = Promise.withResolvers(), started = Promise.withResolvers();
  const call = { process: new State(), slow: (work) => work(), signal: new AbortController().signal };
  const ask = (tooLong) => inTurn(call, () => Promise.resolve("refreshed"), { tooLong });
  inTurn(call, (announce) => (started.resolve(announce), resolved.promise));
  const early = ask(notAwaited(false)), patient = [ask(notAwaited(true)), ask()];
  await (await started.promise)("resolving");
  assert.deepEqual([await early, await ask(notAwaited(false))], [undefined, undefined]);
  resolved.resolve();
  assert.deepEqual(await Promise.all(patient), ["refreshed", "refreshed"]);
  assert.equal(await ask(notAwaited(false)), "refreshed");
});

Deno.test("a watcher rescans with no call, in new folders too", async () => {
  using place = scratch({ "a.ts": "" });
  await using server = await codeServer({}, { place });
  assert.deepEqual(await server.value("scanner_watch", { debounce: 20 }), { ok: true, watching: ["."] });
  // Read directly, since any tool would refresh by itself.
  using db = new DatabaseSync(join(storeOf(place), "store.sqlite"), { timeout: 5000 });
  for (const name of ["first", "second"]) {
    lay(place.root, { "new/b.ts": `export function ${name}() {}\n` });
    await eventually(
      () => db.prepare("SELECT 1 FROM nodes WHERE id = ?").get(`new/b.ts:${name}`),
      `${name} is indexed`,
    );
  }
  assert.deepEqual(await server.value("scanner_unwatch", { dir: place.root }), { ok: true, watching: [] });
  assert.equal((await server.failure("scanner_watch", { dir: ".." })).code, "permission_denied");
});
