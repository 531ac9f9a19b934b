import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { parseDiff } from "../../../src/modules/code/navigate/diff.ts";
import { lay } from "../../support/holdall.ts";
import { codeServer, lines } from "./support.ts";

const SHOP = {
  "src/price.ts": lines(
    'import { RATE } from "./rate";',
    "/** Without tax. */",
    "export function net(gross: number): number {",
    "  const round = (n: number) => Math.round(n);",
    "  return round(gross / RATE);",
    "}",
    "",
    "export function label(amount: number) {",
    "  return amount.toFixed(2);",
    "}",
  ),
  "src/rate.ts": "export const RATE = 1.2;\nexport function forgotten() { forgotten(); }\n",
  "src/till.ts": lines(
    'import { net } from "./price";',
    "export interface Till { sum(): number; limit?: number }",
    "export class Cash implements Till { sum() { return net(1); } }",
    "export class Card implements Till { sum() { return 2; } idle() {} }",
    "export const close = (till: Till) => till.sum();",
    "export const swipe = () => new Card().sum();",
    "export const loose = (any: any) => any.sum();",
  ),
  "src/app.ts": 'import { label } from "./price";\nconsole.log(label(1));\n',
  "test/close.test.ts": 'import { close } from "../src/till";\ntest(() => close({ sum: () => 1, limit: 2 }));\n',
  "test/swipe.test.ts": 'import { swipe } from "../src/till";\ntest(() => swipe());\n',
  "test/loose.test.ts": 'import { loose } from "../src/till";\ntest(() => loose(1));\n',
  "test/app.js": 'require("./helper");\n',
  "test/helper.js": 'require("../src/app");\n',
  "py/lib.py": "def area():\n    return 1\n",
  "py/conftest.py": "from lib import area\n\ndef shape():\n    return area()\n",
  "py/test_shape.py": "def test_shape(shape):\n    assert shape\n",
  "views/Page.kt": "val text = label(1)\n",
  ".git/info/exclude": "scratch.ts\n",
  "scratch.ts": "export function net() {}\n",
};

const diffOf = (path, hunk) => lines(`diff --git a/${path} b/${path}`, `--- a/${path}`, `+++ b/${path}`, ...hunk);

Deno.test("outlines, impact and symbols", async (test) => {
  await using server = await codeServer(SHOP);
  const impact = (args) => server.value("code_impact", args), outline = (args) => server.value("code_outline", args);

  await test.step("a file's outline nests, and a folder's puts the most used first", async () => {
    assert.deepEqual((await outline({ path: "src/price.ts" })).outline.split("\n"), [
      "3-6 export function net(gross: number): number",
      " 4-4 const round = (n: number)",
      "8-10 export function label(amount: number)",
    ]);
    const map = await outline();
    assert.match(map.outline, /^src\/till.ts: close swipe loose .*\nsrc\/price.ts: net label\n[^]*test\/app.js/);
    assert.deepEqual(map.notes, ["Files in other languages were not read: 1 .kt"]);
    assert.match((await outline({ path: "scratch.ts" })).outline, /^1-1 export function net/);
    assert.equal((await server.failure("code_outline", { path: "views/Page.kt" })).code, "unsupported");
    assert.equal((await server.failure("code_outline", { path: "absent" })).code, "not_found");
    assert.equal((await server.failure("code_outline", { path: ".git" })).code, "permission_denied");
  });
  await test.step("impact passes through an interface, but not to a sibling's callers", async () => {
    assert.deepEqual(await impact({ symbol: "net" }), {
      changed: ["src/price.ts:net"],
      callers: [["src/till.ts:Cash.sum"], ["src/till.ts:close"]],
      tests: ["test/close.test.ts"],
      guessed: [],
      truncated: false,
    });
    const { callers, tests, guessed } = await impact({ symbol: "Cash.sum", depth: 1 });
    assert.deepEqual(callers, [["src/till.ts:close", "src/till.ts:loose"]]);
    assert.deepEqual(tests, ["test/close.test.ts", "test/loose.test.ts"]);
    assert.deepEqual(guessed, ["src/till.ts:loose", "test/loose.test.ts"]);
  });
  await test.step("tests are reached through a file's own code, helpers and fixtures", async () => {
    const { tests, notes } = await impact({ files: ["src/price.ts:9"], depth: 0 });
    assert.deepEqual(tests, ["test/app.js"]);
    assert.match(notes[0], /views\/Page.kt/);
    assert.deepEqual((await impact({ symbol: "area" })).tests, ["py/test_shape.py"]);
  });
  await test.step("callers behind a guess are counted, and listed on request", async () => {
    const far = Array.from({ length: 9 }, (_, n) => `export const far${n} = () => near(1);`);
    lay(server.root, { "far.ts": lines("class Gate { lift() {} }", "const near = (any: any) => any.lift();", ...far) });
    const few = await impact({ symbol: "lift" }), all = await impact({ symbol: "lift", maxTokens: 2000 });
    assert.deepEqual([few, all].map(({ guessed, truncated }) => [guessed.length, truncated]), [[6, true], [10, false]]);
    assert.match(few.notes[0], /1 \+ 9 callers/);
  });
  await test.step("the same question sees an edit", async () => {
    const callers = async () => (await impact({ symbol: "Card.idle" })).callers.flat();
    const using = (name) => ({ "idle.ts": `import { Card } from "./src/till";\nconst ${name} = new Card().idle();\n` });
    assert.deepEqual([await callers(), await callers()], [[], []]);
    lay(server.root, using("early"));
    assert.deepEqual(await callers(), ["idle.ts:early"]);
    rmSync(join(server.root, "idle.ts"));
    assert.deepEqual(await callers(), []);
  });
  await test.step("a name is ambiguous beside a field, but not beside its own prototype or constructor", async () => {
    lay(server.root, {
      "names/a.ts": "export interface Box { girth: number }\n",
      "names/b.ts": "export function girth() {}\n",
      "names/latch.h": "int latch(void);\n",
      "names/latch.c": "int latch(void) { return 1; }\n",
      "names/Hinge.java": "class Hinge { Hinge() {} }\n",
    });
    const { message } = await server.failure("code_impact", { symbol: "girth" });
    assert.match(message, /names\/b.ts:girth, names\/a.ts:Box.girth$/);
    assert.deepEqual((await impact({ symbol: "latch" })).changed, ["names/latch.c:latch"]);
    assert.deepEqual((await impact({ symbol: "Hinge" })).changed, ["names/Hinge.java:Hinge"]);
    rmSync(join(server.root, "names"), { recursive: true });
  });
  await test.step("a symbol is not unused while a file that is not read has its name", async () => {
    const unused = async () => {
      const { results } = await server.value("query_find", { unused: true, where: { file: "src/rate.ts" } });
      return results.map(({ name }) => name);
    };
    for (const [file, text] of [["run.sh", "node $forgotten"], ["x.min.js", "forgotten()"], ["bad.py", "'forgotten"]]) {
      lay(server.root, { [file]: text.replace("forgotten", "forgotten2") });
      assert.deepEqual(await unused(), ["forgotten"]);
      lay(server.root, { [file]: text });
      assert.deepEqual(await unused(), [], file);
      rmSync(join(server.root, file));
    }
  });
  await test.step("a diff counts whether it is applied or not", async () => {
    const changed = async (hunk) => (await impact({ diff: diffOf("src/price.ts", hunk) })).changed;
    const head = " export function label(amount: number) {", body = "  return amount.toFixed(2);";
    assert.deepEqual(await changed(["@@ -2,2 +8,2 @@", head, "-old", `+${body}`]), ["src/price.ts:label"]);
    assert.deepEqual(await changed(["@@ -8,2 +2,2 @@", head, `-${body}`, "+new"]), ["src/price.ts:label"]);
    assert.deepEqual(await changed(["@@ -9 +8,0 @@", "-gone();"]), ["src/price.ts:label"]);
    const imported = ["@@ -0,0 +1 @@", '+import { RATE } from "./rate";'];
    assert.deepEqual(await changed(imported), ["src/price.ts"]);
    assert.deepEqual(await changed([...imported, "@@ -9 +8,0 @@", "-gone();"]), ["src/price.ts:label"]);
    lay(server.root, { "cjs.js": 'var b = require("b");\nfunction go() { b(); }\n' });
    const rewired = [
      "@@ -1,2 +1,2 @@",
      '-var a = require("a");',
      "-",
      '+var b = require("b");',
      "+function go() { b(); }",
    ];
    assert.deepEqual((await impact({ diff: diffOf("cjs.js", rewired) })).changed, ["cjs.js:go"]);
    assert.match((await impact({ diff: diffOf("README.md", imported) })).notes[0], /README.md/);
    for (const args of [{}, { diff: "words" }, { files: ["src/price.ts:90-99"] }]) {
      assert.equal((await server.failure("code_impact", args)).code, "invalid_input");
    }
  });
  await test.step("a line names the symbol that it declares, or else the one around it", async () => {
    const named = async (symbol) => (await server.value("refactor_refs", { symbol })).symbol;
    assert.equal(await named("price.ts:4"), "src/price.ts:net.round");
    assert.equal(await named("src/price.ts:5"), "src/price.ts:net");
    assert.equal(await named("src/till.ts:3"), "src/till.ts:Cash");
    assert.equal(await named("src/till.ts:3:38"), "src/till.ts:Cash.sum");
    assert.equal((await server.failure("refactor_refs", { symbol: "src/price.ts:7" })).code, "not_found");
    assert.deepEqual(await server.refs("round"), ["src/price.ts:5"]);
    assert.deepEqual(await server.refs("Till.limit"), ["test/close.test.ts:2"]);
  });
  await test.step("a reply fits its tokens, and says what it left out", async () => {
    const each = (line) => Array.from({ length: 300 }, (_, n) => line(n)).join("\n");
    lay(server.root, { "many.ts": `export function hub() {}\n${each((n) => `function spoke${n}(a: 1) { hub(); }`)}` });
    for (const reply of [await outline({ path: "many.ts" }), await impact({ symbol: "hub" })]) {
      assert.ok(reply.truncated && reply.notes.length);
      const tokens = countTokens(JSON.stringify(reply));
      assert.ok(tokens <= 2000 && tokens > 1900, `${tokens} tokens`);
    }
    assert.match((await outline({ maxTokens: 100 })).outline, /\n\d+ more files: /);
    const bytes = async (tool, args) => (await server.call(tool, { symbol: "hub", ...args })).content[0].text.length;
    for (const [tool, args] of [["refactor_refs"], ["refactor_rename_impact", { newName: "x".repeat(200) }]]) {
      assert.ok(await bytes(tool, args) <= 16_000);
    }
    const patch = { symbol: "hub", newName: "axle", format: "patch" };
    assert.match((await server.failure("refactor_rename_impact", patch)).hint, /limit: 301/);
    assert.equal((await server.value("refactor_rename_impact", { ...patch, limit: 301 })).count, 301);
  });
  await test.step("git applies a patch, however the files are saved", async () => {
    const files = {
      "odd/a b.ts": "\uFEFFexport function odd() {}\r\n\r\n\r\n\r\nodd();\r\nodd();",
      "odd/größe.ts": 'import { odd } from "./a b";\n\nconst 好 = { odd };\n// end',
    };
    lay(server.root, files);
    const { patch } = await server.value("refactor_rename_impact", { symbol: "odd", newName: "even", format: "patch" });
    execFileSync("git", ["-c", "core.autocrlf=false", "apply"], { cwd: server.root, input: patch, stdio: "pipe" });
    assert.deepEqual(Object.keys(files).map((file) => readFileSync(join(server.root, file), "utf8")), [
      files["odd/a b.ts"].replaceAll("odd", "even"),
      'import { even } from "./a b";\n\nconst 好 = { odd: even };\n// end',
    ]);
  });
  await test.step("the users of a deleted symbol or file are still found", async () => {
    lay(server.root, { "py/lib.py": "def surface():\n    return 1\n" });
    const renamed = await impact({ diff: diffOf("py/lib.py", ["@@ -1 +1 @@", "-def area():", "+def surface():"]) });
    assert.deepEqual(renamed.changed, ["py/lib.py:surface", "py/lib.py:area"]);
    assert.deepEqual([renamed.callers[0].at(-1), renamed.tests], ["py/conftest.py:shape", ["py/test_shape.py"]]);
    rmSync(join(server.root, "src/app.ts"));
    const diff = lines("--- a/src/app.ts", "+++ /dev/null", "@@ -1 +0,0 @@", "-gone");
    assert.deepEqual((await impact({ diff })).tests, ["test/app.js"]);
  });
});

Deno.test("a diff's changed lines are those that differ, whatever they hold", () => {
  const line = fc.tuple(fc.constantFrom(" ", "-", "+"), fc.constantFrom("a", "-- b", "++ c", "@@ -1 +1 @@", "\\ d"));
  const property = fc.property(fc.array(line), fc.integer({ min: 1, max: 99 }), (hunk, start) => {
    const [file, ...others] = parseDiff(
      diffOf("f.ts", [`@@ -${start} +${start} @@`, ...hunk.map((one) => one.join(""))]),
    );
    assert.deepEqual(others, []);
    for (const [side, own, other] of [[file.before, "-", "+"], [file.after, "+", "-"]]) {
      const shown = hunk.filter(([sign]) => sign !== other);
      assert.deepEqual([...side.lines], shown.map(([, text], index) => [start + index, text]));
      assert.deepEqual(
        side.changed.filter(Number.isInteger),
        shown.flatMap(([sign], index) => sign === own ? start + index : []),
      );
    }
  });
  fc.assert(property, { seed: 19, numRuns: 200 });
});

Deno.test("code_impact does not follow imports of a Python file that uses the symbol only as a script", async () => {
  const script = ['if __name__ == "__main__":', "    salt()"];
  await using server = await codeServer({
    "spice.py": lines("def salt(): pass", "def mix(): salt()"),
    "demo.py": lines("from spice import salt", ...script),
    "both.py": lines("from spice import mix, salt", ...script, "else:", "    mix()"),
    "test_demo.py": "import demo\n",
    "test_both.py": "import both\n",
  });
  const { callers, tests } = await server.value("code_impact", { symbol: "salt" });
  assert.deepEqual([callers, tests], [[["both.py", "demo.py", "spice.py:mix"]], ["test_both.py"]]);
});

Deno.test("code_impact reaches the tests of a class whose method only a library calls", async () => {
  await using server = await codeServer({
    "base.py": lines("import unittest", "class Case(unittest.TestCase):", "  def tearDown(self): pass"),
    "test_a.py": lines("from base import Case", "class A(Case):", "  def test(self): pass"),
    "test_b.py": lines("from base import Case", "class B(Case):", "  def tearDown(self): super().tearDown()"),
  });
  const { tests } = await server.value("code_impact", { symbol: "Case.tearDown" });
  assert.deepEqual(tests.sort(), ["test_a.py", "test_b.py"]);
});

Deno.test("an outline says whose a Rust method is, and gives a Go struct's fields once", async () => {
  await using server = await codeServer({
    "a.rs": lines("impl Pot {", "  pub const fn size(&self) {}", "  const MOST: u8 = 1;", "}"),
    "a.go": lines("package a", "type Pot struct {", "  size int // litres", "}"),
  });
  const outline = async (path) => (await server.value("code_outline", { path })).outline;
  assert.match(await outline("a.rs"), /^2-2 pub const fn Pot::size\(\)\n3-3 const Pot::MOST: u8/);
  assert.equal(await outline("a.go"), "2-4 Pot struct\n 3-3 size int");
});
