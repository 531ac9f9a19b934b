import assert from "node:assert/strict";
import { lay, scratch, start } from "../../support/holdall.ts";
import { alter } from "../memory/support.ts";
import { codeServer } from "./support.ts";

Deno.test("a file that cannot be linked fails alone, and is named until it is mended", async (test) => {
  const endless = Array.from({ length: 9000 }, (_, n) => `export { a${n + 1} as a${n} } from "./chain";\n`).join("");
  await using server = await codeServer({
    "package.json": '{"name": "kiosk", "version": "1.0.0", "main": "package.json"}',
    "cli.ts": 'import pkg from "./package.json";\nimport own from "kiosk";\nexport function banner() {}\nbanner();\n',
    "chain.ts": endless,
    "other.ts": "export const a7 = 1;\n",
  });
  await server.value("recall_save", { key: "kite", value: "red" });
  const { errors } = await server.value("scanner_scan");
  assert.deepEqual(errors.map(({ file }) => file), ["chain.ts"]);
  assert.match(errors[0].message, /could not be resolved/);
  assert.deepEqual(await server.refs("banner"), ["cli.ts:4"]);
  assert.match((await server.value("refactor_refs", { symbol: "a7" })).notes[0], /chain\.ts/);
  assert.equal((await server.value("beacon_search", { query: "kite" })).results[0].key, "kite");
  lay(server.root, { "chain.ts": "export const a0 = 1;\n" });
  assert.deepEqual((await server.value("scanner_scan")).errors, []);

  await test.step("a name that comes or goes behind nested barrels is followed", async () => {
    lay(server.root, {
      "index.ts": 'export * from "./chain";\nexport * from "./inner";\n',
      "inner.ts": 'export * from "./cli";\nexport * from "./late";\n',
      "user.ts": 'import { fresh } from "./index";\n',
    });
    await server.value("scanner_scan");
    lay(server.root, { "late.ts": "export function fresh() {}\n" });
    assert.deepEqual(await server.refs("fresh"), ["user.ts:1"]);
    lay(server.root, { "chain.ts": "export function fresh() {}\n" });
    assert.deepEqual([await server.refs("chain.ts:fresh"), await server.refs("late.ts:fresh")], [["user.ts:1"], []]);
  });
});

Deno.test("nothing scanned from a folder is served by a server that is not granted it", async () => {
  using place = scratch({
    "kept.ts": 'import { payroll } from "../other/pay";\nexport function keptTotal() { payroll(); }\n',
    ".aws/login.ts": "export function payrollLogin() {}\n",
    "../other/pay.ts": 'import "payroll-kit";\n/** Pays the board. */\nexport function payroll() {}\n',
  });
  await using wide = await codeServer({}, { place, options: ["--root", ".", "--root", "../other", "--root", ".aws"] });
  await using narrow = await start({ place, options: ["--modules", "recall,beacon,query,patterns,diff,export"] });
  const seenBy = async (server) =>
    JSON.stringify([
      await server.value("query_find"),
      await server.value("beacon_search", { query: "payroll" }),
      await server.value("graph_export", { format: "json", includeMetadata: true }),
      await server.value("graph_diff"),
    ]);
  for (let round = 0; round < 2; round++) {
    assert.deepEqual(await wide.refs("payroll"), ["kept.ts:1", "kept.ts:2"]);
    await wide.value("graph_snapshot");
    assert.match(await seenBy(wide), /payrollLogin.*Pays the board/);
    const seen = await seenBy(narrow);
    assert.match(seen, /keptTotal/);
    assert.doesNotMatch(seen, /payroll|board|other\//i);
  }
});

Deno.test("a snapshot from 0.1.0, which names no roots, shows a scanned folder only while it is in the index", async () => {
  using place = scratch({ "kept.ts": "", "../other/pay.ts": 'import "payroll-kit";\nexport function payroll() {}\n' });
  const both = { place, options: ["--root", ".", "--root", "../other", "--store", "test"] };
  {
    await using server = await codeServer({}, both);
    await server.value("code_outline");
    await server.value("graph_snapshot");
  }
  alter(place, "DELETE FROM code_roots; INSERT INTO code_roots VALUES ('', '')");
  {
    await using narrow = await start({ place, options: ["--modules", "diff", "--store", "test"] });
    assert.doesNotMatch(JSON.stringify(await narrow.value("graph_diff")), /payroll|other\//);
  }
  lay(place.root, { "../other/pay.ts": "" });
  await using wide = await codeServer({}, both);
  await wide.value("code_outline");
  assert.match(JSON.stringify((await wide.value("graph_diff")).nodes.removed), /pay\.ts:payroll/);
});
