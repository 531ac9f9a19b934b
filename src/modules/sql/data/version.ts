// Tells whether a file is still the one that was loaded, without reading it.
import { unreadable } from "../../../formats/tables/table.ts";

const TICK_MS = 25;

/** Changes whenever the file is replaced or rewritten. */
export function fileVersion(path: string, { dev, ino, size, mtime, ctime }: Deno.FileInfo): string {
  return [path, dev, ino, size, mtime?.getTime(), ctime?.getTime()].join(":");
}

export function versionOf(path: string): string {
  return fileVersion(path, Deno.statSync(path));
}

/**
 * For how much longer the file could change and keep its version. A program can set the time of modification back, but
 * not that of the last change, which Deno gives only in whole seconds. Some file systems count in steps of two.
 */
function unsettledMs({ ctime, mtime }: Deno.FileInfo): number {
  const changed = Number(ctime ?? mtime);
  const step = TICK_MS + (changed % 1000 ? 0 : Number(mtime) % 1000 ? 1000 : 2000);
  return Math.min(step, changed + step - Date.now());
}

/** Waits until any further change to the file would show in its version. */
export async function settle(path: string): Promise<void> {
  const wait = unsettledMs(Deno.statSync(path));
  if (wait > 0) await new Promise((resolve) => setTimeout(resolve, wait));
}

/** For a file too fresh for its version to be trusted, a mark that no later call has. What it loads is not reused. */
export function onceMark(info: Deno.FileInfo): string | undefined {
  return unsettledMs(info) > 0 ? crypto.randomUUID() : undefined;
}

/** A commit to a WAL database changes only its log, so its version says nothing while it has one. */
export function mayHaveLog(path: string): boolean {
  try {
    return Deno.statSync(`${path}-wal`).size > 0;
  } catch (error) {
    return !(error instanceof Deno.errors.NotFound);
  }
}

export function refuseChanged(spec: { shown: string; versions: Record<string, string> }): void {
  if (Object.entries(spec.versions).every(([path, version]) => versionOf(path) === version)) return;
  const hint = "Try again once it is saved, or query a copy";
  throw unreadable(spec, "it changed while it was being read", { code: "busy", hint });
}
