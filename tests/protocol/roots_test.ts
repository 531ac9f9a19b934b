import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { eventually, scratch, start } from "../support/holdall.ts";
import { startHttp } from "../support/http.ts";

const FILES = {
  "a/note.txt": "of a",
  "a/a.csv": "n\n1",
  "b/note.txt": "of b",
  ".config/note.txt": "hidden",
  "note.txt": "of home",
};
const capabilities = { roots: { listChanged: true } };
const rootsOf = (...folders) => ({ roots: folders.map((folder) => ({ uri: pathToFileURL(folder).href })) });
const readNote = async (server, path = "note.txt") => (await server.value("text_chunk", { path })).chunks[0];

/** Started in the home folder, as an editor does it. */
function startInHome(place, answer, { modern, ...rest } = {}) {
  const prepare = (client) => client.setRequestHandler(modern ? "roots/list" : ListRootsRequestSchema, answer);
  return start({ place, modern, capabilities, prepare, env: { HOME: place.root, USERPROFILE: place.root }, ...rest });
}

Deno.test("the client's roots give the files and the store, and a change is followed", async () => {
  using place = scratch(FILES);
  let project = "a";
  await using server = await startInHome(place, () => rootsOf(join(place.root, project)));
  const open = (name) => (project = name, server.client.sendRootsListChanged());
  assert.equal(await readNote(server), "of a");
  await server.value("recall_save", { key: "k", value: "saved in a" });
  await server.value("sqlite_open", { path: "a.csv" });

  await open("b");
  assert.equal((await server.value("sqlite_status")).isOpen, false);
  assert.equal(await readNote(server), "of b");
  assert.equal((await server.failure("text_chunk", { path: "../a/note.txt" })).code, "permission_denied");
  assert.equal((await server.value("recall_get", { key: "k" })).found, false);

  await open("a");
  assert.equal((await server.value("recall_get", { key: "k" })).value, "saved in a");
  await using named = await start({ place, options: ["--root", "a"] });
  assert.equal((await named.value("recall_get", { key: "k" })).value, "saved in a");
});

Deno.test("a 2026 client is asked for its roots within a call", async () => {
  using place = scratch(FILES);
  await using server = await startInHome(place, () => rootsOf(join(place.root, "b")), { modern: true });
  assert.deepEqual(await Promise.all([readNote(server), readNote(server)]), ["of b", "of b"]);
});

Deno.test("a client cannot make a root of the home folder, a dot-folder in it or what is no folder", async () => {
  using place = scratch(FILES);
  const { roots } = rootsOf(...["", ".config", "..", "note.txt", "gone"].map((name) => join(place.root, name)));
  await using server = await startInHome(place, () => ({ roots }));
  for (const path of ["note.txt", ".config/note.txt"]) {
    assert.match((await server.failure("text_chunk", { path })).message, /no root is set/);
  }
});

Deno.test("the client's roots widen no option, and do not count over HTTP", async () => {
  using place = scratch(FILES);
  const path = join(place.root, "b/note.txt"), answer = () => rootsOf(join(place.root, "b"));
  await using server = await startInHome(place, answer, { options: ["--root", "a"] });
  assert.equal((await server.failure("text_chunk", { path })).code, "permission_denied");
  await using http = await startHttp({ root: false });
  const { call } = await http.connect({
    capabilities,
    prepare: (client) => client.setRequestHandler(ListRootsRequestSchema, answer),
  });
  assert.match((await call("text_chunk", { path })).content[0].text, /no root is set/);
});

Deno.test("calls go on without a client that is slow to answer, and its late answer counts", async () => {
  using place = scratch(FILES);
  const late = Promise.withResolvers();
  const prepare = (client) => client.setRequestHandler(ListRootsRequestSchema, () => late.promise);
  await using server = await start({ place, capabilities, prepare });
  assert.equal(await readNote(server), "of home");
  late.resolve(rootsOf(join(place.root, "a")));
  await eventually(async () => await readNote(server) === "of a", "the answer is taken");
});

Deno.test("a save that follows a change of roots waits for them, however slowly they are named", async () => {
  using place = scratch(FILES);
  const answers = [() => "a", () => sleep(1200, "b")];
  await using server = await startInHome(place, async () => rootsOf(join(place.root, await answers.shift()())));
  assert.equal(await readNote(server), "of a");
  await server.client.sendRootsListChanged();
  await server.value("recall_save", { key: "k", value: "saved in b" });
  await using named = await start({ place, options: ["--root", "b"] });
  assert.equal((await named.value("recall_get", { key: "k" })).value, "saved in b");
});
