// Orders what matches. Each thing sought is scored apart by BM25, and an entry's score is the sum.
import { entryOf, neighbourOf } from "../../../store/search_index.ts";
import type { Corpus, Row } from "./corpus.ts";

/** Saves in a row tend to share a subject, so a memory gets this share of a word that only its neighbours have. */
const SHARE_BY_DISTANCE = [0.45, 0.35, 0.25];
/** Words that an entry has itself are surer than those, so its score grows with their number to this power. */
const OWN_WORDS_POWER = 0.2;
/** As in BM25+, having a word at all earns this part of its weight, however long the entry is. */
const FLOOR = 0.5;
/** About the most that repeating one word can earn. An expression of several gets no more. */
const CEILING = 3;

/** Rare words are scored wherever they are, up to this many rows. Commoner ones only reorder a shortlist. */
const MOST_ROWS = 5000;
/** A row costs less where it need not leave SQLite. */
const MOST_ROWS_ALONE = 8000;
const SHORTLIST = 400;

export interface Hit {
  rowid: number;
  score: number;
}

/** By rowid. */
type Scores = Map<number, number>;

export interface Ranking {
  /** Best first, and the newest first among equals. */
  hits: Hit[];
  /** The words were so common that only their likeliest rows were ranked. */
  isSample: boolean;
}

/** `wanted` is how many of the hits will be used. */
export function rank(corpus: Corpus, expressions: string[], wanted: number): Ranking {
  const { size } = corpus;
  const sought = expressions.map((text) => ({ text, count: corpus.count(text) })).sort((a, b) => a.count - b.count);
  // One expression leaves nothing to sum, so SQLite alone can pick the best, unless long entries take several rows.
  if (sought.length === 1 && sought[0].count <= MOST_ROWS_ALONE && wanted < Infinity) {
    const hits = corpus.best(sought[0].text, wanted);
    const entries = new Set(hits.map(({ rowid }) => entryOf(rowid)));
    if (entries.size === hits.length) return { hits, isSample: false };
  }
  let rowsLeft = wanted > SHORTLIST ? Infinity : MOST_ROWS;
  const rare = sought.filter(({ count }) => (rowsLeft -= count) >= 0), common = sought.slice(rare.length);
  const scored = rare.map(({ text, count }) => weighed(corpus.scores(text), count, size));
  let hits = summed(scored);
  const isSample = common.length > 0 && hits.length < wanted;
  if (common.length) {
    const shortlist = hits.slice(0, SHORTLIST).map(({ rowid }) => rowid);
    shortlist.push(...likeliest(corpus, common.map(({ text }) => text), hits.length < SHORTLIST));
    for (const { text, count } of common) scored.push(weighed(corpus.scores(text, shortlist), count, size));
    hits = summed(scored, shortlist);
  }
  const leaders = hits.slice(0, SHORTLIST).map(({ rowid }) => ({ rowid, score: inContext(scored, rowid) }));
  return { hits: leaders.sort(bestFirst).concat(hits.slice(SHORTLIST)), isSample };
}

/** The newest rows with all the expressions, with the two rarest and, if more are needed, with one in their title or anywhere. */
function likeliest(corpus: Corpus, expressions: string[], needsMore: boolean): number[] {
  const all = expressions.length > 1 ? [expressions.join(" AND "), expressions.slice(0, 2).join(" AND ")] : [];
  const any = needsMore ? [`title: (${expressions[0]})`, expressions[0], expressions.join(" OR ")] : [];
  return [...new Set([...all, ...any])].flatMap((expression) => corpus.newest(expression, SHORTLIST));
}

/** FTS5 gives no weight to a word that half of the rows have, which in a small store is many words. Lucene's rule does. */
function weighed(rows: Row[], count: number, size: number): Scores {
  const odds = (size - count + 0.5) / (count + 0.5);
  const given = Math.max(Math.log(odds), 1e-6), weight = Math.log(1 + odds);
  return new Map(
    rows.map(([rowid, bm25]) => [rowid, weight * (FLOOR + (1 - FLOOR) * Math.min(bm25 / given, CEILING))]),
  );
}

function summed(scored: Scores[], rowids = scored.flatMap((scores) => [...scores.keys()])): Hit[] {
  const sumAt = (rowid: number) => scored.reduce((sum, scores) => sum + (scores.get(rowid) ?? 0), 0);
  return Array.from(new Set(rowids), (rowid) => ({ rowid, score: sumAt(rowid) })).sort(bestFirst);
}

/** Never less than the row's plain sum. */
function inContext(scored: Scores[], rowid: number): number {
  let sum = 0, ownWords = 0;
  for (const scores of scored) {
    const at = (step: number) => scores.get(neighbourOf(rowid, step)) ?? 0;
    if (scores.has(rowid)) ownWords++;
    sum += at(0) || Math.max(...SHARE_BY_DISTANCE.map((share, gap) => share * Math.max(at(gap + 1), at(-gap - 1))));
  }
  return sum * ownWords ** OWN_WORDS_POWER;
}

function bestFirst(a: Hit, b: Hit): number {
  return b.score - a.score || b.rowid - a.rowid;
}
