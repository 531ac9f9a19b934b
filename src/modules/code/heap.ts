// Left to itself V8 lets garbage grow to several times the live heap, which for a compiler is gigabytes. But the only
// collection that Deno offers is a slow one, so it is asked for only where there is garbage to be had.
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

/** Below this, garbage is not worth a pause. */
const FLOOR_MB = 250;
const SLACK_MB = 150;

let collect: (() => void) | undefined;
let liveMb = 0;

export function heapMb(): number {
  return Deno.memoryUsage().heapUsed / (1 << 20);
}

/** Collects garbage if the heap is larger than `mb`: by default, if it has grown much. */
export function trimHeap(mb = Math.max(FLOOR_MB, liveMb + SLACK_MB)): void {
  if (heapMb() <= mb) return;
  if (!collect) {
    setFlagsFromString("--expose-gc");
    collect = runInNewContext("gc") as () => void;
    setFlagsFromString("--no-expose-gc");
  }
  collect();
  liveMb = heapMb();
}
