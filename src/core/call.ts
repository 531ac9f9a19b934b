import type { Cell, CellOptions, Remote } from "./cell.ts";
import type { Context } from "./context.ts";

/** What a tool has during one call, in the host. */
export interface Call extends Omit<Context, "paths"> {
  /** The cell's functions, to call as if they were here. */
  in<Service>(cell: Cell<Service>, options?: CellOptions): Remote<Service>;
  /** State of this client's session. REST and 2026 HTTP calls have none. */
  session?: State;
  /** State of the whole process. */
  process: State;
  server: { name: string; version: string; modules: string[] };
  /** How many bytes the reply's text may have: Infinity where the caller set a limit of its own. */
  budget: number;
  /** Whether anything from the user's files, code or memory has been returned yet. */
  disclosed(): boolean;
}

/** What must outlive a cell: one value for each function that makes it, so that modules need no globals. */
export class State {
  #kept = new Map<() => unknown, unknown>();

  keep<T>(create: () => T): T {
    if (!this.#kept.has(create)) this.#kept.set(create, create());
    return this.#kept.get(create) as T;
  }
}
