import { type Cut, cut, type Paging } from "../core/paging.ts";
import { bytesInReply, MAX_REPLY_MB } from "../core/reply_size.ts";

const LEAST_ROOM = 24_000;
const ROOM_PER_ITEM = 500;

/** Tools always give a limit. A module that gives none gets everything. */
export function pagingOf({ limit = Infinity, offset = 0 }: Partial<Paging> = {}): Paging {
  return { limit, offset };
}

/** The parameters of `LIMIT ? OFFSET ?`, with a spare row that reveals a cut. */
export function limitParams({ limit, offset }: Paging): [bigint, bigint] {
  return [limit === Infinity ? -1n : BigInt(limit + 1), BigInt(offset)];
}

/**
 * One page of `rows`, which start at `offset` and may run past `limit`. Large items end it early, so that a default
 * call cannot flood the caller, but each item is whole and there is always one.
 */
export function fill<Row, Item>(rows: Row[], { limit, offset }: Paging, load: (row: Row) => Item): Page<Item> {
  const results: Item[] = [];
  let room = Math.max(LEAST_ROOM, limit * ROOM_PER_ITEM);
  let bytesLeft = MAX_REPLY_MB << 20;
  for (const row of rows.slice(0, limit)) {
    const item = load(row);
    if (limit !== Infinity) {
      const json = JSON.stringify(item);
      room -= json.length;
      bytesLeft -= bytesInReply(json);
    }
    if ((room < 0 || bytesLeft < 0) && results.length) break;
    results.push(item);
  }
  return { results, count: results.length, ...cut(offset, results.length, results.length < rows.length) };
}

export interface Page<Item> extends Cut {
  results: Item[];
  count: number;
}
