import assert from "node:assert/strict";
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { BUNDLE } from "../../scripts/lib/project.ts";
import { MODULE_CHECKS } from "../../src/cli/doctor/module_checks.ts";
import { BUILT_IN_NAMES } from "../../src/modules/mod.ts";
import { HOLDALL, runCli, scratch } from "../support/holdall.ts";
import { withHome } from "./support.ts";

Deno.test("doctor has a check for every built-in module", () => {
  assert.deepEqual(BUILT_IN_NAMES.filter((name) => !MODULE_CHECKS[name]), []);
});

Deno.test("doctor passes on the bundle, and leaves nothing in the user's folders", async () => {
  using place = withHome(scratch());
  const temp = join(place.folder, "temp");
  Deno.mkdirSync(temp);
  const env = { ...place.env, TMPDIR: temp, TEMP: temp, SQLITE_PATH: "mine.db", HOLDALL_MODULES: "health" };
  const { code, stdout, stderr } = await runCli(["doctor"], { ...place, env });
  assert.equal(code, 0, stdout + stderr);
  assert.doesNotMatch(stdout, /FAIL/);
  assert.match(stdout.match(/skip .*/g).join("\n"), /^skip +a cell can open .*mine.db: it does not exist$/);
  assert.deepEqual(readdirSync(place.folder, { recursive: true }).sort(), ["home", "root", "temp"]);
});

Deno.test("doctor names a bundled file that is missing or changed, and says what to do", async () => {
  using place = scratch();
  cpSync(BUNDLE, place.root, { recursive: true });
  const help = readdirSync(place.root).find((name) => name.startsWith("help-"));
  Deno.removeSync(join(place.root, help));
  Deno.writeTextFileSync(join(place.root, "worker.js"), " ", { append: true });
  const command = HOLDALL.with(-1, join(place.root, "main.js"));
  const { code, stdout } = await runCli(["doctor", "files"], place, { command });
  assert.equal(code, 1);
  assert.match(stdout, new RegExp(`FAIL .*${help} is missing, worker.js has changed\\n +Install Holdall again`));
});
