export interface Paging {
  limit: number;
  offset: number;
}

export interface Cut {
  truncated: boolean;
  nextOffset?: number;
}

/** Says whether more follows the `count` items that start at `offset`. */
export function cut(offset: number, count: number, more: boolean): Cut {
  return more ? { truncated: true, nextOffset: offset + count } : { truncated: false };
}

export function page<T>(all: T[], { limit, offset }: Paging): { items: T[] } & Cut {
  const items = all.slice(offset, offset + limit);
  return { items, ...cut(offset, items.length, offset + limit < all.length) };
}
