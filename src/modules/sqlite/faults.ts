// Deno hangs when a SQL function throws, but fails the statement when one returns what SQLite cannot hold.

let pending: { error: unknown } | undefined;

/** Wraps the body of a SQL function that may throw. `originalError` then recovers what it threw. */
export function guarded<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    pending = { error };
    return Symbol() as T;
  }
}

/** What a guarded function threw, if that is why a statement failed with `error`, or else `error` itself. */
export function originalError(error: unknown): unknown {
  const original = pending ? pending.error : error;
  pending = undefined;
  return original;
}
