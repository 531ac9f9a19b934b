import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { Sessions } from "../../../src/protocol/http/sessions.ts";
import { createPolicy } from "../../../src/sandbox/policy.ts";
import { startHost } from "../../../src/start.ts";
import { eventually } from "../../support/holdall.ts";
import { startHttp } from "../../support/http.ts";

const database = (owner) => ({ sql: `CREATE TABLE t(owner); INSERT INTO t VALUES ('${owner}')` });
const FILES = { "a.db": database("a"), "b.db": database("b") };
const initialize = (protocolVersion = "2025-06-18") => ({
  jsonrpc: "2.0",
  id: 0,
  method: "initialize",
  params: { protocolVersion, capabilities: {}, clientInfo: { name: "tests", version: "1" } },
});

Deno.test("among callers over HTTP", async (t) => {
  await using http = await startHttp({ files: FILES, options: ["--modules", "sqlite", "--log-level", "warn"] });

  await t.step("each revision before 2026 is answered in kind, with a session", async () => {
    for (const revision of ["2025-03-26", "2025-06-18", "2025-11-25"]) {
      const { text, headers } = await http.rpc(initialize(revision));
      assert.ok(text.includes(`"protocolVersion":"${revision}"`) && headers["mcp-session-id"]);
    }
  });

  await t.step("a message typed for curl is served", async () => {
    const headers = { accept: "*/*" };
    assert.ok((await http.rpc({ id: 1, method: "initialize" }, { headers })).headers["mcp-session-id"]);
    const params = { name: "sqlite_status", arguments: null };
    assert.match((await http.rpc({ id: 1, method: "tools/call", params }, { headers })).text, /structuredContent/);
  });

  await t.step("no one sees another's open database, and an ended session is 404", async () => {
    const [one, two, modern] = [await http.connect(), await http.connect(), await http.connect({ modern: true })];
    const owner = async ({ call }) => {
      const { structuredContent, content } = await call("sqlite_query", { sql: "SELECT owner FROM t" });
      return structuredContent?.rows[0][0] ?? JSON.parse(content[0].text).message;
    };
    await one.call("sqlite_open", { path: "a.db" });
    assert.equal(await owner(two), "No database is open");
    await two.call("sqlite_open", { path: "b.db" });
    assert.match((await modern.call("sqlite_open", { path: "a.db" })).structuredContent.message, /dbPath/);
    await http.rest("sqlite_open", { path: "a.db" });
    assert.deepEqual([await owner(one), await owner(two), await owner(modern)], ["a", "b", "No database is open"]);
    assert.equal((await http.rest("sqlite_query", { sql: "SELECT 1" })).json.error, "No database is open");

    const headers = { "mcp-session-id": one.transport.sessionId };
    await one.transport.terminateSession();
    assert.equal((await http.rpc({ id: 1, method: "ping" }, { headers })).status, 404);
    assert.equal(await owner(two), "b");
  });

  await t.step("50 of them, making 2,000 queries, all get their own answers", async () => {
    const answered = await Promise.all(Array.from({ length: 50 }, async (_, caller) => {
      const [owner, kind] = ["ab"[caller % 2], ["session", "modern", "rest"][caller % 3]];
      const { call } = kind === "rest"
        ? { call: async (name, args) => (await http.rest(name, args)).json }
        : await http.connect({ modern: kind === "modern" });
      await call("sqlite_open", { path: `${owner}.db` });
      const source = kind === "session" ? {} : { dbPath: `${owner}.db` };
      let round = 0;
      for (; round < 40; round++) {
        const result = await call("sqlite_query", {
          ...source,
          sql: "SELECT owner, ?, ? FROM t",
          params: [caller, round],
        });
        assert.deepEqual(result.structuredContent?.rows, [[owner, caller, round]]);
      }
      return round;
    }));
    assert.equal(answered.reduce((sum, count) => sum + count), 2000);
  });
});

Deno.test("sessions expire when idle, and at the cap the longest idle gives way", async () => {
  const host = await startHost({ policy: createPolicy({ logLevel: "error" }), modules: [] });
  const sessions = new Sessions(host, { most: 2, idleMs: 1000 });
  const begin = async (completed) => {
    const headers = { accept: "application/json, text/event-stream", "content-type": "application/json" };
    const request = new Request("http://localhost/mcp", { method: "POST", headers });
    const response = await sessions.begin(request, initialize(), { completed });
    await response.text();
    return response.headers.get("mcp-session-id");
  };
  const lives = (id) => Promise.try(() => sessions.find(id)).then(() => true, () => false);
  try {
    const stream = Promise.withResolvers();
    const [busy, idle] = [await begin(stream.promise), await begin(Promise.resolve())];
    const third = await begin(new Promise(() => {}));
    assert.deepEqual([await lives(busy), await lives(idle)], [true, false]);
    await assert.rejects(begin(Promise.resolve()), { status: 429 });
    stream.resolve();
    await sleep(100);
    assert.ok(await lives(busy));
    await eventually(async () => !await lives(busy), "the idle session expires");
    assert.ok(await lives(third));
  } finally {
    await sessions.close();
    await host.close();
  }
});
