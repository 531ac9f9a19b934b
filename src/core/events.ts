import { messageOf } from "./errors.ts";
import { log } from "./log.ts";

/** A method, so that a listener may name the type of its event's data. */
export type Listener = { hear(data: unknown): unknown }["hear"];

/** One process's events. A failing listener is logged, and costs the emitter nothing. */
export class Events {
  #listeners = new Map<string, Set<Listener>>();
  /** Carries an emitted event to other processes. */
  onEmit?: (event: string, data: unknown) => void;
  /** Tells the host which events this cell wants. */
  onListen?: (event: string) => void;

  on(event: string, listener: Listener): void {
    this.#listeners.set(event, (this.#listeners.get(event) ?? new Set()).add(listener));
    this.onListen?.(event);
  }

  off(event: string, listener: Listener): void {
    this.#listeners.get(event)?.delete(listener);
  }

  emit(event: string, data?: unknown): void {
    this.onEmit?.(event, data);
    this.deliver(event, data);
  }

  /** Calls this process's listeners alone. */
  deliver(event: string, data: unknown): void {
    for (const listener of [...this.#listeners.get(event) ?? []]) {
      Promise.try(listener, data).catch((error) => log("warn", { event, error: messageOf(error) }));
    }
  }
}
