// SQLite sorts in files that it unlinks as it opens them, and has no limit for them. Deno shows no process its own
// descriptors, so their size is told from the free space that the temporary folder loses.
import { existsSync, statfsSync } from "node:fs";
import { tmpdir } from "node:os";
import process from "node:process";
import { readEnv } from "./permissions.ts";

const CHECK_MS = 100;
const TMPFS = 0x01021994;

/** Where SQLite puts them. This reads the environment. */
export function tempFolder(): string {
  return Deno.build.os === "windows" || readEnv("TMPDIR") || !existsSync("/var/tmp") ? tmpdir() : "/var/tmp";
}

/** Calls `stop` once one piece of work has passed its limit. `limit` is the Worker's `tempLimit`. */
export function watchTempFiles(folder: string, limit: Float64Array, stop: () => void): void {
  if (!existsSync(folder)) return;
  let start = { work: 0, free: 0, written: 0 };
  setInterval(() => {
    const [work, bytes] = limit;
    if (!work) return;
    const { type, bavail, bsize } = statfsSync(folder);
    const now = { work, free: bavail * bsize, written: process.resourceUsage().fsWrite * 512 };
    if (work !== start.work) start = now;
    // Other programs use the disk too. Where the system counts this one's writes, they must agree.
    const isCounted = Deno.build.os === "linux" && type !== TMPFS;
    if (start.free - now.free > bytes && (!isCounted || now.written - start.written > bytes)) stop();
  }, CHECK_MS);
}
