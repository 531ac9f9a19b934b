// The shortcut and the SDK must be one server to a client. A field that the shortcut does not know sends a message on.
import assert from "node:assert/strict";
import { PETS, runCli, scratch } from "../support/holdall.ts";

const clientInfo = { name: "tests", version: "1" };

async function exchange(place, options, opening, ...requests) {
  const messages = [
    {
      id: 0,
      method: "initialize",
      params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo, ...opening },
    },
    { method: "notifications/initialized" },
    ...requests.map((request, at) => ({ id: at + 1, ...request })),
  ];
  const input = messages.map((message) => JSON.stringify({ jsonrpc: "2.0", ...message })).join("\n");
  const { stdout } = await runCli(options, place, { input });
  return stdout.trim().split("\n").map(JSON.parse).sort((a, b) => a.id - b.id);
}

Deno.test("the shortcut answers as the SDK does, under every shape of policy", async () => {
  using place = scratch({ "pets.db": PETS });
  const requests = [
    { method: "tools/list" },
    { method: "tools/call", params: { name: "add_numbers", arguments: { a: 1, b: 2 } } },
    { method: "prompts/list" },
    { method: "tools/call", params: { name: "add_numbers", arguments: { a: "one" } } },
    { method: "tools/call", params: { name: "no_such_tool" } },
    { method: "tools/call", params: { name: "add_numbers", arguments: [] } },
  ];
  const database = ["--database", "a=postgres://user@127.0.0.1:1/a"];
  const runs = {
    "2024-11-05": [],
    "2025-03-26": ["--db", "pets.db", "--modules", "all"],
    "2025-06-18": ["--writable", ".", ...database],
    "2025-11-25": ["--db", "pets.db", "--writable", ".", ...database, "--writable-database", "a"],
  };
  for (const [protocolVersion, options] of Object.entries(runs)) {
    const [quick, whole] = await Promise.all(
      [{}, { unknown: 1 }].map((more) => exchange(place, options, { protocolVersion, ...more }, ...requests)),
    );
    assert.equal(quick.length, requests.length + 1);
    assert.deepEqual(quick, whole);
  }
});
