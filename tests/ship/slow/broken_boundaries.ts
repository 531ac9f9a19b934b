// Breaks each boundary in a copy of the source, to show that doctor's checks can fail.
import assert from "node:assert/strict";
import { join } from "node:path";
import { BOUNDARY_CHECKS } from "../../../src/cli/doctor/boundary_checks.ts";
import { runCli, scratch } from "../../support/holdall.ts";
import { copyProject, withHome } from "../support.ts";

/** A file under src, text in it, what takes its place, and the failures that doctor must then report. */
const BREAKS = [
  [
    "sandbox/start_worker.ts",
    "deno: { permissions }",
    'deno: { permissions: "inherit" }',
    /could read outside the root, write in the root, use the network, read the environment, start a program$/,
    /imported a file outside/,
  ],
  [
    "sandbox/paths.ts",
    'if (verdict === "allowed") return path;',
    "return path;",
    /outside the root is refused: .* not refused/,
    /link out of the root is refused: .* not refused/,
    /secret file .* not refused/,
    /only writable paths .* not refused/,
  ],
  [
    "sandbox/process.ts",
    "void (killing = this.#link.kill())",
    "(running.reject(signal.reason), setTimeout(() => this.#link.kill(), 6000))",
    /its query is still running/,
  ],
  ["modules/documents/web/guard/addresses.ts", "isOpened(url, rules) ||", "true ||", /private address .* not refused/],
  ["core/host.ts", "disclosed: () => this.#disclosed", "disclosed: () => false", /new URL .* not refused/],
  ["protocol/http/guards.ts", "given && timingSafeEqual(digest(given), expected)", "true", /HTTP .* got \[200,200\]/],
];

Deno.test("doctor reports every boundary that is broken on purpose", async () => {
  using place = withHome(scratch());
  copyProject(place.root, ["src", "deno.json", "deno.lock"]);
  for (const [name, sound, broken] of BREAKS) {
    const file = join(place.root, "src", name);
    const text = Deno.readTextFileSync(file);
    assert.ok(text.includes(sound), `${name} has changed: find another way to break it`);
    Deno.writeTextFileSync(file, text.replace(sound, broken));
  }
  const command = [Deno.execPath(), "run", "-A", "src/main.ts"];
  const { code, stdout, stderr } = await runCli(["doctor", "boundaries"], place, { command });
  assert.equal(code, 1, stderr);
  const failures = stdout.match(/(?<=FAIL +).*/g);
  for (const wanted of BREAKS.flatMap((row) => row.slice(3))) {
    assert.ok(failures.some((line) => wanted.test(line)), `${wanted} is not in\n${stdout}`);
  }
  assert.equal(failures.length, Object.keys(BOUNDARY_CHECKS).length, stdout);
  assert.match(stdout, /Do not give this copy to an agent/);
});
