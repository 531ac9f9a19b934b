// deno task soak [CALLS] [SEED]: mixed calls among cancels, timeouts, killed cells, dropped connections and database
// crashes. It needs Linux and PostgreSQL.
import assert from "node:assert/strict";
import { BUNDLED } from "./lib/project.ts";
import { type Reading, soak } from "./soak/run.ts";

const [calls = 300_000, seed = 1] = Deno.args.map(Number);
const readings: Reading[] = [];
const plan = {
  command: BUNDLED,
  calls,
  seed,
  callers: 8,
  stages: 10,
  faultEvery: 1000,
  restartEvery: 10_000,
  timeoutSeconds: 30,
};
let shown = 0;
const { wrong } = await soak(plan, (reading, { examples, ...counts }) => {
  readings.push(reading);
  console.log([JSON.stringify({ ...reading, ...counts }), ...examples.slice(shown)].join("\n"));
  shown = examples.length;
});
assert.equal(wrong, 0, "wrong or missing replies");

// Pools and heaps fill during the first half, and breathe after that. A leak would go on growing.
for (const key of ["hostsMb", "allMb", "processes", "hostFiles", "cacheFiles"] as const) {
  const [early, late] = [readings.slice(0, 5), readings.slice(7)].map((part) => part.map((reading) => reading[key]));
  assert.ok(Math.min(...late) <= Math.max(...early) * 1.15, `${key} keeps growing`);
}
console.log("Every reply was right, nothing was lost or left behind, and memory, processes and files stayed flat.");
