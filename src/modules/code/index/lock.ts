// Locks that all processes on one store share. The system frees one when its holder dies.
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { LongWork } from "../long_work.ts";

/** `code` is held by whoever changes or reads the index, and another as well while that will take long. */
type Name = "code" | LongWork;

const POLL_MS = 20;

function open(storeDir: string, name: Name): Deno.FsFile {
  return Deno.openSync(join(storeDir, `${name}.lock`), { write: true, create: true });
}

/** Closing is not enough: a child that another thread is starting shares the file, and its lock, for a moment. */
function release(file: Deno.FsFile): void {
  file.unlockSync();
  file.close();
}

/** Waits for a lock and does `work` under it, unless `giveUp` holds first. */
export async function withLock<T>(
  storeDir: string,
  name: Name,
  work: () => Promise<T>,
  giveUp?: () => boolean,
): Promise<T | undefined> {
  // Not `using`: the bundler's minifier drops the disposal of a variable that is used only once.
  const file = open(storeDir, name);
  try {
    while (!file.tryLockSync(true)) {
      if (giveUp?.()) return;
      await sleep(POLL_MS);
    }
    return await work();
  } finally {
    release(file);
  }
}

export function isLocked(storeDir: string, name: Name): boolean {
  const file = open(storeDir, name);
  try {
    return !file.tryLockSync(false);
  } finally {
    release(file);
  }
}
