// The cases share one server, since loading the compiler costs more than a case. Each replaces the files of the last,
// as a change of branch would.
import { join } from "node:path";
import { readCases, runSteps } from "../../support/cases.ts";
import { lay } from "../../support/holdall.ts";
import { codeServer } from "./support.ts";

Deno.test("code cases", async (test) => {
  await using server = await codeServer({});
  for (const { name, files, steps } of readCases("code.json", "navigation.json", "code-shapes.json")) {
    for (const { name } of [...Deno.readDirSync(server.root)]) {
      Deno.removeSync(join(server.root, name), { recursive: true });
    }
    lay(server.root, files);
    await test.step(name, () => runSteps(server, steps));
  }
});
