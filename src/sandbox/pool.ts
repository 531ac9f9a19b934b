import type { Cell } from "../core/cell.ts";
import { type Channel, slowly } from "../core/channel.ts";
import { ToolError } from "../core/errors.ts";
import type { Connect } from "./links.ts";
import type { Boot } from "./messages.ts";
import { Process, type ProcessOwner } from "./process.ts";

export interface PoolSpec {
  cell: Cell;
  connect: Connect;
  boot: Boot;
  /** A process that a call has left larger than this is replaced, since V8 is slow to give memory back. */
  retireAtMb: number;
  onEvent: ProcessOwner["event"];
  onGrowing(): void;
}

const MAX_PROCESSES = 4;
const MAX_WAITING = 2000;
/** Most calls end sooner than a new process could start, so the pool grows only for a call that has waited this long. */
const GROW_AFTER_MS = 150;
/** With this many waiting, one process would sit idle between calls while the host is busy with the rest. */
const CROWD = 8;
/** Calls also queue while a new process loads its code, which another new process would only slow. */
const WARM_UP_MS = 600;
const IDLE_MS = 60_000;

interface Waiter {
  since: number;
  take(process: Process): void;
}

/** The processes of one cell. They start on first use and exit when idle. */
export class Pool {
  /** Every process, those that run alone too. */
  readonly processes = new Set<Process>();
  #pooled = new Set<Process>();
  #idle = new Map<Process, number>();
  #waiting: Waiter[] = [];
  #timer?: ReturnType<typeof setInterval>;
  #sweeper?: ReturnType<typeof setInterval>;
  #refusal?: ToolError;
  #grownAt = 0;

  constructor(private spec: PoolSpec) {}

  start(): void {
    if (!this.processes.size && !this.#refusal) this.#release(this.#startPooled());
  }

  async invoke(name: string, args: unknown[], channel: Channel, alone = false): Promise<unknown> {
    if (this.#refusal) throw this.#refusal;
    channel.signal.throwIfAborted();
    // Waiting does not use up the deadline, so a call behind a runaway one survives it.
    const process = alone ? this.#start() : this.#free() ?? await slowly(channel, () => this.#wait(channel.signal));
    try {
      return await process.invoke(name, args, channel, this.spec.cell.graceMs);
    } finally {
      // Only the SQL cells use the cache, and a Worker in the host cannot be stopped inside SQLite.
      if (process.runaway && this.spec.cell.needs.cache) {
        this.#refusal = new ToolError("busy", "A stopped query is still running, and its thread cannot be ended", {
          hint: 'Restart the server. The installed holdall can stop any query; "deno run" with scoped flags cannot',
        });
      }
      if (alone || process.memoryMb > this.spec.retireAtMb) this.#retire(process);
      else if (process.alive) this.#release(process);
      // A plug-in that this call ended comes back at once, or it would miss events until its next call.
      else if (this.spec.cell.plugins && !process.crash) this.start();
    }
  }

  /** Ends the processes that have been idle for `idleMs`. */
  shed(idleMs = 0): void {
    if (this.spec.cell.plugins) return;
    for (const [process, since] of this.#idle) if (performance.now() - since >= idleMs) this.#retire(process);
  }

  /** Ends each process once no call needs it. One that runs alone may never finish, so it ends now. */
  drain(): void {
    this.#refusal = new ToolError("busy", "The roots have changed", { hint: "Make the call again" });
    clearInterval(this.#sweeper);
    for (const process of this.processes) {
      if (this.#idle.has(process) || !this.#pooled.has(process)) this.#retire(process);
    }
  }

  async close(): Promise<void> {
    this.#refusal = new ToolError("busy", "The server is shutting down");
    this.#waiting = [];
    clearInterval(this.#timer);
    clearInterval(this.#sweeper);
    // One that was started early may still be loading. Only a plug-in has anything to close before its first call.
    const limitMs = (process: Process) => process.isUnused && !this.spec.cell.plugins ? 0 : undefined;
    await Promise.all([...this.processes].map((process) => process.close(limitMs(process))));
  }

  #start(): Process {
    const process = new Process(this.spec.connect, this.spec.boot, {
      event: this.spec.onEvent,
      growing: this.spec.onGrowing,
      exit: (process) => {
        for (const holder of [this.processes, this.#pooled, this.#idle]) holder.delete(process);
        this.#grow();
      },
    });
    this.processes.add(process);
    return process;
  }

  #startPooled(): Process {
    const process = this.#start();
    this.#pooled.add(process);
    this.#grownAt = performance.now();
    this.#sweeper ??= setInterval(() => this.shed(IDLE_MS), IDLE_MS / 4);
    return process;
  }

  /** The process used last, so that the others can idle out. */
  #free(): Process | undefined {
    const process = [...this.#idle.keys()].pop();
    if (process) this.#idle.delete(process);
    return process ?? (this.#pooled.size ? undefined : this.#startPooled());
  }

  #wait(signal: AbortSignal): Promise<Process> {
    if (this.#waiting.length >= MAX_WAITING) {
      throw new ToolError("busy", `${MAX_WAITING} calls are already waiting`, { hint: "Try again shortly" });
    }
    return new Promise((resolve, reject) => {
      const leave = () => {
        this.#waiting = this.#waiting.filter((other) => other !== waiter);
        reject(signal.reason);
      };
      const waiter: Waiter = {
        since: performance.now(),
        take: (process) => (signal.removeEventListener("abort", leave), resolve(process)),
      };
      signal.addEventListener("abort", leave);
      this.#waiting.push(waiter);
      this.#timer ??= setInterval(() => this.#grow(), GROW_AFTER_MS / 3);
    });
  }

  #grow(): void {
    const first = this.#waiting[0];
    if (!first) {
      clearInterval(this.#timer);
      this.#timer = undefined;
      return;
    }
    const room = this.#pooled.size < (this.spec.cell.plugins ? 1 : MAX_PROCESSES);
    const now = performance.now();
    const isOverdue = now - this.#grownAt >= WARM_UP_MS &&
      (now - first.since >= GROW_AFTER_MS || this.#waiting.length >= CROWD);
    if (room && (!this.#pooled.size || isOverdue)) this.#release(this.#startPooled());
  }

  #release(process: Process): void {
    const waiter = this.#waiting.shift();
    if (waiter) waiter.take(process);
    else if (this.#refusal) this.#retire(process);
    else this.#idle.set(process, performance.now());
  }

  #retire(process: Process): void {
    this.#idle.delete(process);
    this.#pooled.delete(process);
    process.close();
  }
}
