import type { Progress } from "../core/channel.ts";

const NUDGE = 0.001;
const ALIVE_MS = 2000;
/** The 1.x client drops progress that it reads together with the result, so the result keeps this far behind. */
const AFTER_PROGRESS_MS = 20;

type Notify = (notification: { method: "notifications/progress"; params: Record<string, unknown> }) => unknown;

/** One request's progress. The protocol has it only rise, while a call may have phases that each count from zero. */
export class ProgressSender {
  #last = -Infinity;
  #sentAt = -Infinity;

  constructor(private progressToken: unknown, private notify: Notify) {}

  readonly report = (report: Progress): void => {
    const { progressToken } = this;
    if (progressToken === undefined || !Number.isFinite(report.progress)) return;
    const rises = report.progress > this.#last;
    // A message may be part of a streamed text, so it goes out all the same. So does a sign of life in a later phase.
    if (!rises && !report.message && performance.now() - this.#sentAt < ALIVE_MS) return;
    this.#last = rises ? report.progress : this.#last + NUDGE;
    // A client drops a report that has a field of the wrong type.
    const total = rises && Number.isFinite(report.total) ? report.total : undefined;
    const params = { progressToken, progress: this.#last, total, message: report.message?.toString() };
    this.notify({ method: "notifications/progress", params });
    this.#sentAt = performance.now();
  };

  /** What the result must wait for, if anything. */
  gap(): Promise<void> | undefined {
    const ms = this.#sentAt + AFTER_PROGRESS_MS - performance.now();
    return ms > 0 ? new Promise((resolve) => setTimeout(resolve, ms)) : undefined;
  }
}
