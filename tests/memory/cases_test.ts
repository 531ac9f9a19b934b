// Not `testCases`, which starts a server for each case. These need only an empty store.
import assert from "node:assert/strict";
import { mismatch } from "../support/match.ts";
import { sharingServer } from "./support.ts";

const cases = JSON.parse(Deno.readTextFileSync(new URL("../cases/memory.json", import.meta.url)));
const test = sharingServer();

for (const { name, steps } of cases) {
  test(name, async (server, _, restart) => {
    for (const step of steps) {
      if (step.restart) server = await restart();
      else if (step.expect) assert.equal(mismatch(await server.value(step.call, step.with), step.expect), undefined);
      else {
        const { code, message, hint } = await server.failure(step.call, step.with);
        assert.equal(code, step.error);
        assert.match(`${message} ${hint}`, new RegExp(step.mentions, "i"));
      }
    }
  });
}
