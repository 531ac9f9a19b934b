// deno task fuzz [RUNS] [SEED]: the fuzz tests, for longer than `deno task test` runs them.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { PROJECT } from "./lib/project.ts";

const [runs = "20000", seed = String(Date.now() % 1_000_000)] = Deno.args;
const tests = readdirSync(join(PROJECT, "tests"), { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith("fuzz_test.ts")).map((file) => join("tests", file));
console.log(`To repeat this run: deno task fuzz ${runs} ${seed}`);
const { code } = await new Deno.Command(Deno.execPath(), {
  args: ["test", "-A", "--no-check", "--parallel", ...tests],
  cwd: PROJECT,
  env: { FUZZ_RUNS: runs, FUZZ_SEED: seed },
}).spawn().status;
Deno.exit(code);
