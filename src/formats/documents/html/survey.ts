// What is known of a page's blocks before any is chosen.
import { type Block, isInside, proseOf, tally, totalSize } from "./blocks.ts";
import type { HtmlPage } from "./page.ts";
import { kindsOf } from "./furniture.ts";
import { markedAsContent } from "./markup.ts";
import { findRecordLists, type RecordList } from "./records.ts";
import { contains, type Element, findAll, isMain } from "./tree.ts";

/** The blocks that each of two opinions would keep. */
interface Votes {
  readability: Set<Block>;
  markup: Set<Block>;
}

export interface Survey extends Votes {
  body: Element;
  blocks: Block[];
  /** What both opinions keep, and what either does. */
  both: Set<Block>;
  either: Set<Block>;
  /** What is neither furniture nor hidden, in the page's order. */
  clean: Set<Block>;
  captions: Set<Block>;
  callouts: Set<Block>;
  recordLists: RecordList[];
  records: Set<Block>;
  /** Whether its metadata marks the page as an article. */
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

export function survey(page: HtmlPage, blocks: Block[], readability: Set<Block>): Survey {
  const { body } = page, markup = markedAsContent(body, cleanBlocks(page, blocks));
  const votes = { readability, markup }, layout = layoutOf(body, blocks, votes);
  const { caption, callout } = kindsOf(layout.isWrapper);
  const clean = cleanBlocks(page, blocks, votes, layout), recordLists = findRecordLists(clean);
  return {
    ...votes,
    body,
    blocks,
    both: readability.intersection(markup),
    either: readability.union(markup),
    clean: new Set(clean),
    captions: new Set(clean.filter(caption)),
    callouts: new Set(clean.filter(callout)),
    recordLists,
    records: new Set(recordLists.flat(2)),
    isArticle: declaresArticle(page),
  };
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
  return votes ? Number(votes.readability.has(block)) + Number(votes.markup.has(block)) : 1;
}

function layoutOf(body: Element, blocks: Block[], votes?: Votes): Layout {
  const weights = tally(blocks, (block) => (proseOf(block) + block.size / 10) * count(block, votes));
  const share = (element: Element) => (weights.get(element) ?? 0) / weights.get(body)!;
  const mains = findAll(body, isMain);
  const isMeant = (main: Element) => share(main) > 0.1 || contains(main, ({ tag }) => tag === "h1");
  const wrappers = new Set([body, ...mains, ...weights.keys().filter((element) => share(element) > 0.5)]);
  return { main: mains.length === 1 && isMeant(mains[0]) ? mains[0] : body, isWrapper: (one) => wrappers.has(one) };
}

function declaresArticle({ meta }: HtmlPage): boolean {
  return /article/i.test(meta.get("og:type") ?? "") || meta.keys().some((key) => /publish(?!er)|pubdate/.test(key));
}
