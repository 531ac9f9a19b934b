// Builds, installs and runs each package as a user would. It needs git, npm and npm's registry.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { getMcpConfigForManifest } from "@anthropic-ai/mcpb";
import { exec } from "../../../scripts/lib/project.ts";
import { MCPB } from "../../../scripts/pack/mcpb.ts";
import { VERSION } from "../../../src/core/version.ts";
import { lay, PETS, runCli, scratch, start } from "../../support/holdall.ts";
import { AWKWARD, callThrough, copyProject, succeed, WINDOWS, withHome } from "../support.ts";

const NAMES = { dbPath: "pets.db", sql: "SELECT name FROM pets" };
/** Files in the user's working folder that would stop a Deno that read them. */
const TRAPS = { "deno.json": "{ broken", "package.json": "{ broken", "deno.lock": "{ broken" };

/** Node alone is on PATH, and Deno's cache is empty. The proxy refuses connections, so any download would fail. */
async function offline(place) {
  const node = (await exec(["node", "-p", "process.execPath"])).trim();
  const bin = join(place.folder, "path");
  Deno.mkdirSync(bin);
  if (!WINDOWS) Deno.symlinkSync(node, join(bin, "node"), { type: "file" });
  const proxy = "http://127.0.0.1:1";
  // Windows spells it Path, and only one of two spellings would take effect.
  const { Path: _, ...inherited } = place.env;
  const env = { ...inherited, PATH: WINDOWS ? dirname(node) : bin, HTTP_PROXY: proxy, HTTPS_PROXY: proxy };
  return { ...place, env: { ...env, DENO_DIR: join(place.folder, "empty") } };
}

async function checkInstalled(holdall, place) {
  assert.match(await succeed([holdall, "doctor"], place), /All is well/);
  const answer = await succeed([holdall, "call", "sqlite_query", "dbPath=pets.db", `sql=${NAMES.sql}`], place);
  assert.deepEqual(JSON.parse(answer).rows, [["Ash"]]);
  assert.equal((await runCli(["call", "no_such_tool"], place, { command: [holdall] })).code, 2);
  for (const options of [[], ["--deno"]]) {
    const printed = await succeed([holdall, "config", "cursor", "--root", ".", ...options], place);
    const { command, args, env } = JSON.parse(printed).mcpServers.holdall;
    const entry = { command: [command, ...args], env };
    assert.deepEqual((await callThrough(entry, "sqlite_query", NAMES)).rows, [["Ash"]]);
    assert.equal((await callThrough(entry, "add_numbers", { a: 1, b: 2 })).result, 3);
  }
}

Deno.test("packages made from a clone", async ({ step }) => {
  using here = withHome(scratch({ "pets.db": PETS, ...TRAPS }));
  const place = await offline(here);
  const [origin, clone, installed] = ["origin", `clone ${AWKWARD}`, AWKWARD].map((name) => join(place.folder, name));
  copyProject(origin);
  const git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
  for (const args of [["init"], ["add", "."], ["commit", "-m", "Test"]]) await exec([...git, ...args], { cwd: origin });
  await exec(["git", "clone", pathToFileURL(origin).href, clone]);
  await exec([Deno.execPath(), "task", "install", "--prefix", join(installed, "prefix")], { cwd: clone });
  await exec([Deno.execPath(), "task", "pack"], { cwd: clone });
  const dist = join(place.folder, "dist");
  Deno.renameSync(join(clone, "dist"), dist);
  Deno.removeSync(clone, { recursive: true });
  const command = WINDOWS ? "holdall.cmd" : "holdall";

  await step("the installed command works once the clone is gone", async () => {
    await checkInstalled(join(installed, "prefix", "bin", command), place);
  });

  const app = join(installed, "app");
  const launcher = join(app, "node_modules", ".bin", command);
  await step("the tarball works with only Node, though npm ran no install script", async () => {
    lay(app, { "package.json": "{}" });
    const tarball = join(dist, `holdall-${VERSION}.tgz`);
    await exec(["npm", "install", "--ignore-scripts", "--no-audit", "--prefer-offline", tarball], { cwd: app });
    const files = () => readdirSync(app, { recursive: true }).sort();
    const before = files();
    await checkInstalled(launcher, place);
    assert.deepEqual(files(), before, "An entry may name only what the next install will put back");
  });

  await step({
    name: "the tarball's launcher passes a signal on",
    ignore: WINDOWS,
    async fn() {
      const pipes = { stdin: "piped", stdout: "piped", stderr: "null" };
      const child = new Deno.Command(launcher, { cwd: place.root, env: place.env, clearEnv: true, ...pipes }).spawn();
      const [stdin, stdout] = [child.stdin.getWriter(), child.stdout.getReader()];
      await stdin.write(new TextEncoder().encode('{"jsonrpc":"2.0","id":1,"method":"ping"}\n'));
      await stdout.read();
      child.kill("SIGTERM");
      // Its input is still open, so only the signal can end the server and close its output.
      assert.ok((await stdout.read()).done);
      assert.equal((await child.status).code, 0);
      await stdin.close();
    },
  });

  await step("the tarball's library serves a module of one's own", async () => {
    lay(app, {
      "server.js": `import { serve } from "holdall";
        await serve({ name: "mine", version: "1", modules: [{ name: "m", tools: [{ name: "hi", description: "Greet", run: () => "hello" }] }] });`,
    });
    const command = [Deno.execPath(), "run", "-A", "--unstable-worker-options", join(app, "server.js")];
    await using server = await start({ command, place: { ...place, root: app } });
    assert.deepEqual(await server.value("hi"), { result: "hello" });
  });

  await step("the .mcpb file is valid, and starts with its settings empty or filled", async () => {
    const extensionPath = join(installed, "extension");
    await exec([...MCPB, "unpack", join(dist, `holdall-${Deno.build.target}.mcpb`), extensionPath]);
    await exec([...MCPB, "validate", join(extensionPath, "manifest.json")]);
    const manifest = JSON.parse(Deno.readTextFileSync(join(extensionPath, "manifest.json")));
    const ask = async (userConfig, tool, input) => {
      const host = { manifest, extensionPath, userConfig, systemDirs: {}, pathSeparator: "/" };
      const { command, args, env } = await getMcpConfigForManifest(host);
      return callThrough({ command: [command, ...args], env: { ...place.env, ...env } }, tool, input);
    };
    for (const empty of [{}, { folders: "", writable: "", database: "", web: "" }]) {
      assert.match((await ask(empty, "sqlite_query", NAMES)).message, /no root is set/);
    }
    const database = join(place.root, "pets.db");
    assert.deepEqual((await ask({ database }, "sqlite_query", { sql: NAMES.sql })).rows, [["Ash"]]);
    const filled = { folders: [place.home, installed], writable: [place.root], web: "open" };
    assert.equal((await ask(filled, "sqlite_execute", { dbPath: database, sql: "DELETE FROM pets" })).changes, 1);
  });
});
