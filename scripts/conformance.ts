// deno task conformance [suites] [inspector] [replicas]: checks the installed command with other people's programs.
// It installs Node 24 with micromamba, and the suites and the Inspector with npm. "replicas" runs only when it is
// named, and needs nginx and openssl on PATH.
import { join } from "node:path";
import { runInspector } from "./conformance/inspector.ts";
import { runReplicas } from "./conformance/replicas.ts";
import { runSuites } from "./conformance/suites.ts";
import { install } from "./install.ts";

const CHECKS = new Map([["suites", runSuites], ["inspector", runInspector], ["replicas", runReplicas]]);
const names = Deno.args.length ? Deno.args : ["suites", "inspector"];
const unknown = names.find((name) => !CHECKS.has(name));
if (unknown) throw new Error(`There is no check "${unknown}". The checks are: ${[...CHECKS.keys()].join(", ")}`);

const folder = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "holdall-conformance-" }));
const failed = [];
try {
  const holdall = await install(join(folder, "install"));
  for (const name of names) {
    if (!await CHECKS.get(name)!(holdall, Deno.makeTempDirSync({ dir: folder }))) failed.push(name);
  }
} finally {
  Deno.removeSync(folder, { recursive: true });
}
console.log(failed.length ? `\nFailed: ${failed.join(", ")}` : `\nPassed: ${names.join(", ")}`);
Deno.exit(failed.length ? 1 : 0);
