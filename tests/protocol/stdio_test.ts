import assert from "node:assert/strict";
import { ENDLESS, eventually, PETS, runCli, scratch, start } from "../support/holdall.ts";

const request = (id, method, params) => JSON.stringify({ jsonrpc: "2.0", id, method, params });
const call = (id, name, args) => request(id, "tools/call", { name, arguments: args });

async function pipe(input) {
  using place = scratch({ "pets.db": PETS });
  const { code, stdout } = await runCli([], place, { input });
  assert.equal(code, 0);
  return stdout.split("\n").slice(0, -1).map((line) => JSON.parse(line));
}

for (const modern of [false, true]) {
  Deno.test(`the official ${modern ? "2.x client at 2026-07-28" : "1.x client"} lists and calls`, async () => {
    await using holdall = await start({ modern, files: { "pets.db": PETS } });
    if (modern) assert.equal(holdall.client.getNegotiatedProtocolVersion(), "2026-07-28");
    assert.ok((await holdall.client.listTools()).tools.some(({ name }) => name === "sqlite_query"));
    await holdall.value("sqlite_open", { path: "pets.db" });
    assert.deepEqual((await holdall.value("sqlite_query", { sql: "SELECT name FROM pets" })).rows, [["Ash"]]);
    await assert.rejects(holdall.call("sqlite_qury"), /sqlite_query/);
  });
}

Deno.test("each revision before 2026 is answered in kind", async () => {
  for (const protocolVersion of ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"]) {
    const [reply] = await pipe(request(1, "initialize", { protocolVersion }));
    assert.equal(reply.result.protocolVersion, protocolVersion);
  }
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
  const lines = ["{oops", '{"id":5}', "x".repeat(17 << 20), deep, call(8, "health_ping")];
  const replies = await pipe(lines.join("\n"));
  assert.deepEqual(replies.map(({ id, error }) => [id, error?.code]), [
    [null, -32700],
    [5, -32600],
    [null, -32600],
    [7, -32600],
    [8, undefined],
  ]);
});

Deno.test("at end of input an endless call does not keep the server alive", async () => {
  const replies = await pipe(`${call(1, "sqlite_query", { dbPath: ":memory:", sql: ENDLESS })}\n${request(2, "ping")}`);
  assert.deepEqual(replies.filter(({ result }) => !result.isError).map(({ id }) => id), [2]);
});

Deno.test("a call is logged as one line without its arguments or result", async () => {
  await using holdall = await start();
  await holdall.value("sqlite_query", { dbPath: ":memory:", sql: "SELECT 'private'" });
  const line = JSON.parse(await eventually(holdall.stderr, "the call is logged"));
  assert.deepEqual(Object.keys(line), ["time", "level", "tool", "ms", "outcome"]);
  assert.deepEqual([line.tool, line.outcome], ["sqlite_query", "ok"]);
});
