// Remembers where recent pages ended. The host does, since a cell may exit between two pages.
import type { Call } from "../../../core/call.ts";
import { invalid } from "../../../core/errors.ts";
import type { Query } from "../engine.ts";
import type { RowOptions, RowPage } from "../rows.ts";
import type { Paged, Seam } from "./seams.ts";

const MAX_SEAMS = 200;
const recentSeams = () => new Map<string, Seam>();

/** Refuses a page that would repeat or skip rows after the one before it. `source` tells what is queried. */
export async function joinedPage(
  call: Call,
  source: unknown,
  args: Query & RowOptions,
  ask: (start?: Seam) => Promise<Paged | undefined>,
): Promise<RowPage> {
  const seams = (call.session ?? call.process).keep(recentSeams);
  const idAt = async (offset: number) => {
    const text = JSON.stringify([source, args.sql, args.params, offset]);
    return new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text))).toHex();
  };
  const start = args.offset ? await idAt(args.offset) : "";
  const paged = await ask(seams.get(start));
  if (!paged) {
    seams.delete(start);
    throw invalid(
      `This page would repeat or skip rows: the first ${args.offset} are no longer those that earlier pages gave. ` +
        "The data has changed, or the query's order is not fixed",
      "ORDER BY a unique key and start again. Where the data keeps changing, go on with WHERE key > the last one seen, " +
        "and no offset",
    );
  }
  if (paged.end) seams.set(await idAt(paged.page.nextOffset!), paged.end);
  if (seams.size > MAX_SEAMS) seams.delete(seams.keys().next().value!);
  return paged.page;
}
