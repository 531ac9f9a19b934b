// These cover the time, jwt, tencent, travel and text modules too. None of those keeps anything between calls, so
// cases with the same environment share a server, whose start is most of what a case costs.
import { readCases, runSteps } from "../../../support/cases.ts";
import { lay, start } from "../../../support/holdall.ts";

const all = readCases("utilities.json", "spellings.json", "chunk.json");

for (const [name, cases] of Map.groupBy(all, ({ env = {} }) => JSON.stringify(env))) {
  Deno.test(`utilities, with the environment ${name}`, async (t) => {
    await using server = await start({ env: cases[0].env });
    for (const { name, files, steps } of cases) {
      lay(server.root, files);
      await t.step(name, () => runSteps(server, steps));
    }
  });
}
