import { type Block, holderOf, isInside, proseOf, tally, totalSize } from "./blocks.ts";
import { chooseBlocks } from "./choose.ts";
import { chapterEntries } from "./contents.ts";
import type { HtmlPage } from "./page.ts";
import { overlookedBlocks, ownPart } from "./overlooked.ts";
import { cleanBlocks, survey } from "./survey.ts";
import { childElements, type Element } from "./tree.ts";

export interface MainContent {
  kept: Set<Block>;
  /** The heading above the text that only restates the page's title. */
  titleHeading?: Element;
  /** Set where so much was left out that the choice may be wrong. */
  note?: string;
}

/** Readability guesses badly on a page with less text, and there is little to save. */
const MIN_VOTED_SIZE = 400;
/** Its time and memory grow faster than the page, and a page this large is nearly all content. */
const MAX_VOTED_SIZE = 1_000_000;
const MAX_VOTED_EFFORT = 20_000;
const HEADLINE_REACH = 15;
/** Less than this is a date and a few buttons. */
const MIN_NOTED_SIZE = 100;

export async function findMainContent(page: HtmlPage, blocks: Block[], url: URL): Promise<MainContent> {
  const size = totalSize(blocks);
  let kept = new Set<Block>();
  if (size >= MIN_VOTED_SIZE && size <= MAX_VOTED_SIZE && effortOf(page.body) <= MAX_VOTED_EFFORT) {
    const { askReadability } = await import("./readability.ts");
    kept = chooseBlocks(survey(page, blocks, askReadability(page, blocks)));
  }
  if (!kept.size) kept = new Set(cleanBlocks(page, blocks));
  if (!kept.size) kept = new Set(blocks);
  for (const entry of chapterEntries(page.body, blocks, kept, url)) kept.add(entry);
  const title = findTitle(page, blocks, kept);
  if (title) kept.add(title);
  const core = holderOf(page.body, tally(kept, ({ size }) => size), 0.6);
  for (const block of overlookedBlocks(core, blocks, kept, title)) kept.add(block);
  // A page that says nothing but its title still says that.
  return {
    kept,
    titleHeading: kept.size > 1 ? title?.owner : undefined,
    note: noteOnLoss(blocks, kept, ownPart(core)),
  };
}

function noteOnLoss(blocks: Block[], kept: Set<Block>, own?: Element): string | undefined {
  const size = totalSize(kept);
  const lost = totalSize(blocks, (one) => own && !kept.has(one) && isInside(one, own) ? one.size - one.linked : 0);
  if (lost > Math.max(size / 3, MIN_NOTED_SIZE) || totalSize(blocks, proseOf) > 3 * size + 1_000) {
    return 'Much of the page\'s text was left out as not its main content. Mode "full" has it';
  }
}

/** The number of elements, with deep ones counted several times: Readability reads each ancestor's text again. */
function effortOf(element: Element, depth = 0): number {
  return childElements(element).reduce((sum, child) => sum + effortOf(child, depth + 1), 1 + (depth / 20) ** 2);
}

function findTitle({ title }: HtmlPage, blocks: Block[], kept: Set<Block>): Block | undefined {
  const bare = (text: string) => text.normalize("NFKC").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const start = blocks.findIndex((block) => kept.has(block) && proseOf(block) > 0);
  const headings = blocks.slice(0, start < 0 ? undefined : start).filter(({ owner }) => /^h[12]$/.test(owner.tag));
  // The site's name is part of the title too, but stands outside the content and is usually shorter.
  const rank = (block: Block) => block.size * (kept.has(block) ? 4 : 1) * (block.owner.tag === "h1" ? 4 : 1);
  const repeats = headings.filter(({ text }) => bare(text) && bare(title).includes(bare(text)));
  // A headline in other words is listed too, where both opinions dropped it.
  const nearby = start < 0 ? [] : blocks.slice(Math.max(start - HEADLINE_REACH, 0), start);
  const headline = nearby.findLast(({ owner }) => owner.tag === "h1");
  return repeats.sort((a, b) => rank(b) - rank(a))[0] ??
    (headline && !kept.has(headline) && !headline.linked ? headline : undefined);
}
