import assert from "node:assert/strict";
import { ENDLESS, eventually, PETS, runCli, scratch, start } from "../support/holdall.ts";

const request = (id, method, params) => JSON.stringify({ jsonrpc: "2.0", id, method, params });
const call = (id, name, args) => request(id, "tools/call", { name, arguments: args });

const OPTIONS = ["--modules", "sqlite,health"];

async function pipe(input) {
  using place = scratch({ "pets.db": PETS });
  const { code, stdout } = await runCli(OPTIONS, place, { input });
  assert.equal(code, 0);
  return stdout.split("\n").slice(0, -1).map((line) => JSON.parse(line));
}

for (const modern of [false, true]) {
  Deno.test(`the official ${modern ? "2.x client at 2026-07-28" : "1.x client"} lists and calls, and the log holds no data`, async () => {
    await using holdall = await start({ modern, options: OPTIONS, files: { "pets.db": PETS } });
    if (modern) assert.equal(holdall.client.getNegotiatedProtocolVersion(), "2026-07-28");
    assert.ok((await holdall.client.listTools()).tools.some(({ name }) => name === "sqlite_query"));
    await holdall.value("sqlite_open", { path: "pets.db" });
    assert.deepEqual((await holdall.value("sqlite_query", { sql: "SELECT name FROM pets" })).rows, [["Ash"]]);
    await assert.rejects(holdall.call("sqlite_qury"), /sqlite_query/);
    const line = JSON.parse(
      await eventually(() => /.*"sqlite_query".*\n/.exec(holdall.stderr()), "the call is logged"),
    );
    assert.deepEqual([Object.keys(line), line.outcome], [["time", "level", "tool", "ms", "outcome"], "ok"]);
  });
}

Deno.test("each revision before 2026 is answered in kind", async () => {
  const revisions = ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"];
  const asked = [...revisions, "1999-01-01"].map((protocolVersion, id) =>
    request(id, "initialize", { protocolVersion })
  );
  const replies = await pipe(asked.join("\n"));
  assert.deepEqual(replies.map(({ result }) => result.protocolVersion), [...revisions, "2025-11-25"]);
});

Deno.test("hand-piped lines are served, with a BOM, CRLF, blank lines and no last newline", async () => {
  const replies = await pipe(
    `\ufeff${request(1, "initialize")}\r\n\r\n\n${call(2, "sqlite_open", { path: "pets.db" })}\n` +
      call(3, "sqlite_query", { sql: "SELECT name, '\u2028' FROM pets" }),
  );
  assert.deepEqual(replies.map(({ id }) => id), [1, 2, 3]);
  assert.deepEqual(replies[2].result.structuredContent.rows, [["Ash", "\u2028"]]);
});

Deno.test("each bad line gets its error, and the next is served without initialize", async () => {
  const deep = `{"jsonrpc":"2.0","id":7,"method":"ping","params":{"a":${"[".repeat(1e5)}${"]".repeat(1e5)}}}`;
  const theirError = '{"jsonrpc":"2.0","id":null,"error":{"code":-32700,"message":"Parse error"}}';
  const lines = ["{oops", '{"id":5}', "x".repeat(17 << 20), deep, theirError, call(8, "health_ping", null)];
  const replies = await pipe(lines.join("\n"));
  assert.deepEqual(replies.map(({ id, error }) => [id, error?.code]), [
    [null, -32700],
    [5, -32600],
    [null, -32600],
    [7, -32600],
    [8, undefined],
  ]);
});

Deno.test("a batch gets one list of replies, without those that are cancelled or outlast the input", async () => {
  const endless = (id) => call(id, "sqlite_query", { dbPath: ":memory:", sql: ENDLESS });
  const cancel = request(undefined, "notifications/cancelled", { requestId: 3 });
  const batches = [
    [],
    Array(101).fill(1),
    [request(1, "ping", null), '{"id":2}', endless(3), request(4, "no/such")],
    [cancel],
    [endless(5), request(6, "ping")],
  ];
  const replies = await pipe(batches.map((batch) => `[${batch}]`).join("\n"));
  const brief = (reply) => Array.isArray(reply) ? reply.map(brief).sort() : `${reply.id} ${reply.error?.code ?? "ok"}`;
  assert.deepEqual(replies.map(brief), ["null -32600", "null -32600", ["1 ok", "2 -32600", "4 -32601"], ["6 ok"]]);
});
