// Why a statement failed: SQLite's own code, or what one of our SQL functions threw.

/** SQLite's primary result codes. */
export const CODE = {
  ERROR: 1,
  BUSY: 5,
  LOCKED: 6,
  NOMEM: 7,
  READONLY: 8,
  IOERR: 10,
  CORRUPT: 11,
  FULL: 13,
  CANTOPEN: 14,
  TOOBIG: 18,
  AUTH: 23,
  NOTADB: 26,
};

/** SQLite's fixed words for these codes. An error from `exec` has only its words. */
const CODE_OF_MESSAGE = new Map([
  ["database is locked", CODE.BUSY],
  ["out of memory", CODE.NOMEM],
  ["attempt to write a readonly database", CODE.READONLY],
  ["disk I/O error", CODE.IOERR],
  ["database disk image is malformed", CODE.CORRUPT],
  ["database or disk is full", CODE.FULL],
  ["unable to open database file", CODE.CANTOPEN],
  ["string or blob too big", CODE.TOOBIG],
]);

/** The primary code is the low byte of the extended one. An error that is not SQLite's gives 0. */
export function codeOf(error: unknown): number {
  const { errcode, message } = error as Error & { errcode?: number };
  return (errcode ?? CODE_OF_MESSAGE.get(message) ?? 0) & 0xff;
}

let pending: { error: unknown } | undefined;

/**
 * Wraps the body of a SQL function that may throw. Deno hangs when one does, but fails the statement when one returns
 * what SQLite cannot hold. `originalError` then recovers what it threw.
 */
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
