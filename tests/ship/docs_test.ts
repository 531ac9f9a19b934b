// Runs every shell block of README.md and docs/, in order for each page. A comment on the line above a block excuses it:
//   <!-- needs: a release -->     it needs what a clone does not have, which may also be "the internet"
//   <!-- run by: tests/x.ts -->   that file runs it
import assert from "node:assert/strict";
import { cpSync, existsSync, globSync } from "node:fs";
import { dirname, join } from "node:path";
import { utils, write } from "@e965/xlsx";
import { BUNDLE, PROJECT } from "../../scripts/lib/project.ts";
import { eventually, lay, PETS, scratch } from "../support/holdall.ts";
import { blocksOf, HAS_POSTGRES, startShop, withCommands } from "./pages.ts";
import { copyProject, succeed, WINDOWS, withHome } from "./support.ts";

const PAGES = ["README.md", ...globSync("docs/*.md", { cwd: PROJECT })];
/** Pages whose commands need a running server, and the tests that run them. */
const RUN_ELSEWHERE = { "docs/http.md": "tests/protocol/http", "docs/guide.md": "tests/ship/guide_test.ts" };
const REMOTE_URL = /\b(https?|postgres|mysql|trino):\/\/(?!(\S+@)?(localhost|127\.0\.0\.1)[:/])\S+/;
/** A server on loopback takes its place. */
const DATABASE_HOST = "db.example.com";
const NEEDS_CLONE = /(?<!-)\bdeno\b|README\.md|examples\//;
const read = (path) => Deno.readTextFileSync(join(PROJECT, path));
const CART = `export class Cart {
  total() {
    return 1;
  }
}
${"\n".repeat(35)}export function checkout() {
  return new Cart().total();
}
`;
/** What the pages' examples take the reader to have. */
const SAMPLES = {
  "data/pets.db": PETS,
  "bakery.db": { sql: read("scripts/demo_shop.sql") },
  "targets.csv": read("scripts/demo_targets.csv"),
  "sales.csv": "city,amount\nOslo,2\n",
  "sales/2025-01.xlsx": workbook("xlsx", ["city", "amount"], ["Oslo", 2]),
  "shop.db": { sql: "CREATE TABLE customer(name); INSERT INTO customer VALUES ('Ash')" },
  "targets.ods": workbook("ods", ["name", "target"], ["Ash", 5]),
  "src/cart.ts": CART,
};
const SHELLS = ["sh", "bash", "shell", "console", "powershell"];

function workbook(bookType, ...rows) {
  return new Uint8Array(write(utils.book_new(utils.aoa_to_sheet(rows)), { bookType, type: "array" }));
}

/** The samples, with `holdall` and `deno` on PATH. They lie in a built clone only for commands that need one. */
function readersMachine(commands) {
  const place = withHome(scratch(SAMPLES));
  if (commands.some(({ code }) => NEEDS_CLONE.test(code))) {
    copyProject(place.root);
    cpSync(BUNDLE, join(place.root, "dist", "bundle"), { recursive: true });
  }
  lay(place.home, { "data/pets.db": PETS });
  return withCommands(place);
}

/** Makes what a block needs and the samples cannot hold: the plug-in shown above it, or a change for git to show. */
async function provideFor(block, blocks, place) {
  const plugin = /--plugin (\w+\.ts)/.exec(block.code)?.[1];
  const shown = blocks.slice(0, blocks.indexOf(block)).findLast(({ language }) => language === "ts");
  if (plugin && shown) lay(place.root, { [plugin]: shown.code });
  if (!block.code.includes("git diff")) return;
  await succeed(["sh", "-c", "git init && git add src"], place);
  lay(place.root, { "src/cart.ts": CART.replace("return 1", "return 2") });
}

async function serves(line, { root, env }) {
  const probe = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  probe.close();
  const port = /--port[ =](\d+)/.exec(line)?.[1] ?? String(probe.addr.port);
  const how = { cwd: root, env: { ...env, PORT: port }, clearEnv: true, stdout: "null", stderr: "null" };
  await using _server = new Deno.Command("bash", { args: ["-c", `exec ${line}`], ...how }).spawn();
  const health = () => fetch(`http://127.0.0.1:${port}/health`).then((reply) => reply.json(), () => {});
  assert.equal((await eventually(health, `${line.trim()} answers`)).status, "healthy");
}

for (const page of PAGES) {
  const blocks = blocksOf(read(page));
  const commands = blocks.filter(({ language }) => SHELLS.includes(language));
  const ignore = WINDOWS || (!HAS_POSTGRES && commands.some(({ code }) => code.includes(DATABASE_HOST)));

  Deno.test(`${page}: every command runs, or says why not`, { ignore }, async () => {
    assert.deepEqual(blocks.filter(({ language }) => !language), [], "A block must name its language, or `text`");
    const testers = commands.filter(({ marker }) => marker === "run by").map(({ detail }) => detail);
    for (const path of [...testers, RUN_ELSEWHERE[page] ?? "."]) assert.ok(existsSync(join(PROJECT, path)), path);
    const toRun = RUN_ELSEWHERE[page] ? [] : commands.filter(({ marker }) => !marker);
    if (!toRun.length) return;
    using place = readersMachine(toRun);
    for (const block of toRun) {
      await using shop = block.code.includes(DATABASE_HOST) ? await startShop() : undefined;
      const code = block.code.replaceAll(DATABASE_HOST, `127.0.0.1:${shop?.port}`);
      assert.doesNotMatch(code, REMOTE_URL, `Mark this as needing the internet:\n${code}`);
      await provideFor(block, blocks, place);
      if (/^holdall http\b.*\n$/.test(code)) await serves(code, place);
      else await succeed(["bash", "-e", "-o", "pipefail", "-c", code], place);
    }
  });
}

Deno.test("every link within the manual leads to a file, and to a heading that it has", () => {
  const anchorsOf = (page) =>
    read(page).match(/^#+ .*/gm).map((line) => line.toLowerCase().replace(/^#+ |[^\w -]/g, "").replaceAll(" ", "-"));
  for (const page of PAGES) {
    const prose = read(page).replace(/```[^]*?```|`.*?`/g, "");
    for (const [link, file, anchor] of prose.matchAll(/(?:\]\(|src=")(?!https?:)([^)"#]*)#?([^)"]*)/g)) {
      const target = file ? join(dirname(page), file) : page;
      assert.ok(existsSync(join(PROJECT, target)), `${page}: ${link}`);
      assert.ok(!anchor || anchorsOf(target).includes(anchor), `${page}: ${link}`);
    }
  }
});
