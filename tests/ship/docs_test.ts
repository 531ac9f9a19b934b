// Runs every shell block of README.md and docs/, in order for each page. A comment on the line above a block excuses it:
//   <!-- needs: a release -->     it needs what a clone does not have, which may also be "the internet"
//   <!-- run by: tests/x.ts -->   that file runs it
import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { BUNDLE, PROJECT } from "../../scripts/lib/project.ts";
import { eventually, HOLDALL, lay, PETS, scratch } from "../support/holdall.ts";
import { copyProject, succeed, WINDOWS, withHome } from "./support.ts";

/** Pages whose commands need a running server, and the folder whose tests run them. */
const RUN_ELSEWHERE = { "docs/http.md": "tests/protocol/http" };
const REMOTE_URL = /https?:\/\/(?!(localhost|127\.0\.0\.1)[:/])\S+/;
const NEEDS_CLONE = /(?<!-)\bdeno\b|README\.md|examples\//;
/** What the pages' examples take the reader to have. */
const SAMPLES = {
  "data/pets.db": PETS,
  "sales.csv": "city,amount\nOslo,2\n",
  "shop.db": { sql: "CREATE TABLE customer(name); INSERT INTO customer VALUES ('Ash')" },
  "src/cart.ts": `export class Subscriber { next() {} }
    export function total() { return 1; }
    export function checkout() { new Subscriber().next(); return total(); }`,
};
const SHELLS = ["sh", "bash", "shell", "console", "powershell"];

function blocksOf(text) {
  const fenced = /^(?: *<!-- (needs|run by): (.+) -->\n+)? *```(.*)\n([^]*?)^ *```$/gm;
  return [...text.matchAll(fenced)].map(([, marker, detail, language, code]) => ({ marker, detail, language, code }));
}

/** The samples, with `holdall` and `deno` on PATH. They lie in a built clone only for commands that need one. */
function readersMachine(commands) {
  const place = withHome(scratch(SAMPLES));
  if (commands.some(({ code }) => NEEDS_CLONE.test(code))) {
    copyProject(place.root);
    cpSync(BUNDLE, join(place.root, "dist", "bundle"), { recursive: true });
  }
  lay(place.home, { "data/pets.db": PETS });
  const bin = join(place.folder, "bin");
  Deno.mkdirSync(bin);
  const quoted = (command) => command.map((part) => `'${part.replaceAll("'", `'\\''`)}'`).join(" ");
  const shim = (name, body) => Deno.writeTextFileSync(join(bin, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  shim("holdall", `exec ${quoted(HOLDALL)} "$@"`);
  // The test tasks are what runs this file, and .ci/run starts them as the docs say.
  shim("deno", `case "$1 $2" in "task test" | "task test:ship") exit ;; esac\nexec ${quoted([Deno.execPath()])} "$@"`);
  // .ci/run fetches Deno this way. Any other use of npx would be a download.
  const [, version] = /deno@([\d.]+)/.exec(Deno.readTextFileSync(join(PROJECT, ".ci/run")));
  shim(
    "npx",
    `[ "$1 $2" = "-y deno@${version}" ] || { echo "unexpected: npx $*" >&2; exit 1; }\nshift 2\nexec deno "$@"`,
  );
  return { ...place, env: { ...place.env, PATH: bin + delimiter + place.env.PATH } };
}

/** Makes the files that a block names and the samples cannot hold: a workbook, or the plug-in shown above it. */
async function provideFor(block, blocks, place) {
  const plugin = /--plugin (\w+\.ts)/.exec(block.code)?.[1];
  const shown = blocks.slice(0, blocks.indexOf(block)).findLast(({ language }) => language === "ts");
  if (plugin && shown) lay(place.root, { [plugin]: shown.code });
  if (!block.code.includes("targets.xlsx")) return;
  const call = ["call", "sqlite_export", "dbPath=shop.db", "sql=SELECT name, 5 AS target FROM customer"];
  await succeed([...HOLDALL, ...call, "path=targets.xlsx", "overwrite=true", "--writable", "."], place);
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

for (const page of ["README.md", ...readdirSync(join(PROJECT, "docs")).map((name) => `docs/${name}`)]) {
  if (!page.endsWith(".md")) continue;
  const blocks = blocksOf(Deno.readTextFileSync(join(PROJECT, page)));
  const commands = blocks.filter(({ language }) => SHELLS.includes(language));

  Deno.test(`${page}: every command runs, or says why not`, { ignore: WINDOWS }, async () => {
    assert.deepEqual(blocks.filter(({ language }) => !language), [], "A block must name its language, or `text`");
    const testers = commands.filter(({ marker }) => marker === "run by").map(({ detail }) => detail);
    for (const path of [...testers, RUN_ELSEWHERE[page] ?? "."]) assert.ok(existsSync(join(PROJECT, path)), path);
    const toRun = RUN_ELSEWHERE[page] ? [] : commands.filter(({ marker }) => !marker);
    if (!toRun.length) return;
    for (const { code } of toRun) assert.doesNotMatch(code, REMOTE_URL, `Mark this as needing the internet:\n${code}`);
    using place = readersMachine(toRun);
    for (const block of toRun) {
      const { code } = block;
      await provideFor(block, blocks, place);
      if (/^holdall http\b.*\n$/.test(code)) await serves(code, place);
      else await succeed(["bash", "-e", "-o", "pipefail", "-c", code], place);
    }
  });
}
