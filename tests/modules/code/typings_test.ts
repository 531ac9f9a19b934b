import assert from "node:assert/strict";
import { lay } from "../../support/holdall.ts";
import { codeServer, lines } from "./support.ts";

Deno.test("JavaScript that is imported through a declaration file", async (test) => {
  await using server = await codeServer({
    "package.json": '{ "name": "pot", "main": "lib/main", "types": "types/index.d.ts" }',
    "lib/main.js": lines("class Pot { boil() {} }", "function brew() {}", "module.exports = { Pot, brew };"),
    "lib/other.js": "function brew() {}\nmodule.exports = { brew };\n",
    "types/index.d.ts": 'import { Pot } from "./pot";\nexport { Pot };\nexport function brew(): Pot;\n',
    "types/pot.d.ts": "export class Pot { boil(): void }\n",
    "pot.test.js": 'const { brew } = require("./");\nbrew().boil();\n',
    "slug.mjs": "export default function slug() {}\nconsole.log(1);\n",
    "slug.d.mts": "export default function slugify(): void;\n",
    "slug.test.ts": 'import named from "./slug.mjs";\nnamed();\n',
  });
  const tests = async (args) => (await server.value("code_impact", args)).tests;

  await test.step("has its callers and tests", async () => {
    assert.deepEqual(await tests({ symbol: "main.js:brew" }), ["pot.test.js"]);
    assert.deepEqual(await tests({ symbol: "other.js:brew" }), []);
    assert.deepEqual(await server.refs("Pot.boil"), ["pot.test.js:2"]);
    assert.deepEqual(await tests({ symbol: "slug" }), ["slug.test.ts"]);
    assert.deepEqual(await tests({ files: ["slug.mjs:2"] }), ["slug.test.ts"]);
  });
  await test.step("is renamed with its declaration and its uses", async () => {
    const { conflicts, ...texts } = await server.renamed("main.js:brew", "steep");
    assert.deepEqual(conflicts, []);
    assert.deepEqual(Object.keys(texts).sort(), ["lib/main.js", "pot.test.js", "types/index.d.ts"]);
    assert.doesNotMatch(Object.values(texts).join(), /brew/);
  });
  await test.step("is not unused, until another file is the package's entry", async () => {
    const unused = async () => (await server.value("query_find", { unused: true })).results.map(({ id }) => id);
    assert.deepEqual(await unused(), ["lib/other.js:brew"]);
    lay(server.root, { "package.json": '{ "main": "lib/other.js", "types": "types/index.d.ts" }' });
    assert.deepEqual(await unused(), ["lib/main.js:Pot", "lib/main.js:brew"]);
  });
  await test.step("has its tests where the declarations only name the package", async () => {
    lay(server.root, {
      "urn/package.json": '{ "name": "urn", "types": "types.d.ts" }',
      "urn/types.d.ts": 'declare module "urn" { export function pour(): void }\n',
      "urn/index.js": "exports.pour = function () {};\n",
      "urn/urn.test.js": 'require("./").pour();\n',
    });
    assert.deepEqual(await tests({ symbol: "index.js:pour" }), ["urn/urn.test.js"]);
    const { hint } = await server.failure("code_impact", { symbol: "urn/index.js:urn" });
    assert.match(hint, /That file declares urn\/index.js:pour\./);
  });
});

Deno.test("a Python property's name means its getter", async () => {
  await using server = await codeServer({
    "a.py": lines("class A:", "  @property", "  def b(self): pass", "  @b.setter", "  def b(self, to): pass"),
  });
  assert.equal((await server.value("refactor_refs", { symbol: "A.b" })).symbol, "a.py:A.b");
});

Deno.test("an interface that describes JavaScript of another name leads to it by a guess", async () => {
  await using server = await codeServer({
    "package.json": '{ "main": "index.js", "types": "index.d.ts" }',
    "index.js": lines("class Hooks { eject() {} }", "exports.hooks = new Hooks();"),
    "index.d.ts": lines("interface HookList { eject(): void }", "export const hooks: HookList;"),
    "hooks.test.ts": lines('import { hooks } from "./";', "hooks.eject();"),
  });
  assert.deepEqual(await server.refs("Hooks.eject"), ["hooks.test.ts:2?"]);
  assert.deepEqual((await server.value("code_impact", { symbol: "Hooks.eject" })).tests, ["hooks.test.ts"]);
});

Deno.test("a Python method that a library's base or a protocol may call is not unused", async () => {
  await using server = await codeServer({
    "a.py": lines(
      "import logging\nfrom typing import Protocol",
      "class Quiet(logging.Filter): pass",
      "class Quieter(Quiet):\n  def filter(self): pass\n  def _spare(self): pass",
      "class Closes(Protocol):\n  def on_close(self): pass",
      "class Door:\n  def on_close(self): pass\n  def spare(self): pass",
      "def shut(one: Closes): one.on_close()",
      "shut(Door()), Quieter()",
    ),
  });
  await server.value("scanner_scan");
  const { results } = await server.value("query_find", { unused: true });
  assert.deepEqual(results.map(({ id }) => id), ["a.py:Door.spare", "a.py:Quieter._spare"]);
});
