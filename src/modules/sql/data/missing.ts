// How a SQL cell tells the host that the loader must go first.
import type { Load } from "./spec.ts";

export class Missing {
  constructor(readonly missing: Load[]) {}
}

/** Gives the loads that `work` stopped for as its result. */
export async function orMissing<T>(work: () => T | Promise<T>): Promise<T | Missing> {
  try {
    return await work();
  } catch (thrown) {
    if (thrown instanceof Missing) return thrown;
    throw thrown;
  }
}
