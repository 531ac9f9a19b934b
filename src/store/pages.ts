import { type Cut, cut, type Paging } from "../core/paging.ts";
import { byteLength, bytesInReply, jsonBytes, MAX_REPLY_MB } from "../core/reply_size.ts";

/** Kept free for a reply's counts and notes. */
const BESIDE_ITEMS = 800;

export interface PageRequest extends Paging {
  /** The bytes that the reply may have. */
  budget: number;
}

export interface Page<Item> extends Cut {
  results: Item[];
  count: number;
}

/** Tools always give a limit, and a plug-in that gives none gets everything. An infinite budget arrives as null. */
export function pagingOf({ limit = Infinity, offset = 0, budget }: Partial<PageRequest> = {}): PageRequest {
  return { limit, offset, budget: budget ?? Infinity };
}

/** The same request, for a reply that holds `other` too. */
export function beside(other: unknown, paging: PageRequest): PageRequest {
  return { ...paging, budget: paging.budget - jsonBytes(other) };
}

/** The parameters of `LIMIT ? OFFSET ?`, with a spare row that reveals a cut. */
export function limitParams({ limit, offset }: Paging): [bigint, bigint] {
  return [limit === Infinity ? -1n : BigInt(limit + 1), BigInt(offset)];
}

/** One page of `rows`, which start at `offset` and may run past `limit`. Each item is whole, and there is always one. */
export function fill<Row, Item>(rows: Row[], paging: PageRequest, load: (row: Row) => Item): Page<Item> {
  const results: Item[] = [], fits = roomFor(paging);
  for (const row of rows.slice(0, paging.limit)) {
    const item = load(row);
    if (!fits(item) && results.length) break;
    results.push(item);
  }
  return { results, count: results.length, ...cut(paging.offset, results.length, results.length < rows.length) };
}

/** Gives a function that adds an item to the reply's size, and says whether the reply still fits. */
export function roomFor({ limit, budget }: PageRequest): (item: unknown) => boolean {
  let inBudget = budget - BESIDE_ITEMS, inMessage = MAX_REPLY_MB << 20;
  return (item) => {
    if (limit === Infinity) return true;
    const json = JSON.stringify(item);
    inBudget -= byteLength(json) + 1;
    inMessage -= bytesInReply(json);
    return inBudget >= 0 && inMessage >= 0;
  };
}
