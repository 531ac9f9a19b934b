import type { Call } from "../../../core/call.ts";
import type { Params } from "../engine.ts";
import { database } from "./cells.ts";
import type { Batch } from "./whole_result.ts";

/** Runs the query of a `files` entry. Its rows pass through the host, so no cell has both the network and files. */
export function queryRows(
  call: Call,
  { database: name, sql, params }: { database?: string; sql: string; params?: Params },
  take: (batch: Batch) => Promise<void>,
): Promise<void> {
  return call.in(database).allRows(name, { sql, params }, take);
}
