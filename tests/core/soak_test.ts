import assert from "node:assert/strict";
import { isInstalled } from "../../scripts/lib/database_servers.ts";
import { soak } from "../../scripts/soak/run.ts";
import { HOLDALL } from "../support/holdall.ts";

Deno.test(
  "mixed calls among faults each get their one right reply",
  { ignore: Deno.build.os !== "linux" || !isInstalled("postgres") },
  async () => {
    const pace = { seed: 1, callers: 2, faultEvery: 100, restartEvery: 600 };
    const tally = await soak({ ...pace, command: HOLDALL, calls: 400, stages: 1, timeoutSeconds: 60 });
    assert.deepEqual(tally.examples, []);
    assert.ok(tally.right > 300 && tally.cancelled && tally.kills && tally.restarts, JSON.stringify(tally));
  },
);
