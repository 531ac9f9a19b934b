// Each page runs its query again. This tells whether the rows before a page are still those that the caller was given.
import { crc32 } from "node:zlib";
import { queryPage } from "../answers.ts";
import { Decimal, type Engine, type Query, type Value } from "../engine.ts";
import type { RowOptions, RowPage } from "../rows.ts";

/** Where a page ended. */
export interface Seam {
  /** Sums of checksums, which no order changes: one for each column, then one for whole rows. */
  sums: number[];
  /** The sums of which one must stay the same. A unique column is enough, since another may hold the time. */
  keys: number[];
}

export type Paged = { page: RowPage; end?: Seam };

/** Undefined if the page would not join the one that ended at `start`. */
export async function pageAfter(
  engine: Engine,
  args: Query & RowOptions,
  start?: Seam,
): Promise<Paged | undefined> {
  const sums: number[] = [], rows: Value[][] = [];
  let skipped = 0;
  // The rows before the offset are read too, and only summed.
  const query: Engine["query"] = ({ sql, params, limit }, open) =>
    engine.query({ sql, params, limit: args.offset + limit! }, (columns, notes) => {
      const sink = open(columns, notes), add = sink.add.bind(sink);
      sink.add = (row) => {
        if (skipped++ >= args.offset) return rows.push(row) > 0 && add(row);
        addTo(sums, row);
        return true;
      };
      return sink;
    });
  const page = await queryPage({ query }, args);
  if (start && !start.keys.some((at) => start.sums[at] === sums[at])) return undefined;
  if (!page.truncated) return { page };

  const shown = rows.slice(0, page.rowCount), width = page.columns.length;
  for (const row of shown) addTo(sums, row);
  const isUnique = (at: number) =>
    shown.length > 1 && new Set(shown.map((row) => textOf(row[at]))).size === shown.length;
  return { page, end: { sums, keys: [...page.columns.keys().filter(isUnique), width] } };
}

function addTo(sums: number[], row: Value[]): void {
  const add = (at: number, sum: number) => sums[at] = ((sums[at] ?? 0) + sum) >>> 0;
  let whole = 0;
  row.map(textOf).forEach((text, at) => {
    add(at, crc32(text));
    whole = crc32(text, whole);
  });
  add(row.length, whole);
}

function textOf(value: Value): string {
  return value instanceof Decimal ? value.digits : value instanceof Uint8Array ? value.toBase64() : String(value);
}
