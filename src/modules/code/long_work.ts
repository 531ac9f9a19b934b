/** Work that takes long, by the name of the lock that its process holds meanwhile. */
export type LongWork = "scan" | "resolving";

/** Tells the host that the wait will be long, so that memory calls go ahead. */
export type Announce = (kind: LongWork) => Promise<void>;

/** What an impatient call does not wait for. One that needs types would have to resolve the members itself. */
export function notAwaited(typed: boolean): LongWork[] {
  return typed ? ["scan"] : ["scan", "resolving"];
}
