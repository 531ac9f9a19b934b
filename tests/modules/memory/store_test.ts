import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { MIGRATIONS } from "../../../src/store/schema.ts";
import { Store } from "../../../src/store/store.ts";
import { HOLDALL, scratch } from "../../support/holdall.ts";
import { alter, openGraph, sharingServer, startAll, storeDir, storeFile } from "./support.ts";

const POSIX = { ignore: Deno.build.os === "windows" };

function filledStore(place = scratch()) {
  using graph = openGraph(place);
  const recall = graph.recall;
  graph.store.write(() => {
    for (let at = 0; at < 200; at++) recall.set("", `k${at}`, "millet ".repeat(40));
  });
  return place;
}

const test = sharingServer();

/** A save fails with this error, the file stays as it is, and tools with no store go on. */
async function assertRefused(server, place, code, message) {
  const before = Deno.readFileSync(storeFile(place));
  for (const _ of ["first", "again"]) {
    const failure = await server.failure("recall_save", { key: "new", value: "millet ".repeat(50_000) });
    assert.equal(failure.code, code, failure.message);
    assert.match(failure.message, message);
    assert.ok(failure.message.includes(storeFile(place)) && failure.hint);
  }
  assert.deepEqual((await server.value("sqlite_query", { dbPath: ":memory:", sql: "SELECT 1" })).rows, [[1]]);
  assert.ok(Buffer.from(before).equals(Deno.readFileSync(storeFile(place))), "the file changed");
}

Deno.test("the first save makes a private store, which is one movable file once the server has stopped", async () => {
  using place = scratch();
  using copy = scratch();
  {
    await using server = await startAll({ place });
    assert.equal((await server.value("graph_stats")).totalNodes, 0);
    assert.ok(!existsSync(place.env.HOLDALL_DATA_DIR));
    await server.value("recall_save", { key: "k", value: "kept" });
    if (!POSIX.ignore) assert.equal(Deno.statSync(storeDir(place)).mode & 0o777, 0o700);
  }
  Deno.mkdirSync(storeDir(copy), { recursive: true });
  Deno.renameSync(storeFile(place), storeFile(copy));
  await using server = await startAll({ place, options: ["--data-dir", copy.env.HOLDALL_DATA_DIR] });
  assert.equal((await server.value("recall_get", { key: "k" })).value, "kept");
});

for (
  const [damage, spoil] of Object.entries({
    "is no database": () => new TextEncoder().encode("Dear diary, ".repeat(500)),
    "is cut short": (bytes) => bytes.subarray(0, bytes.length / 2),
    "has a page overwritten": (bytes) => {
      const page = Buffer.from(bytes).indexOf('"millet') & ~4095;
      return bytes.fill(0x55, page, page + 4096);
    },
  })
) {
  test(`a store that ${damage} is reported and left alone`, async (server, place) => {
    filledStore(place);
    Deno.writeFileSync(storeFile(place), spoil(Deno.readFileSync(storeFile(place))));
    await assertRefused(server, place, "internal_error", /is corrupt/);
  });
}

test("another program's database is left alone", async (server, place) => {
  Deno.mkdirSync(storeDir(place), { recursive: true });
  alter(place, "CREATE TABLE theirs(a)");
  await assertRefused(server, place, "internal_error", /other program/);
});

test("a newer schema is refused, also when it appears under a running server", async (server, place, restart) => {
  await server.value("recall_save", { key: "k", value: 1 });
  alter(place, "PRAGMA user_version = 99");
  assert.equal((await server.failure("recall_get", { key: "k" })).code, "unsupported");
  server = await restart();
  await assertRefused(server, place, "unsupported", /version 99, newer/);
});

// Root ignores a file's mode unless it gives up that right.
const AS_USER = Deno.uid() === 0 ? ["/usr/bin/setpriv", "--bounding-set=-dac_override", "--inh-caps=-all"] : [];

Deno.test("a read-only folder is reported", { ignore: POSIX.ignore || !existsSync(AS_USER[0] ?? "/") }, async () => {
  using place = filledStore();
  Deno.chmodSync(storeDir(place), 0o500);
  try {
    await using server = await startAll({ place, command: [...AS_USER, ...HOLDALL] });
    await assertRefused(server, place, "permission_denied", /read-only/);
  } finally {
    Deno.chmodSync(storeDir(place), 0o700);
  }
});

Deno.test("a save that the disk has no room for is reported, and loses nothing", POSIX, async () => {
  using place = filledStore();
  // A limit on the size of files stands in for a full disk, which only root could mount.
  const command = ["sh", "-c", 'trap "" XFSZ; ulimit -f 512; exec "$@"', "-", ...HOLDALL];
  await using server = await startAll({ place, command });
  await assertRefused(server, place, "internal_error", /is full/);
  assert.equal((await server.value("recall_query", { pattern: "%", limit: 999, keysOnly: true })).count, 200);
});

test("beacon_reindex mends a damaged index", async (server, place) => {
  filledStore(place);
  alter(place, "INSERT INTO search (rowid, title, body) VALUES (3000 * 1024, 'millet', 'millet')");
  assert.match((await server.failure("beacon_search", { query: "millet", maxResults: 300 })).hint, /beacon_reindex/);
  assert.deepEqual(await server.value("beacon_reindex"), { ok: true, entries: 200 });
  assert.equal((await server.value("beacon_search", { query: "millet", maxResults: 300 })).count, 200);
});

Deno.test("JSON that SQLite cannot read is not taken for a corrupt store", () => {
  using place = scratch(), graph = openGraph(place);
  assert.throws(() => graph.store.read((db) => db.all("SELECT json('{')")), { message: "malformed JSON" });
});

Deno.test("a migration runs once and keeps the data, and one that fails changes nothing", () => {
  using place = filledStore();
  const readWith = (step, sql) => {
    const store = new Store({ storeDir: storeDir(place), timeoutMs: 1000 }, [...MIGRATIONS, step]);
    try {
      return store.read((db) => db.value(sql));
    } finally {
      store.close();
    }
  };
  assert.throws(() => readWith((db) => db.exec("DELETE FROM memories; SELECT nonsense"), "SELECT 1"), /nonsense/);
  const addColumn = (db) => db.exec("ALTER TABLE memories ADD COLUMN pinned DEFAULT 1");
  assert.equal(readWith(addColumn, "SELECT sum(pinned) FROM memories"), 200);
  assert.equal(readWith(addColumn, "PRAGMA user_version"), MIGRATIONS.length + 1);
});
