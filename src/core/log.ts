import { messageOf } from "./errors.ts";
import { LOG_LEVELS, type LogLevel } from "./policy.ts";
import { Writer } from "./writer.ts";

const MAX_BACKLOG = 1_000_000;
/** Lines gather this long, which keeps a write out of every call's way. */
const GATHER_MS = 25;
const stderr = new Writer(Deno.stderr);
let gathered = "";
let threshold = LOG_LEVELS.indexOf("info");

export function setLogLevel(level: LogLevel): void {
  threshold = LOG_LEVELS.indexOf(level);
}

/** Writes one JSON line to stderr. Never give it arguments, results or secrets. */
export function log(level: LogLevel, fields: Record<string, unknown>): void {
  if (LOG_LEVELS.indexOf(level) < threshold) return;
  logText(JSON.stringify({ time: new Date().toISOString(), level, ...fields }));
}

export function logUnhandled(event: PromiseRejectionEvent): void {
  event.preventDefault();
  log("warn", { unhandled: messageOf(event.reason) });
}

/** The time since a reading of `performance.now()`, as logs give it. */
export function msSince(started: number): number {
  return Math.round((performance.now() - started) * 10) / 10;
}

/** Lines are dropped while nobody reads stderr, since waiting would stall every call. */
export function logText(line: string): void {
  if (stderr.backlog + gathered.length > MAX_BACKLOG) return;
  if (!gathered) Deno.unrefTimer(setTimeout(writeGathered, GATHER_MS));
  gathered += line + "\n";
}

function writeGathered(): void {
  if (gathered) stderr.write(gathered);
  gathered = "";
}

export function flushLog(): Promise<void> {
  writeGathered();
  return stderr.flush(250);
}
