import { type Line, slowly } from "../core/call.ts";
import { ToolError } from "../core/errors.ts";
import type { Runner, Target } from "../core/instances.ts";
import type { Policy } from "../core/policy.ts";
import { Cell, type CellOwner, type Request } from "./cell.ts";
import type { Connect } from "./links.ts";

export interface PoolSpec {
  connect: Connect;
  policy: Policy;
  /** A plug-in has one cell, which stays and may end a stopped call by itself, so that its memory lasts. */
  resident: boolean;
  /** Whether its modules run SQLite, which cannot be stopped in a Worker inside the host. */
  runsSqlite: boolean;
  /** A cell that a call has left larger than this is replaced, since V8 is slow to give memory back. */
  retireAtMb: number;
  onEvent: CellOwner["event"];
  onGrowing(): void;
}

const MAX_CELLS = 4;
const MAX_WAITING = 2000;
/** Most calls end sooner than a new cell could start, so the pool grows only for a call that has waited this long. */
const GROW_AFTER_MS = 150;
/** With this many waiting, one cell would sit idle between calls while the host is busy with the rest. */
const CROWD = 8;
/** Calls also queue while a new cell loads its code, which another new cell would only slow. */
const WARM_UP_MS = 600;
const IDLE_MS = 60_000;
const GRACE_MS = 250;

interface Waiter {
  since: number;
  take(cell: Cell): void;
}

/** The cells that hold one grant. They start on first use and exit when idle. */
export class Pool implements Runner {
  /** Every cell, those that run alone too. */
  readonly cells = new Set<Cell>();
  #pooled = new Set<Cell>();
  #idle = new Map<Cell, number>();
  #waiting: Waiter[] = [];
  #timer?: ReturnType<typeof setInterval>;
  #sweeper?: ReturnType<typeof setInterval>;
  #refusal?: ToolError;
  #grownAt = 0;

  constructor(private spec: PoolSpec) {}

  invoke(target: Target, input: unknown, line: Line, { alone = false } = {}): Promise<unknown> {
    return this.request({ type: "invoke", target, input }, line, alone);
  }

  async request(request: Request, line: Line, alone = false): Promise<unknown> {
    if (this.#refusal) throw this.#refusal;
    line.signal.throwIfAborted();
    // Waiting does not use up the deadline, so a call behind a runaway one survives it.
    const cell = alone ? this.#start() : this.#free() ?? await slowly(line, () => this.#wait(line.signal));
    try {
      return await cell.request(request, line, this.spec.resident ? GRACE_MS : 0);
    } finally {
      if (cell.runaway && this.spec.runsSqlite) {
        this.#refusal = new ToolError("busy", "A stopped query is still running, and its thread cannot be ended", {
          hint: 'Restart the server. The installed holdall can stop any query; "deno run" with scoped flags cannot',
        });
      }
      if (alone || cell.memoryMb > this.spec.retireAtMb) this.#retire(cell);
      else if (cell.alive) this.#release(cell);
    }
  }

  /** Ends the cells that have been idle for `idleMs`. */
  shed(idleMs = 0): void {
    if (this.spec.resident) return;
    for (const [cell, since] of this.#idle) if (performance.now() - since >= idleMs) this.#retire(cell);
  }

  async close(): Promise<void> {
    this.#refusal = new ToolError("busy", "The server is shutting down");
    this.#waiting = [];
    clearInterval(this.#timer);
    clearInterval(this.#sweeper);
    await Promise.all([...this.cells].map((cell) => cell.close()));
  }

  #start(): Cell {
    const cell = new Cell(this.spec.connect, this.spec.policy, {
      event: this.spec.onEvent,
      growing: this.spec.onGrowing,
      exit: (cell) => {
        for (const holder of [this.cells, this.#pooled, this.#idle]) holder.delete(cell);
        this.#grow();
      },
    });
    this.cells.add(cell);
    return cell;
  }

  #startPooled(): Cell {
    const cell = this.#start();
    this.#pooled.add(cell);
    this.#grownAt = performance.now();
    this.#sweeper ??= setInterval(() => this.shed(IDLE_MS), IDLE_MS / 4);
    return cell;
  }

  /** The cell used last, so that the others can idle out. */
  #free(): Cell | undefined {
    const cell = [...this.#idle.keys()].pop();
    if (cell) this.#idle.delete(cell);
    return cell ?? (this.#pooled.size ? undefined : this.#startPooled());
  }

  #wait(signal: AbortSignal): Promise<Cell> {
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
        take: (cell) => (signal.removeEventListener("abort", leave), resolve(cell)),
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
    const room = this.#pooled.size < (this.spec.resident ? 1 : MAX_CELLS);
    const now = performance.now();
    const isOverdue = now - this.#grownAt >= WARM_UP_MS &&
      (now - first.since >= GROW_AFTER_MS || this.#waiting.length >= CROWD);
    if (room && (!this.#pooled.size || isOverdue)) this.#release(this.#startPooled());
  }

  #release(cell: Cell): void {
    const waiter = this.#waiting.shift();
    if (waiter) waiter.take(cell);
    else this.#idle.set(cell, performance.now());
  }

  #retire(cell: Cell): void {
    this.#idle.delete(cell);
    this.#pooled.delete(cell);
    cell.close();
  }
}
