import { ToolError } from "../../../core/errors.ts";
import type { Db } from "../../../store/db.ts";
import { type Address, loadEntry } from "../../../store/entries.ts";
import { type Kind, KINDS } from "../../../store/kinds.ts";
import { fill, type Page, pagingOf } from "../../../store/pages.ts";
import { entryOf, INDEXES, locate } from "../../../store/search_index.ts";
import { isScanned } from "../graph/scanned.ts";
import { Corpus } from "./corpus.ts";
import { matchFor } from "./match.ts";
import { type Hit, rank } from "./rank.ts";
import { snippetOf } from "./snippet.ts";

export interface SearchOptions {
  maxResults?: number;
  offset?: number;
  types?: Kind[];
  budget?: number;
  /** Whether the caller could scan code, and so may expect to find it. */
  mayScan?: boolean;
}

export interface Result extends Address {
  type: Kind;
  snippet: string;
  /** A share of the best match's, since the scale depends on the size of the store. */
  score: number;
}

const MAX_QUERY_LENGTH = 2000;
/** Past this many results, those under this share of the best score wait for the next page. */
const STRONG = { count: 10, share: 0.5 };
const NOT_SCANNED = "No code is scanned yet, so none was searched. scanner_scan adds it";

export function search(db: Db, query: string, options: SearchOptions = {}): Page<Result> & { notes?: string[] } {
  const { maxResults = 20, offset = 0, types, budget, mayScan } = options;
  const kinds = types?.length ? types : KINDS;
  const { hits, terms, notes } = bestEntries(db, query, kinds, offset + maxResults + 1);
  // A question matches much by one word alone. A caller who has a budget has set no number of results.
  const limit = budget && !offset && terms.length > 1 ? Math.min(maxResults, countStrong(hits)) : maxResults;
  const page = fill(hits.slice(offset), pagingOf({ limit, offset, budget }), ({ rowid, score }) => {
    const { kind, num, start, end } = locate(rowid);
    const { address, title, body } = loadEntry(db, kind, num);
    // A memory's title is its key, which the result shows anyway.
    const lead = kind === "node" && !start ? `${title}: ` : "";
    const snippet = snippetOf(lead + body, terms, start, lead.length + end);
    return { type: kind, ...address, snippet, score: Number((score / hits[0].score).toPrecision(3)) };
  });
  // Code would come last.
  if (mayScan && !page.truncated && kinds.includes("node") && !isScanned(db)) notes.push(NOT_SCANNED);
  return notes.length ? { ...page, notes } : page;
}

/** Code scores low only because it comes last, so a node is never weak. */
function countStrong(hits: Hit[]): number {
  const isWeak = ({ rowid, score }: Hit) => score < hits[0].score * STRONG.share && locate(rowid).kind !== "node";
  const first = hits.findIndex((hit, at) => at >= STRONG.count && isWeak(hit));
  return first < 0 ? Infinity : first;
}

/** The ids of all nodes that match, best first. */
export function matchingNodes(db: Db, query: string): { ids: string[]; notes: string[] } {
  const { hits, notes } = bestEntries(db, query, ["node"], Infinity);
  return { ids: hits.map(({ rowid }) => loadEntry(db, "node", locate(rowid).num).address.key), notes };
}

/** All that was saved comes before all that was scanned. */
function bestEntries(db: Db, query: string, kinds: readonly Kind[], wanted: number) {
  if (query.length > MAX_QUERY_LENGTH) {
    throw new ToolError("too_large", `The search is longer than ${MAX_QUERY_LENGTH} characters`, {
      hint: "Search for a few telling words",
    });
  }
  const entries = new Map<number, Hit>(), terms = new Set<string>(), notes = new Set<string>();
  let lowest: number | undefined;
  for (const index of kinds.includes("node") ? INDEXES : INDEXES.slice(0, 1)) {
    const corpus = new Corpus(db, index, kinds);
    if (entries.size >= wanted || !corpus.size) continue;
    const match = matchFor(corpus, query);
    for (const term of match.terms) terms.add(term);
    for (const [typed, meant] of match.slips) {
      if (meant.length) notes.add(`Near spellings of "${typed}" were sought too`);
    }
    for (const tier of match.tiers) {
      if (entries.size >= wanted) break;
      const { hits, isSample } = rank(corpus, tier, wanted);
      if (isSample) notes.add("Very many entries have these words, so the newest were ranked. Add a rarer word");
      // Scores of two tiers do not compare, so a lower one's start at half of the last one above.
      let scale: number | undefined;
      for (const { rowid, score } of hits) {
        // A long entry ranks by its best section.
        const entry = entryOf(rowid);
        if (entries.has(entry)) continue;
        scale ??= lowest === undefined ? 1 : lowest / score / 2;
        entries.set(entry, { rowid, score: lowest = score * scale });
        if (entries.size >= wanted) break;
      }
    }
  }
  return { hits: [...entries.values()], terms: [...terms], notes: [...notes] };
}
