import assert from "node:assert/strict";
import { soak } from "../../scripts/soak/run.ts";
import { HOLDALL } from "../support/holdall.ts";

Deno.test(
  "mixed calls among faults each get their one right reply",
  { ignore: Deno.build.os !== "linux" },
  async () => {
    const tally = await soak({ command: HOLDALL, calls: 800, seed: 1, stages: 1, faultEvery: 100 });
    assert.ok(tally.right > 700 && tally.cancelled > 0 && tally.kills > 0, JSON.stringify(tally));
  },
);
