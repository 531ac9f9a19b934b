// Left to itself V8 lets garbage grow to several times the live heap, which for a compiler is gigabytes.
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

const MB = 1 << 20;
/** Below this, garbage is not worth a pause. */
const FLOOR = 150 * MB;
const SLACK = 50 * MB;

let collect: (() => void) | undefined;
let live = 0;

/** Collects garbage now, and gives the bytes that are still in use. */
export function collectGarbage(): number {
  if (!collect) {
    setFlagsFromString("--expose-gc");
    collect = runInNewContext("gc") as () => void;
    setFlagsFromString("--no-expose-gc");
  }
  collect();
  return live = Deno.memoryUsage().heapUsed;
}

/** Collects garbage if much has gathered, and gives the bytes that were in use after the last collection. */
export function trimHeap(): number {
  return Deno.memoryUsage().heapUsed > Math.max(FLOOR, live + SLACK) ? collectGarbage() : live;
}
