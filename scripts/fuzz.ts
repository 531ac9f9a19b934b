// deno task fuzz [RUNS] [SEED] [PATTERN]: the property tests, for longer than `deno task test` runs them.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { PROJECT } from "./lib/project.ts";

const [runs = "2000", seed = String(Date.now() % 1_000_000), pattern = ""] = Deno.args;
const tests = readdirSync(join(PROJECT, "tests"), { recursive: true, encoding: "utf8" })
  .map((file) => join("tests", file)).filter((file) => file.endsWith("_test.ts") && RegExp(pattern).test(file))
  .filter((file) => /\bfuzzing\(|_checks\.ts"/.test(readFileSync(join(PROJECT, file), "utf8")));
if (!tests.length) throw new Error(`No file of property tests matches ${pattern}`);
console.log(`To repeat this run: deno task fuzz ${runs} ${seed} ${pattern}`);
const { code } = await new Deno.Command(Deno.execPath(), {
  args: ["test", "-A", "--no-check", "--parallel", ...tests],
  cwd: PROJECT,
  env: { FUZZ_RUNS: runs, FUZZ_SEED: seed },
}).spawn().status;
Deno.exit(code);
