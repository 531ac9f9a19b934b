import assert from "node:assert/strict";
import { isLocked, withLock } from "../../../src/modules/code/index/lock.ts";
import { scratch } from "../../support/holdall.ts";

// Until it runs its own program, a new child process shares every open file of its parent, with the locks on them.
const SPAWNER = `
  postMessage("ready");
  for (const end = Date.now() + 1500; Date.now() < end;) new Deno.Command("true").outputSync();
  postMessage("done");`;

Deno.test("a lock is free once its work ends, even while another thread starts processes", async () => {
  using place = scratch();
  const worker = new Worker(`data:text/javascript,${encodeURIComponent(SPAWNER)}`, { type: "module" });
  await new Promise((resolve) => worker.onmessage = resolve);
  let spawning = true, rounds = 0, stuck = 0;
  worker.onmessage = () => spawning = false;
  for (; spawning; rounds++) {
    await withLock(place.folder, "scan", () => assert.ok(isLocked(place.folder, "scan")));
    if (isLocked(place.folder, "scan")) stuck++;
    if (rounds % 100 === 0) await new Promise((resolve) => setTimeout(resolve));
  }
  worker.terminate();
  assert.equal(stuck, 0);
});
