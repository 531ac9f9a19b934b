// What a host and its cell say to each other, one JSON text at a time.
import type { Progress, Question } from "../core/channel.ts";
import type { Failure } from "../core/errors.ts";
import type { Logins, LogLevel, Policy } from "../core/policy.ts";

export type Settled = { value?: unknown; failure?: Failure };

/** Logins come this way, since any user of the machine can read a command line. */
export type Boot = { policy: Policy; logins?: Logins };

export type ToCell =
  | ({ type: "boot" } & Boot)
  /** Each argument is wrapped, so that one left out stays so, and a callback can be marked. */
  | { type: "invoke"; id: number; name: string; args: { value?: unknown; callback?: true }[] }
  | { type: "abort"; failure: Failure }
  | ({ type: "answer"; ask: number } & Settled)
  | { type: "event"; event: string; data: unknown }
  | { type: "close" };

export type FromCell =
  /** After a long call it also says how large the process has grown. */
  | ({ type: "settled"; id: number; memoryMb?: number } & Settled)
  | { type: "progress"; id: number; progress: Progress }
  | { type: "log"; id: number; level: LogLevel; data: unknown }
  | { type: "pace"; id: number; slow: boolean }
  | { type: "ask"; id: number; ask: number; question: Question; request: object }
  /** Runs the argument in place `at`, and is answered as a question is. */
  | { type: "callback"; id: number; ask: number; at: number; args: unknown[] }
  | { type: "event"; event: string; data: unknown }
  | { type: "listen"; event: string }
  /** The process is growing large, so idle cells should make room. */
  | { type: "growing" }
  /** The Worker could not load, or died of an uncaught error. */
  | { type: "crashed"; message: string };

/** Starts each message on a cell's stdout, which sets it apart from whatever a module prints there. */
export const MARK = "\x1e";

/** The exit code of a cell that outgrew its grant of memory. */
export const OUT_OF_MEMORY = 77;
/** Likewise for its temporary files. */
export const OUT_OF_DISK = 78;

const encoder = new TextEncoder();

export function residentMb(): number {
  return Deno.memoryUsage().rss / 2 ** 20;
}

/** Blocks until written, so that progress gets out of a handler that never yields. */
export function writeMessage(text: string, pipe: Pick<typeof Deno.stdout, "writeSync"> = Deno.stdout): void {
  let bytes = encoder.encode(`\n${MARK}${text}\n`);
  while (bytes.length) bytes = bytes.subarray(pipe.writeSync(bytes));
}
