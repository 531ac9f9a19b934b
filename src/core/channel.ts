// What joins running work to its caller: the deadline, progress, logs and questions.
import { ToolError } from "./errors.ts";
import type { LogLevel } from "./policy.ts";
import type { Block, PromptMessages } from "./result.ts";
import type { JsonSchema } from "./schema.ts";

export interface SampleRequest {
  messages: PromptMessages;
  maxTokens?: number;
  systemPrompt?: string;
  temperature?: number;
  /** Names the question, for a 2026 client. Without it, an answer is tied to the messages. */
  key?: string;
}

export interface SampleResult {
  role: string;
  content: Block;
  model: string;
}

export interface ElicitRequest {
  message: string;
  /** A flat object of strings, numbers, booleans and choices. */
  schema: JsonSchema;
  /** Names the question, for a 2026 client that answers by name. Without it, an answer is tied to the message. */
  key?: string;
}

export interface ElicitResult {
  action: "accept" | "decline" | "cancel";
  content?: Record<string, unknown>;
}

export interface Progress {
  progress: number;
  total?: number;
  message?: string;
}

/** What a handler may ask its client, and the capability that the client must have for it. */
export const CAPABILITY_FOR = { sample: "sampling", elicit: "elicitation", roots: "roots" } as const;
export type Question = keyof typeof CAPABILITY_FOR;

export function unsupported(question: Question): ToolError {
  const capability = CAPABILITY_FOR[question];
  return new ToolError("unsupported", `This call needs ${capability}, which the client does not support`, {
    hint: `Make it from an MCP client that offers ${capability}`,
  });
}

/** Whoever made a call: an MCP client, a REST request or the command line. */
export interface Caller {
  signal?: AbortSignal;
  progress?(progress: Progress): void;
  log?(level: LogLevel, data: unknown): void;
  /** Resolves to undefined where this caller cannot answer such a question. */
  ask?(question: Question, request: object): Promise<unknown>;
}

/** The way back to the caller, in the host or from a cell. */
export interface Channel {
  signal: AbortSignal;
  progress(progress: Progress): void;
  log(level: LogLevel, data: unknown): void;
  ask(question: Question, request: object): Promise<unknown>;
  /** Enters or leaves a stretch of slow work. */
  pace(slow: boolean): void;
}

const SLOW_FACTOR = 10;
const TICK_MS = 20;

/** The host's end of a channel, which keeps the deadline. The signal's reason is the error to report. */
export class TimedChannel implements Channel {
  /** They share one timer, since setting and clearing one would be a twentieth of a quick call. */
  static #open = new Set<TimedChannel>();
  static #timer?: ReturnType<typeof setInterval>;
  #abort = new AbortController();
  #clockStarted = performance.now();
  #slowStretches = 0;
  #ended = false;
  readonly cancel = () => this.#abort.abort(new ToolError("cancelled", "The call was cancelled"));
  readonly signal = this.#abort.signal;

  /** `onOutput` runs before anything of the handler's reaches the caller. */
  constructor(private caller: Caller, private timeoutMs: number, private onOutput?: () => void) {
    if (caller.signal?.aborted) this.cancel();
    caller.signal?.addEventListener("abort", this.cancel);
    if (timeoutMs === Infinity) return;
    TimedChannel.#open.add(this);
    TimedChannel.#timer ??= setInterval(TimedChannel.#tick, TICK_MS);
  }

  progress(progress: Progress): void {
    if (this.#ended) return;
    this.onOutput?.();
    this.caller.progress?.(progress);
  }

  log(level: LogLevel, data: unknown): void {
    if (this.#ended) return;
    this.onOutput?.();
    this.caller.log?.(level, data);
  }

  async ask(question: Question, request: object): Promise<unknown> {
    this.onOutput?.();
    const answer = await slowly(this, () => untilAborted(this.caller.ask?.(question, request), this.signal));
    if (answer === undefined) throw unsupported(question);
    if (question === "elicit") await checkForm(answer as ElicitResult, request as ElicitRequest);
    return answer;
  }

  pace(slow: boolean): void {
    this.#slowStretches += slow ? 1 : -1;
    if (this.#slowStretches === (slow ? 1 : 0)) this.#clockStarted = performance.now();
  }

  end(): void {
    this.#ended = true;
    TimedChannel.#open.delete(this);
    this.caller.signal?.removeEventListener("abort", this.cancel);
  }

  static #tick(): void {
    for (const channel of TimedChannel.#open) channel.#checkClock();
    if (TimedChannel.#open.size) return;
    clearInterval(TimedChannel.#timer);
    TimedChannel.#timer = undefined;
  }

  #checkClock(): void {
    const limitMs = this.timeoutMs * (this.#slowStretches ? SLOW_FACTOR : 1);
    if (performance.now() - this.#clockStarted < limitMs) return;
    TimedChannel.#open.delete(this);
    this.#abort.abort(
      new ToolError("timeout", `The call was stopped at its deadline of ${limitMs / 1000} s`, {
        hint: "Ask for less at a time, or have the operator raise --timeout",
      }),
    );
  }
}

/** A client need not check what the user typed, and a handler should not have to. */
async function checkForm({ action, content = {} }: ElicitResult, { schema }: ElicitRequest): Promise<void> {
  if (action !== "accept") return;
  const fault = (await import("./json_schema.ts")).faultIn(content, schema);
  if (fault) throw new ToolError("invalid_input", `The user's answer does not fit the form. ${fault}`);
}

export async function slowly<T>(channel: Channel, work: () => T | Promise<T>): Promise<T> {
  channel.pace(true);
  try {
    return await work();
  } finally {
    channel.pace(false);
  }
}

/** Stops waiting for `work` when the signal aborts. It does not stop the work. */
export function untilAborted<T>(work: T | Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const stop = () => reject(signal.reason);
    if (signal.aborted) stop();
    signal.addEventListener("abort", stop);
    Promise.resolve(work).then(resolve, reject).finally(() => signal.removeEventListener("abort", stop));
  });
}
