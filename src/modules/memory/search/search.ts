import type { Db } from "../../../store/db.ts";
import { type Address, loadEntry } from "../../../store/entries.ts";
import { type Kind, KINDS } from "../../../store/kinds.ts";
import { fill, type Page } from "../../../store/pages.ts";
import { type Index, INDEXES, locate, MOST_SECTIONS, ofKinds } from "../../../store/search_index.ts";
import { matchFor } from "./match.ts";
import { snippetOf } from "./snippet.ts";

export interface SearchOptions {
  maxResults?: number;
  offset?: number;
  types?: Kind[];
}

export interface Result extends Address {
  type: Kind;
  snippet: string;
  /** BM25 as a share of the best match's, since its own scale depends on the size of the store. */
  score: number;
}

/** A key or a name counts three times as much as the rest. Lower is better. */
const WEIGHTS = "3, 1";

export function search(
  db: Db,
  query: string,
  { maxResults = 20, offset = 0, types }: SearchOptions = {},
): Page<Result> {
  const { ranked, terms } = rank(db, query, types?.length ? types : KINDS, offset + maxResults + 1);
  return fill(ranked.slice(offset), { limit: maxResults, offset }, ({ rowid, bm25 }) => {
    const { kind, num, start, end } = locate(rowid);
    const { address, title, body } = loadEntry(db, kind, num);
    // A memory's title is its key, which the result shows anyway.
    const lead = kind === "node" && !start ? `${title}: ` : "";
    const snippet = snippetOf(lead + body, terms, start, lead.length + end);
    return { type: kind, ...address, snippet, score: Number((bm25 / ranked[0].bm25).toPrecision(3)) };
  });
}

/** The ids of all nodes that match, best first. */
export function matchingNodes(db: Db, query: string): string[] {
  return rank(db, query, ["node"], -1).ranked.map(({ rowid }) => loadEntry(db, "node", locate(rowid).num).address.key);
}

interface Hit {
  rowid: number;
  bm25: number;
}

function rank(db: Db, query: string, types: readonly Kind[], limit: number): { ranked: Hit[]; terms: string[] } {
  const kinds = ofKinds(types);
  const matches = INDEXES.map((index) => ({ index, ...matchFor(db, index, query, kinds) }));
  const { terms } = matches[0];
  let ranked: Hit[] = [];
  for (
    const [index, expression] of matches.flatMap(({ index, tiers }) => tiers.map((tier) => [index, tier] as const))
  ) {
    if (ranked.length === limit) break;
    const hits = bestEntries(db, index, expression, kinds, limit);
    // Scores of two expressions do not compare, so a lower tier's start at half of the last one above.
    const scale = ranked.length && hits.length ? ranked.at(-1)!.bm25 / hits[0].bm25 / 2 : 1;
    for (const hit of hits) hit.bm25 *= scale;
    ranked = ranked.length ? firstOfEachEntry([...ranked, ...hits], limit) : hits;
  }
  return { ranked, terms };
}

function bestEntries(db: Db, index: Index, expression: string, kinds: string, limit: number): Hit[] {
  // Among equals, the newest comes first.
  const sql = `SELECT rowid, bm25(${index}, ${WEIGHTS}) AS bm25 FROM ${index}(?) WHERE ${kinds}
    ORDER BY 2, 1 DESC LIMIT ?`;
  // An entry ranks by its best section. Most have one, so the top sections usually hold enough entries.
  for (let most = limit;; most = -1) {
    const sections = db.all<Hit>(sql, expression, BigInt(most));
    const entries = firstOfEachEntry(sections, limit);
    if (sections.length !== most || entries.length === most) return entries;
  }
}

function firstOfEachEntry(sections: Hit[], limit: number): Hit[] {
  const entries = [...Map.groupBy(sections, ({ rowid }) => Math.floor(rowid / MOST_SECTIONS)).values()];
  return entries.slice(0, limit < 0 ? undefined : limit).map(([first]) => first);
}
