// How a SQL cell tells the host that the loader must go first.
import type { Failure } from "../../../core/errors.ts";
import type { TableSpec } from "../../../formats/tables/table.ts";

/** Why a table is not in the cache. Null where the cache cannot be written, so the SQL cell must read the file. */
export type FailedLoads = [name: string, failure: Failure | null][];

export class Missing {
  constructor(readonly missing: TableSpec[]) {}
}

/** Gives the tables that `work` stopped for as its result. */
export async function orMissing<T>(work: () => T | Promise<T>): Promise<T | Missing> {
  try {
    return await work();
  } catch (thrown) {
    if (thrown instanceof Missing) return thrown;
    throw thrown;
  }
}
