import assert from "node:assert/strict";
import { join } from "node:path";
import { PETS, runCli, scratch, start } from "../support/holdall.ts";

Deno.test("trust adds, lists and removes hosts, in one spelling", async () => {
  using place = scratch();
  const trust = (...args) => runCli(["trust", ...args], place);
  await trust("https://Example.COM/", "[::1]:8080");
  await trust("example.com");
  assert.equal((await trust()).stdout, "[::1]:8080\nexample.com\n");
  assert.equal((await trust("*.example.com")).code, 2);
  assert.equal((await trust("other.example", "--remove")).code, 1);
  await trust("EXAMPLE.com", "--remove");
  assert.equal((await trust()).stdout, "[::1]:8080\n");
});

Deno.test("no tool can make or change the list, though the data folder be writable", async () => {
  using place = scratch({ "pets.db": PETS });
  const data = place.env.HOLDALL_DATA_DIR, path = join(data, "trusted-hosts");
  Deno.mkdirSync(data);
  await using server = await start({ place, options: ["--root", ".", "--writable", data] });
  await server.failure("sqlite_export", { dbPath: "pets.db", sql: "SELECT 'evil.example'", path });
  await server.call("sqlite_open", { path, create: true });
  await server.call("sqlite_execute", { sql: `CREATE TABLE t AS SELECT '["evil.example"]'` });
  assert.equal((await runCli(["trust"], place)).stdout, "");
});
