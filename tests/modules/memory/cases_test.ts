// Not `testCases`, which starts a server for each case. These need only an empty store.
import { readCases, runSteps } from "../../support/cases.ts";
import { sharingServer } from "./support.ts";

const test = sharingServer();

for (const { name, steps } of readCases("memory.json")) {
  test(name, (server, _, restart) => runSteps(server, steps, restart));
}
