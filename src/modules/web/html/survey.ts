// What is known of a page's blocks before any is chosen.
import { type Block, isInside, proseOf, tally, totalSize } from "./blocks.ts";
import type { Document } from "./document.ts";
import { lyingIn } from "./furniture.ts";
import { findRecordLists, type RecordList } from "./records.ts";
import { type Element, findAll } from "./tree.ts";
import type { Votes } from "./votes.ts";

export interface Survey extends Votes {
  body: Element;
  blocks: Block[];
  /** What both extractors keep, and what either does. */
  both: Set<Block>;
  either: Set<Block>;
  /** What is neither furniture nor hidden, in the page's order. */
  clean: Set<Block>;
  captions: Set<Block>;
  callouts: Set<Block>;
  recordLists: RecordList[];
  records: Set<Block>;
  /** Whether its metadata or a dateline marks the page as an article. */
  isArticle: boolean;
}

/** With less text of its own than this, a page's comments are its content: it is a discussion. */
const MIN_COMMENTED_PROSE = 300;
const DATES = [
  /\b(19|20)\d\d[-/.年] ?\d\d?[-/.月] ?\d\d?/,
  /\b\d\d?[./]\d\d?[./]20\d\d/,
  /\p{L}{3}\.? \d\d?(st|nd|rd|th)?, 20\d\d\b/u,
  /\b\d\d?\.? \p{L}{3,9},? 20\d\d\b/u,
];
const DATELINE_REACH = 12;

export function survey({ body, meta }: Document, blocks: Block[], votes: Votes): Survey {
  const weigh = (block: Block) =>
    (proseOf(block) + block.size / 10) * (Number(votes.readability.has(block)) + Number(votes.defuddle.has(block)));
  const weights = tally(blocks, weigh);
  const share = (element: Element) => (weights.get(element) ?? 0) / weights.get(body)!;
  const isWrapper = (element: Element) => element === body || isMain(element) || share(element) > 0.5;
  const [chrome, furniture, hidden, comment, caption, callout] =
    (["chrome", "furniture", "hidden", "comment", "caption", "callout"] as const).map((kind) =>
      lyingIn(kind, isWrapper)
    );
  const [readability, defuddle] = [votes.readability, votes.defuddle].map((kept) =>
    new Set([...kept].filter((block) => !chrome(block)))
  );
  const both = readability.intersection(defuddle), either = readability.union(defuddle);

  // Where the author marks a main part and the extractors find content in it, the rest needs both their votes.
  const mains = findAll(body, isMain);
  const main = mains.length === 1 && share(mains[0]) > 0.1 ? mains[0] : body;
  const shown = blocks.filter((block) =>
    (both.has(block) || isInside(block, main)) && !furniture(block) && !hidden(block)
  );

  const declared = /article/i.test(meta.get("og:type") ?? "") ||
    meta.keys().some((key) => /publish(?!er)|pubdate/.test(key));
  const own = shown.filter((block) => !comment(block));
  const ownProse = totalSize(own.filter((block) => either.has(block)), proseOf);
  const clean = ownProse >= (declared ? 1 : MIN_COMMENTED_PROSE) ? own : shown;

  const recordLists = findRecordLists(clean);
  const captions = new Set(clean.filter(caption)), callouts = new Set(clean.filter(callout));
  const records = new Set(recordLists.flat(2));
  const isArticle = declared || hasDateline(blocks.filter((block) => !records.has(block)), both);
  const sets = { readability, defuddle, both, either, clean: new Set(clean), captions, callouts, records };
  return { ...sets, body, blocks, recordLists, isArticle };
}

function isMain({ tag, attrs }: Element): boolean {
  return tag === "main" || attrs.role === "main";
}

/** Whether a date stands just above the first running text. */
function hasDateline(blocks: Block[], agreed: Set<Block>): boolean {
  const isDateline = ({ text }: Block) => text.length < 100 && DATES.some((date) => date.test(text));
  const start = blocks.findIndex((block) => agreed.has(block) && proseOf(block) > 0 && !isDateline(block));
  return start > 0 && blocks.slice(Math.max(start - DATELINE_REACH, 0), start).some(isDateline);
}
