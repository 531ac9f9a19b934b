// Starting a server costs more than a case does, so cases with the same options take turns on one.
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { readCases, runCase, runSteps } from "../../support/cases.ts";
import { lay, start } from "../../support/holdall.ts";
import { patiently } from "./patiently.ts";

const cases = readCases("sql.json", "data.json", "exports.json");

const canShare = ({ options = [], env, steps }) =>
  !env && !steps.some((step) => step.restart) && ["", "--writable ."].includes(options.join(" "));

for (const [options, group] of Map.groupBy(cases.filter(canShare), ({ options = [] }) => options.join(" "))) {
  Deno.test(`cases with ${options || "no options"}`, async (t) => {
    await using server = await start({ options: group[0].options });
    for (const spec of group) {
      await t.step(spec.name, () => {
        lay(server.root, spec.files);
        return runSteps(server, spec.steps);
      });
      await server.value("sqlite_close");
      // Windows cannot delete a file that the server still has open.
      for (const name of readdirSync(server.root)) {
        rmSync(join(server.root, name), { recursive: true, maxRetries: 20 });
      }
    }
  });
}

for (const spec of cases.filter((spec) => !canShare(spec))) {
  const { options = [] } = spec;
  const run = (seconds) =>
    runCase({ ...spec, options: options.map((word, at) => options[at - 1] === "--timeout" ? String(seconds) : word) });
  Deno.test(spec.name, () => options.includes("--timeout") ? patiently(run) : run());
}
