import assert from "node:assert/strict";
import { DatabaseSync } from "node:sqlite";
import { descendants } from "../../../scripts/lib/processes.ts";
import { fuzzing } from "../../support/fuzz.ts";
import { eventually, scratch } from "../../support/holdall.ts";
import { pages, startAll, storeDir, storeFile } from "./support.ts";

const keysOf = async (server, tool, args) =>
  new Set((await pages(server, tool, args)).flatMap(({ results }) => results.map(({ key }) => key)));
const savedKeys = (server) => keysOf(server, "recall_query", { pattern: "%", keysOnly: true, limit: 10_000 });
const foundKeys = (server) => keysOf(server, "beacon_search", { query: "lentil", maxResults: 10_000 });

Deno.test("four processes that create and fill one store at once see no error and lose nothing", async () => {
  using place = scratch();
  await using stack = new AsyncDisposableStack();
  const servers = await Promise.all([0, 1, 2, 3].map(async () => stack.use(await startAll({ place }))));
  // Their cells are then running, so the first saves really race to create the file.
  await Promise.all(servers.map(savedKeys));
  await Promise.all(servers.map(async (server, writer) => {
    for (let at = 0; at < 50; at++) await server.value("recall_save", { key: `${writer}/${at}`, value: "lentil" });
  }));
  for (const server of servers) assert.equal((await savedKeys(server)).size, 200);
  assert.equal((await foundKeys(servers[0])).size, 200);
});

Deno.test("every acknowledged save is there after SIGKILL", { ignore: Deno.build.os !== "linux" }, async () => {
  using place = scratch();
  const acknowledged = new Set();
  for (let round = 0; round < Math.min(fuzzing(3).numRuns, 60); round++) {
    await using server = await startAll({ place });
    const saving = Promise.allSettled([0, 1, 2].map(async (lane) => {
      for (let at = 0;; at++) {
        const key = `${round}/${lane}/${at}`;
        await server.value("recall_save", { key, value: "lentil ".repeat(1 + at % 7 * 300) });
        acknowledged.add(key);
      }
    }));
    // The first kill falls about when the store is made, and the rest among saves.
    const before = acknowledged.size;
    await eventually(() => round ? acknowledged.size > before : descendants(server.pid).length, "it is at work");
    await new Promise((done) => setTimeout(done, (60 + round * 37) % 150));
    for (const pid of [...descendants(server.pid), server.pid]) Deno.kill(pid, "SIGKILL");
    await saving;
  }
  await using server = await startAll({ place });
  const saved = await savedKeys(server);
  assert.deepEqual([...acknowledged.difference(saved)], []);
  assert.deepEqual(await foundKeys(server), saved);
  using db = new DatabaseSync(storeFile(place));
  assert.equal(db.prepare("PRAGMA integrity_check").get().integrity_check, "ok");
});

Deno.test("a store that stays locked is busy to writers, and open to readers", async () => {
  using place = scratch();
  await using patient = await startAll({ place });
  await using hasty = await startAll({ place, options: ["--timeout", "3"] });
  await patient.value("recall_save", { key: "k", value: 1 });
  using db = new DatabaseSync(storeFile(place));
  db.exec("BEGIN IMMEDIATE");
  const waiting = patient.value("recall_save", { key: "k", value: 2 });
  assert.equal((await hasty.value("recall_get", { key: "k" })).value, 1);
  assert.equal((await hasty.failure("recall_save", { key: "k", value: 3 })).code, "busy");
  db.exec("COMMIT");
  await waiting;
  assert.equal((await hasty.value("recall_get", { key: "k" })).value, 2);
});

Deno.test("saves go to a new store once the old one is deleted", { ignore: Deno.build.os === "windows" }, async () => {
  using place = scratch();
  await using first = await startAll({ place });
  await using second = await startAll({ place });
  await first.value("recall_save", { key: "old", value: 1 });
  Deno.removeSync(storeDir(place), { recursive: true });
  await second.value("recall_save", { key: "b", value: 1 });
  await first.value("recall_save", { key: "a", value: 1 });
  assert.deepEqual([await savedKeys(first), await savedKeys(second)], [new Set("ab"), new Set("ab")]);
});
