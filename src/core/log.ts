import { LOG_LEVELS, type LogLevel } from "./policy.ts";
import { Outlet } from "./outlet.ts";

const MAX_BACKLOG = 1_000_000;
const stderr = new Outlet(Deno.stderr);
let threshold = LOG_LEVELS.indexOf("info");

export function setLogLevel(level: LogLevel): void {
  threshold = LOG_LEVELS.indexOf(level);
}

/** Writes one JSON line to stderr. Never give it arguments, results or secrets. */
export function log(level: LogLevel, fields: Record<string, unknown>): void {
  if (LOG_LEVELS.indexOf(level) < threshold) return;
  logText(JSON.stringify({ time: new Date().toISOString(), level, ...fields }));
}

/** Lines are dropped while nobody reads stderr, since waiting would stall every call. */
export function logText(line: string): void {
  if (stderr.backlog < MAX_BACKLOG) stderr.write(line + "\n");
}

export function flushLog(): Promise<void> {
  return stderr.flush(250);
}
