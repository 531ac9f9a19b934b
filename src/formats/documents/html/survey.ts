// What is known of a page's blocks before any is chosen.
import { type Block, isInside, proseOf, tally, totalSize } from "./blocks.ts";
import type { HtmlPage } from "./page.ts";
import { kindsOf } from "./furniture.ts";
import { findRecordLists, type RecordList } from "./records.ts";
import { type Element, findAll, isMain } from "./tree.ts";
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

interface Layout {
  /** The part that the author marks as main, if content was found in it, and otherwise the body. */
  main: Element;
  /** Whether an element surrounds the content itself. */
  isWrapper(element: Element): boolean;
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

export function survey(page: HtmlPage, blocks: Block[], votes: Votes): Survey {
  const { body } = page;
  const layout = layoutOf(body, blocks, votes);
  const { chrome, caption, callout } = kindsOf(layout.isWrapper);
  const [readability, defuddle] = [votes.readability, votes.defuddle].map((kept) =>
    new Set([...kept].filter((block) => !chrome(block)))
  );
  const both = readability.intersection(defuddle), either = readability.union(defuddle);

  const clean = cleanBlocks(page, blocks, { readability, defuddle }, layout);
  const recordLists = findRecordLists(clean);
  const captions = new Set(clean.filter(caption)), callouts = new Set(clean.filter(callout));
  const records = new Set(recordLists.flat(2));
  const isArticle = declaresArticle(page) || hasDateline(blocks.filter((block) => !records.has(block)), both);
  const sets = { readability, defuddle, both, either, clean: new Set(clean), captions, callouts, records };
  return { ...sets, body, blocks, recordLists, isArticle };
}

/** The content by the page's own markup, and by votes where there are any. The largest pages come without. */
export function cleanBlocks(
  page: HtmlPage,
  blocks: Block[],
  votes?: Votes,
  layout = layoutOf(page.body, blocks),
): Block[] {
  const { furniture, hidden, comment } = kindsOf(layout.isWrapper);
  // Outside the main part a block needs both votes.
  const shown = blocks.filter((one) =>
    (count(one, votes) > 1 || isInside(one, layout.main)) && !furniture(one) && !hidden(one)
  );
  const own = shown.filter((block) => !comment(block));
  const ownProse = totalSize(own.filter((block) => count(block, votes)), proseOf);
  return ownProse >= (declaresArticle(page) ? 1 : MIN_COMMENTED_PROSE) ? own : shown;
}

function count(block: Block, votes?: Votes): number {
  return votes ? Number(votes.readability.has(block)) + Number(votes.defuddle.has(block)) : 1;
}

function layoutOf(body: Element, blocks: Block[], votes?: Votes): Layout {
  const weights = tally(blocks, (block) => (proseOf(block) + block.size / 10) * count(block, votes));
  const share = (element: Element) => (weights.get(element) ?? 0) / weights.get(body)!;
  const mains = findAll(body, isMain);
  const wrappers = new Set([body, ...mains, ...weights.keys().filter((element) => share(element) > 0.5)]);
  return { main: mains.length === 1 && share(mains[0]) > 0.1 ? mains[0] : body, isWrapper: (one) => wrappers.has(one) };
}

function declaresArticle({ meta }: HtmlPage): boolean {
  return /article/i.test(meta.get("og:type") ?? "") || meta.keys().some((key) => /publish(?!er)|pubdate/.test(key));
}

/** Whether a date stands just above the first running text. */
function hasDateline(blocks: Block[], agreed: Set<Block>): boolean {
  const isDateline = ({ text }: Block) => text.length < 100 && DATES.some((date) => date.test(text));
  const start = blocks.findIndex((block) => agreed.has(block) && proseOf(block) > 0 && !isDateline(block));
  return start > 0 && blocks.slice(Math.max(start - DATELINE_REACH, 0), start).some(isDateline);
}
