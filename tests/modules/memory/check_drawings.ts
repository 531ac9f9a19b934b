// deno task check-drawings [FOLDER]: has Graphviz and Mermaid draw awkward names, and reads each back from the picture.
// It needs `dot` on PATH, and installs Mermaid. The pictures go to FOLDER.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { decodeXML } from "entities";
import fc from "fast-check";
import { modernNode, npmPackage } from "../../../scripts/bench/harness.ts";
import { fuzzing } from "../../support/fuzz.ts";
import { startAll } from "./support.ts";

const AWKWARD = [
  'say "hello"\nto [all] (of) {them}',
  "数据库连接池 「配置」",
  "C:\\new\\Node\\",
  "<b>bold</b> &amp; #35; a|b",
  "`**not** _markdown_` __init__ snake_case",
  "end",
  "direction TB",
  "%%{init: {'theme': 'dark'}}%%\n%% no comment",
  "style a fill:#f00; $$x^2$$ fa:fa-car",
  "1. first\n- second\n---",
];
const marks = fc.constantFrom(..."\"'`\\/[](){}<>|&#;:%$*_-=~!@.,\n a1图", "-->", "\\n", "<br>");
const { numRuns, seed } = fuzzing(150);
const random = fc.sample(fc.string({ unit: marks }), { numRuns, seed }).map((text) => `${text}z`);

const mermaid = [await modernNode(), join(await npmPackage("mermaid@13.0.0"), "dist/cli.js")];
const DRAWERS = { dot: ["dot", "-Tsvg"], mermaid: [...mermaid, "render", "-", "--format", "svg"] };
// Lines are wrapped and spaces merged as each program sees fit.
const squeeze = (text) => text.replace(/\s/g, "");

for (const [title, names] of Object.entries({ awkward: AWKWARD, random: [...new Set(random)] })) {
  await using server = await startAll();
  for (const [at, name] of names.entries()) {
    await server.value("patterns_add_node", { id: name, type: "step", name });
    if (at) await server.value("patterns_add_edge", { from: names[(at - 1) >> 2], to: name, relationship: `${name}?` });
  }
  for (const [format, [program, ...args]] of Object.entries(DRAWERS)) {
    const { output } = await server.value("graph_export", { format, limit: 10_000 });
    const svg = execFileSync(program, args, { input: output, encoding: "utf8", maxBuffer: 1 << 28 });
    const drawn = squeeze(decodeXML(svg.match(/<text\b.*?<\/text>/gs).join("").replace(/<[^>]*>/g, "")));
    for (const [at, name] of names.entries()) {
      const isDrawn = drawn.split(squeeze(name)).length > (at ? 2 : 1) && (!at || drawn.includes(`${squeeze(name)}?`));
      assert.ok(isDrawn, `${format} did not draw ${JSON.stringify(name)} on both its node and its edge`);
    }
    if (Deno.args[0]) Deno.writeTextFileSync(join(Deno.args[0], `${title}-${format}.svg`), svg);
    console.log(`${format} drew ${names.length} ${title} names as they are`);
  }
}
