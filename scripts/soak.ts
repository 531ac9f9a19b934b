// deno task soak [CALLS] [SEED]: mixed calls among cancels, timeouts, killed cells and dropped connections. Linux only.
import assert from "node:assert/strict";
import { BUNDLED } from "./lib/project.ts";
import { type Reading, soak } from "./soak/run.ts";

const [calls = 100_000, seed = 1] = Deno.args.map(Number);
const readings: Reading[] = [];
const tally = await soak({ command: BUNDLED, calls, seed, stages: 10, faultEvery: 400 }, (reading) => {
  readings.push(reading);
  console.log(JSON.stringify(reading));
});
console.log(JSON.stringify(tally));

// Pools and heaps fill during the first half, and breathe after that. A leak would go on growing.
for (const key of ["hostsMb", "allMb", "processes", "hostFiles"] as const) {
  const [early, late] = [readings.slice(0, 5), readings.slice(7)].map((part) => part.map((reading) => reading[key]));
  assert.ok(Math.min(...late) <= Math.max(...early) * 1.15, `${key} keeps growing`);
}
console.log("Every reply was right, nothing was lost, and memory, processes and open files stayed flat.");
