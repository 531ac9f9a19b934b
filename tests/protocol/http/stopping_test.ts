import assert from "node:assert/strict";
import { descendants, isRunning } from "../../../scripts/lib/processes.ts";
import { ENDLESS, eventually } from "../../support/holdall.ts";
import { startHttp } from "../../support/http.ts";

const WAITER = `export default { name: "waiter", tools: [{
  name: "wait", description: "Waits", input: { properties: { ms: { type: "number" } } },
  run: ({ ms }, { signal }) => new Promise((resolve) => {
    console.log("waiting");
    setTimeout(resolve, ms, "done");
    signal.onabort = () => resolve("half done");
  }),
}] };`;
const SERVER = { files: { "waiter.js": WAITER }, options: ["--modules", "sqlite", "--plugin", "waiter.js"] };
const count = (http, text) => http.stderr().split(text).length - 1;
const waitCall = (id, ms) => ({ id, method: "tools/call", params: { name: "wait", arguments: { ms } } });

Deno.test("a cancel or a dropped connection stops the call, however it was made", async () => {
  await using http = await startHttp(SERVER);
  const [legacy, modern] = [await http.connect(), await http.connect({ modern: true })];
  const headers = { "mcp-session-id": legacy.transport.sessionId };
  const ways = {
    "REST, dropped": (signal) => http.rest("wait", { ms: 60_000 }, { signal }),
    "a session, cancelled": (signal) => legacy.call("wait", { ms: 60_000 }, { signal }),
    "a session, dropped": (signal) => http.rpc(waitCall("dropped", 60_000), { headers, signal }),
    "no session, dropped": (signal) => http.rpc(waitCall(1, 60_000), { signal, headers: { accept: "*/*" } }),
    "2026, cancelled": (signal) => modern.call("wait", { ms: 60_000 }, { signal }),
  };
  for (const [before, [way, call]] of Object.entries(ways).entries()) {
    const abort = new AbortController();
    const rejected = assert.rejects(call(abort.signal));
    await eventually(() => count(http, "waiting\n") > before, `it runs: ${way}`);
    abort.abort();
    await rejected;
    await eventually(() => count(http, '"outcome":"cancelled"') > before, `it stops: ${way}`, 10_000);
  }

  const stream = http.rpc(waitCall("twice", 60_000), { headers });
  await eventually(() => count(http, "waiting\n") === 6, "it runs");
  assert.equal((await http.rpc(waitCall("twice", 0), { headers })).status, 400);
  await http.rpc({ method: "notifications/cancelled", params: { requestId: "twice" } }, { headers });
  assert.equal((await stream).text, "", "a cancelled call's stream ends with no reply");
  assert.equal((await legacy.call("wait", { ms: 0 })).structuredContent.result, "done");
});

Deno.test("a dropped connection kills a running query", { ignore: Deno.build.os !== "linux" }, async () => {
  await using http = await startHttp({ options: ["--modules", "sqlite"] });
  const abort = new AbortController();
  const rejected = assert.rejects(
    http.rest("sqlite_query", { dbPath: ":memory:", sql: ENDLESS }, { signal: abort.signal }),
  );
  const cell = await eventually(() => descendants(http.pid)[0], "its cell starts");
  abort.abort();
  await rejected;
  await eventually(() => !isRunning(cell), "the cell is gone", 10_000);
});

Deno.test("SIGTERM lets running calls finish, and open streams do not hold it up", {
  ignore: Deno.build.os === "windows",
}, async () => {
  await using http = await startHttp(SERVER);
  const [legacy, modern] = [await http.connect(), await http.connect({ modern: true })];
  await modern.client.listen({ resourceSubscriptions: ["sqlite://schema"] });
  const calls = [legacy.call("wait", { ms: 1000 }), http.rest("wait", { ms: 300 }).then(({ json }) => json)];
  await eventually(() => count(http, "waiting\n") === 2, "the last call runs");
  assert.equal(await http.stop(), 0);
  assert.deepEqual((await Promise.all(calls)).map(({ structuredContent }) => structuredContent.result), [
    "done",
    "done",
  ]);
  await assert.rejects(http.send("/health"), { code: "ECONNREFUSED" });
});
