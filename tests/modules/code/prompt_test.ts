import assert from "node:assert/strict";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { lay } from "../../support/holdall.ts";
import { codeServer, lines } from "./support.ts";

const steps = (count) =>
  Array.from({ length: count }, (_, n) => `  total += "第${n}步 <|endoftext|> \\" \`\`\`".length;`);
const callers = Array.from({ length: 40 }, (_, n) => `export function caller${n}() {\n  return focus(new Till());\n}`);

Deno.test("prompt_build", async (test) => {
  await using server = await codeServer({
    "deep.ts": "export function deepest() { return 77; }\n",
    "till.ts": 'import { deepest } from "./deep";\nexport class Till {\n  ring() { return deepest(); }\n}\n',
    "focus.ts": lines(
      'import { Till } from "./till";',
      'import { unused } from "./nowhere";',
      "/** Adds up. */",
      "export function focus(till: Till) {",
      "  let total = till.ring();",
      ...steps(20),
      "}",
      "// after",
    ),
    "callers.ts": lines('import { focus } from "./focus";', 'import { Till } from "./till";', ...callers),
  });
  const build = (options) => server.value("prompt_build", { symbol: "focus.ts:focus", ...options });

  await test.step("the whole reply fits any budget, and says what is missing", async () => {
    for (let maxTokens = 50; maxTokens < 2200; maxTokens = Math.ceil(maxTokens * 1.15)) {
      const reply = await build({ maxTokens });
      const tokens = countTokens(JSON.stringify(reply), { disallowedSpecial: new Set() });
      assert.ok(tokens <= reply.tokenEstimate && reply.tokenEstimate <= maxTokens, `${tokens} for ${maxTokens}`);
      assert.equal(reply.omitted.length === 0, reply.prompt.includes("function caller39() {\n"));
    }
    assert.match((await server.failure("prompt_build", { symbol: "deepest", maxTokens: 5 })).hint, /Raise maxTokens/);
  });
  await test.step("a focus that is too long is cut at a line, which is named", async () => {
    assert.match((await build({ maxTokens: 200 })).omitted[0], /^focus.ts:focus from line \d+$/);
  });
  await test.step("it holds the comment, used imports and called methods, in a fence that the code cannot end", async () => {
    const { prompt } = await build({ callers: false });
    assert.match(prompt, /^## focus focus.ts:focus \(3-26\)\n````\n\/\*\* Adds up/);
    assert.match(prompt, /## imports focus.ts \(1\)[^]*## dependency till.ts:Till.ring/);
    assert.doesNotMatch(prompt, /unused|77|after/);
  });
  await test.step("it says so where it has too many parts to go deeper", async () => {
    const users = Array.from({ length: 300 }, (_, n) => `function user${n}() { hub(); }`);
    lay(server.root, { "hub.ts": lines("export function hub() {}", ...users, "function far() { user0(); }") });
    const omitted = async (maxDepth) => (await build({ symbol: "hub", maxDepth, maxTokens: 50_000 })).omitted;
    assert.deepEqual([await omitted(1), await omitted(2)], [[], ["whatever lies past depth 1"]]);
  });
  await test.step("it shows a long caller at its uses, a long class without its methods, and no namespace", async () => {
    const filler = (text) => Array.from({ length: 40 }, (_, n) => `  ${text.replace("N", n)}`);
    lay(server.root, {
      "pick.ts": lines(
        "export namespace Kinds { export type Near = 1;",
        "  export type Far = 2; }",
        "export class Crate {",
        "  size = 1;",
        ...filler("methodN() {}"),
        "  constructor(weight: number) {}",
        "}",
        "export function pick(crate: Crate, kind: Kinds.Near) {}",
        "export function long() {",
        ...filler("stepN();"),
        ...Array(7).fill("  pick(1, 1);"),
        "}",
      ),
    });
    const { prompt } = await build({ symbol: "pick" });
    assert.deepEqual(prompt.match(/^## .*/gm).slice(1), [
      "## caller pick.ts:long (48, 87-93 of 48-96; more uses at 94, 95)",
      "## type pick.ts:Crate (3-4, 45-46 of 3-46, without its methods)",
      "## type pick.ts:Kinds.Near (1)",
    ]);
    assert.match(prompt, /long\(\) \{\n…\n {2}step38[^]*size = 1;\n…\n {2}constructor/);
  });
  await test.step("it cuts no list of arguments, joins overloads, and drops a long constructor's body", async () => {
    const filler = Array(90).fill("        pass");
    lay(server.root, {
      "kiln.py": lines(
        ...["class Kiln:", "    def __init__(", "        self, heat):", ...filler, "        self.heat = heat"],
        ...[
          "    def cool(self): pass",
          "@overload",
          "def fire(a: int) -> int: ...",
          "# Or a kiln.",
          "@typing.overload",
        ],
        ...["def fire(a: Kiln) -> Kiln: ...", "def fire(a): return a", "def bake(", "    loaf):", "    if loaf:"],
        ...[...filler, "    fire(", "        1,", "        2,", "        3,", "    ).cool()", "    pass"],
      ),
    });
    assert.deepEqual((await build({ symbol: "fire" })).prompt.match(/^## .*/gm), [
      "## focus kiln.py:fire (96-101)",
      "## caller kiln.py:bake (102-103, 193-199 of 102-200)",
      "## type kiln.py:Kiln (1-3, 94 of 1-95, only the first lines of its fields and constructor)",
    ]);
    assert.equal((await server.renamed("fire", "burn"))["kiln.py"].match(/burn\(/g).length, 4);
    assert.deepEqual(await server.refs("cool"), ["kiln.py:199"]);
  });
  await test.step("long comments give way to code, and tests to other callers", async () => {
    const comment = (name) => ["/**", ` * About ${name}.`, " *", ...Array(40).fill(` * ${name} example`), " */"];
    lay(server.root, {
      "mill.ts": lines(
        ...[...comment("grind"), "export function grind() { return sift(); }"],
        ...[...comment("sift"), "function sift() {}", "export const flour = grind();"],
      ),
      "a.test.ts": lines('import { grind } from "./mill";', "grind(1);", "grind(2);", "grind(3);"),
    });
    const { prompt } = await build({ symbol: "grind" }), tight = await build({ symbol: "grind", maxTokens: 150 });
    assert.deepEqual(prompt.match(/^## .*/gm), [
      "## focus mill.ts:grind (1-45)",
      "## dependency mill.ts:sift (46-47, 90)",
      "## caller mill.ts:flour (91)",
      "## caller a.test.ts (2; more uses at 3, 4)",
    ]);
    assert.match(tight.prompt, /^## focus mill.ts:grind \(45, without its comment\)\n```\nexport .* sift\(\); \}/);
    assert.equal(tight.omitted[0], "comment of mill.ts:grind");
  });
  await test.step("maxDepth and context widen it", async () => {
    assert.match((await build({ callers: false, maxDepth: 2, context: 1 })).prompt, /after[^]*77/);
  });
});
