import assert from "node:assert/strict";
import { join } from "node:path";
import { install } from "../../scripts/install.ts";
import { exec, PROJECT } from "../../scripts/lib/project.ts";
import { display } from "../../src/cli/display.ts";
import { parseCommandLine } from "../../src/cli/options.ts";
import { VERSION } from "../../src/core/version.ts";
import { PETS, runCli, scratch } from "../support/holdall.ts";

Deno.test("flags beat HOLDALL_ variables, which beat the others, and empty is unset", () => {
  const parse = (args, env) => parseCommandLine(args, ["call"], (name) => env[name]).options;
  const env = { HOLDALL_DB: "b", SQLITE_PATH: "c", HOLDALL_ROOT: '["x","y"]', HOLDALL_ONLY_HOST: "[::1]:80" };
  assert.deepEqual(parse(["--db", "a"], env), { db: "a", root: ["x", "y"], onlyHost: ["[::1]:80"] });
  assert.equal(parse(["--db", ""], env).db, "b");
  assert.equal(parse([], { ...env, HOLDALL_DB: "" }).db, "c");
  assert.deepEqual(parse(["--root", "a", "b", "--root=c", "call", "t"], {}), { root: ["a", "b", "c"] });
});

Deno.test("holdall call prints JSON, and exits 1 on a tool error and 2 on bad usage", async () => {
  using place = scratch({ "pets.db": PETS, "deno.json": "{ broken", "package.json": "{ broken" });
  const query = (sql) => runCli(["call", "sqlite_query", "dbPath=pets.db", `sql=${sql}`, "params=[1]"], place);
  const answer = await query("SELECT name FROM pets WHERE id = ?");
  assert.deepEqual([answer.code, JSON.parse(answer.stdout).rows, answer.stderr], [0, [["Ash"]], ""]);
  const refusal = await query("DELETE FROM pets");
  assert.deepEqual([refusal.code, JSON.parse(refusal.stdout).code], [1, "permission_denied"]);
  const mistakes = {
    "call sqlite_qery": /sqlite_query/,
    "--rot x": /--root/,
    "cal": /"call"/,
    "--root missing": /missing/,
    "--timeout soon": /--timeout/,
    "--modules sqlit": /"sqlite"/,
  };
  for (const [line, pattern] of Object.entries(mistakes)) {
    const { code, stderr } = await runCli(line.split(" "), place);
    assert.equal(code, 2, line);
    assert.match(stderr, pattern);
  }
});

Deno.test("--help, --version and tools describe the server", async () => {
  using place = scratch();
  assert.match((await runCli(["--help"], place)).stdout, /--writable PATH/);
  assert.equal((await runCli(["--version"], place)).stdout, `holdall ${VERSION}\n`);
  assert.ok((await runCli(["tools"], place)).stdout.includes(`sqlite\n  reads: ${place.root}`));
});

Deno.test("a table lines up wide characters and shows control characters as text", () => {
  const shown = display({ columns: ["name", "n"], rows: [["顾客", 1], ["\x1b", 20]] });
  assert.equal(shown, "name  n\n────  ──\n顾客   1\n\\x1b  20");
});

Deno.test(
  "the installed command needs neither PATH nor Deno's cache",
  { ignore: Deno.build.os === "windows" },
  async () => {
    using place = scratch({ "pets.db": PETS });
    const command = [await install(join(place.folder, "it's 安装"))];
    const env = { DENO_DIR: join(place.folder, "empty"), PATH: "" };
    const { stdout } = await runCli(["call", "sqlite_list_tables", "dbPath=pets.db"], { ...place, env }, { command });
    assert.deepEqual(JSON.parse(stdout).tables, ["pets"]);
  },
);

Deno.test("the demo answers its questions and shows a write refused", async () => {
  const output = await exec([Deno.execPath(), "task", "demo"], { cwd: PROJECT });
  assert.match(output, /Plum tart +\d+/);
  assert.match(output, /permission_denied/);
});

Deno.test("call --out saves a result's image, and says when there is none", async () => {
  using place = scratch({ "pets.db": PETS });
  const chart = ["call", "sqlite_chart", "dbPath=pets.db", "sql=SELECT name, id FROM pets", "kind=bar"];
  const { stdout } = await runCli([...chart, "--out", "pets.png"], place);
  assert.equal(JSON.parse(stdout).rowCount, 1);
  assert.equal(new TextDecoder().decode(Deno.readFileSync(join(place.root, "pets.png")).subarray(1, 4)), "PNG");
  const none = await runCli(["call", "health_ping", "--out", "none.png"], place);
  assert.deepEqual([none.code, /no image/.test(none.stderr)], [1, true]);
});
