import * as z from "zod";

export interface Paging {
  limit: number;
  offset: number;
}

export interface Cut {
  truncated: boolean;
  nextOffset?: number;
}

/** The `limit` and `offset` arguments of a list that can be long. */
export function pagingInput(limit: number, most = 10_000): Record<keyof Paging, z.ZodDefault<z.ZodInt>> {
  return { limit: z.int().min(1).max(most).default(limit), offset: z.int().min(0).default(0) };
}

/** Says whether more follows the `count` items that start at `offset`. */
export function cut(offset: number, count: number, more: boolean): Cut {
  return more ? { truncated: true, nextOffset: offset + count } : { truncated: false };
}

export function page<T>(all: T[], { limit, offset }: Paging): { items: T[] } & Cut {
  const items = all.slice(offset, offset + limit);
  return { items, ...cut(offset, items.length, offset + limit < all.length) };
}
