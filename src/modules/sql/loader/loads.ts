// The loads of one process. One runs only while a call waits for it, and a retry goes on from where it paused.
import type { Call } from "../../../core/call.ts";
import { untilAborted } from "../../../core/channel.ts";
import { mayHaveKilled, ToolError } from "../../../core/errors.ts";
import type { Load } from "../data/spec.ts";
import { loader } from "./cell.ts";
import { draftName, spillOf } from "./drafts.ts";
import { discard } from "./sweep.ts";

/** These bound memory. */
const [MAX_RUNNING, MAX_PAUSED] = [2, 2];
const PAUSE_MS = 120_000;

interface Job {
  waiting: number;
  /** Bytes read. */
  done: number;
  stop: AbortController;
  timer?: ReturnType<typeof setTimeout>;
  outcome?: Promise<boolean>;
}

export class Loads {
  /** Oldest first. */
  #jobs = new Map<string, Job>();
  #changed = Promise.withResolvers<void>();

  /** `outcome` is false where the cache cannot be written. */
  join(load: Load, call: Call): { job: { done: number }; outcome: Promise<boolean> } {
    const { spec: { name, versions, source }, need } = load,
      key = JSON.stringify([name, versions, source.options, need]);
    const job = this.#jobs.get(key) ?? { waiting: 0, done: 0, stop: new AbortController() };
    this.#jobs.set(key, job);
    job.waiting++;
    clearTimeout(job.timer);
    job.outcome ??= this.#run(job, load, call).finally(() => this.#end(key, job));
    this.#wake();
    return { job, outcome: untilAborted(job.outcome, call.signal).finally(() => this.#leave(key, job)) };
  }

  async #run(job: Job, load: Load, call: Call): Promise<boolean> {
    const { signal } = job.stop;
    const report = async (done: number) => {
      job.done = done;
      const running = () => this.#jobs.values().filter(({ waiting }) => waiting).take(MAX_RUNNING);
      while (!running().some((one) => one === job)) await untilAborted(this.#changed.promise, signal);
    };
    await report(0);
    const draft = draftName();
    try {
      // A cell of its own gives its memory back as soon as it is done.
      return await call.in(loader, { alone: true, signal }).load(load, draft, report);
    } catch (error) {
      if (signal.aborted || mayHaveKilled(error)) await discard([draft, spillOf(draft)], call);
      throw error;
    }
  }

  #leave(key: string, job: Job): void {
    if (--job.waiting || this.#jobs.get(key) !== job) return;
    job.timer = setTimeout(() => this.#end(key, job), PAUSE_MS);
    Deno.unrefTimer(job.timer);
    for (const [key, job] of [...this.#jobs].filter(([, { waiting }]) => !waiting).slice(MAX_PAUSED)) {
      this.#end(key, job);
    }
    this.#wake();
  }

  #end(key: string, job: Job): void {
    clearTimeout(job.timer);
    job.stop.abort(new ToolError("cancelled", "No call waits for this load"));
    if (this.#jobs.get(key) === job) this.#jobs.delete(key);
    this.#wake();
  }

  #wake(): void {
    this.#changed.resolve();
    this.#changed = Promise.withResolvers();
  }
}
