// Tells whether a file is still the one that was loaded, without reading it.
import { fileVersion } from "../connection.ts";
import { type TableSpec, unreadable } from "./table.ts";

/** How long a file's times may stand still while it changes: a clock tick, or 2 s where they are whole seconds. */
const TICK_MS = 25;
const COARSE_TICK_MS = 2000;

export function versionOf(path: string): string {
  return fileVersion(path, Deno.statSync(path));
}

/** Waits until any further change to the file would show in its version. */
export async function settle(path: string): Promise<void> {
  const { ctime, mtime } = Deno.statSync(path);
  const changed = (ctime ?? mtime)?.getTime() ?? 0;
  const tick = changed % 1000 ? TICK_MS : COARSE_TICK_MS;
  const wait = Math.min(tick, changed + tick - Date.now());
  if (wait > 0) await new Promise((resolve) => setTimeout(resolve, wait));
}

/** A commit to a WAL database changes only its log, so one that has a log is never taken to be unchanged. */
export function databaseVersion(path: string): string {
  try {
    if (Deno.statSync(`${path}-wal`).size) return crypto.randomUUID();
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) return crypto.randomUUID();
  }
  return versionOf(path);
}

export function changedWhileRead(spec: Pick<TableSpec, "shown">): Error {
  return unreadable(spec, "it changed while it was being read", {
    code: "busy",
    hint: "Try again once it is saved, or query a copy",
  });
}
