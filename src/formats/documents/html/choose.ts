// Chooses the main blocks. The two opinions fail in different ways on different kinds of page, so the kind comes first.
import { type Block, holderOf, isInside, proseOf, tally, totalSize } from "./blocks.ts";
import { isSection } from "./furniture.ts";
import type { RecordList } from "./records.ts";
import type { Survey } from "./survey.ts";
import { isDataTable } from "./tables.ts";
import { closest, type Element, isHeading } from "./tree.ts";

/** A manual has code. An index lists entries. Sections are a page of many parts. A story is one running text. */
type Kind = "manual" | "index" | "sections" | "story";

/** Less running text than this is an introduction, and no story. */
const MIN_STORY_PROSE = 150;
/** With more than this a page is no index, however long its lists. */
const MAX_INDEX_PROSE = 1_500;
const MIN_AGREED_PROSE = 100;
const MIN_SECTIONS = 4;
const SUMMARY_REACH = 4;

const isTitle = ({ owner }: Block) => isHeading(owner);
const isCode = ({ nodes }: Block) => nodes.some(({ parent }) => closest(parent, ({ tag }) => /^(code|pre)$/.test(tag)));

function kindOf({ both, either, clean, captions, records, isArticle }: Survey): Kind {
  if ([...either].filter(isCode).length >= 2) return "manual";
  const prose = totalSize(either.intersection(clean).difference(records).difference(captions), proseOf);
  if (prose < MIN_STORY_PROSE) return "index";
  if (isArticle) return "story";
  if (prose < MAX_INDEX_PROSE && totalSize(records) > prose * 0.7) return "index";
  return [...both].filter(isTitle).length >= MIN_SECTIONS ? "sections" : "story";
}

export function chooseBlocks(page: Survey): Set<Block> {
  const kept = { manual: fromManual, index: fromIndex, sections: fromSections, story: fromStory }[kindOf(page)](page);
  return page.isArticle ? kept : kept.union(strayProse(page, kept));
}

/** Paragraphs that stand beside kept text, in its container or a section of that. Under an article they are credits and appeals. */
function strayProse({ clean, captions, records }: Survey, kept: Set<Block>): Set<Block> {
  const sizes = tally(kept, ({ size }) => size);
  return new Set(
    clean.difference(captions).difference(records).values().filter((block) => {
      const { tag, parent } = block.owner;
      return /^(p|li)$/.test(tag) && proseOf(block) > 0 &&
        sizes.has(closest(parent, (element) => !isSection(element))!);
    }),
  );
}

/** Each opinion drops real parts of a manual, and neither keeps much that is not. */
function fromManual(page: Survey): Set<Block> {
  const sure = page.either.intersection(page.clean), root = holder(page, sure, 0.95);
  const text = fillGaps(page, sure, root, (block) => isTitle(block) || proseOf(block) > 0);
  return text.union(summary(page, text));
}

/** The few lines between the headline and the text, which often lie outside the text's container. */
function summary({ blocks, clean }: Survey, kept: Set<Block>): Set<Block> {
  const first = blocks.findIndex((block) => kept.has(block));
  const above = blocks.slice(Math.max(first - SUMMARY_REACH, 0), Math.max(first, 0));
  const headline = above.findLastIndex(({ owner }) => owner.tag === "h1");
  const lines = headline < 0 ? [] : above.slice(headline + 1);
  return new Set(lines.filter((one) => clean.has(one) && !one.linked && (isTitle(one) || one.owner.tag === "p")));
}

/** Each opinion tends to find only some of the parts. */
function fromSections(page: Survey): Set<Block> {
  const kept = page.either.intersection(page.clean).union(page.both);
  return fillGaps(page, kept, holder(page, kept), isTitle);
}

/** Completes the lists that an opinion touched. If those are minor ones, both have missed the page's subject. */
function fromIndex(page: Survey): Set<Block> {
  const kept = fromSections(page);
  // With neither running text nor lists, the entries are loose headings.
  if (!page.recordLists.length) return kept.union(new Set([...page.clean].filter(isTitle)));
  const sizeOf = (list: RecordList) => totalSize(list.flat());
  const isTouched = (list: RecordList) =>
    list.filter((entry) => entry.some((block) => kept.has(block))).length >= list.length / 3;
  const largest = page.recordLists.reduce((most, list) => Math.max(most, sizeOf(list)), 0);
  const major = page.recordLists.filter((list) => sizeOf(list) > largest / 4);
  const lists = [...page.recordLists.filter(isTouched), ...major.some(isTouched) ? [] : major];
  return fillGaps(page, kept.union(new Set(lists.flat(2))), page.body, isTitle);
}

/** Both opinions keep too much of a news page, and seldom the same things. So their agreement locates the story. */
function fromStory(page: Survey): Set<Block> {
  const { both, either, clean, captions, records, isArticle } = page;
  const text = clean.difference(captions), running = text.difference(records);
  // Where they hardly agree, one has missed the story.
  const core = totalSize(both.intersection(running), proseOf) > MIN_AGREED_PROSE ? both : either;
  const root = holder(page, core.intersection(running));

  const kept = [...text].filter((block) => {
    if (isArticle && isTeaser(block)) return false;
    if (isInside(block, root)) {
      return core.has(block) || (either.has(block) && (proseOf(block) > 0 || !records.has(block)));
    }
    return core.has(block) && !records.has(block) && !isLabel(block);
  });
  return fillGaps(page, new Set(kept), root, () => false);
}

/** A paragraph that is only the headline of another article. */
function isTeaser({ size, linked, text, owner }: Block): boolean {
  return linked > size * 0.8 && size > 25 && !/^https?:/.test(text) &&
    !closest(owner, ({ tag }) => /^(li|table|blockquote)$/.test(tag));
}

/** A few loose words, such as a date or a button. */
function isLabel(block: Block): boolean {
  return !proseOf(block) && !isTitle(block) && !isStructured(block) && (block.owner.tag !== "li" || block.linked > 0);
}

const dataTables = new WeakMap<Element, boolean>();

/** Whether a block is part of a listing, a quotation or a table of data. */
function isStructured({ owner }: Block): boolean {
  const nearest = closest(owner, ({ tag }) => tag === "pre" || tag === "blockquote" || tag === "table");
  if (nearest?.tag !== "table") return Boolean(nearest);
  return dataTables.getOrInsertComputed(nearest, (table) => isDataTable(table));
}

/** The innermost container of most of these blocks' text. */
function holder({ body }: Survey, blocks: Set<Block>, share = 0.75): Element {
  const inner = holderOf(body, tally(blocks, (block) => proseOf(block) + block.size / 100), share);
  return closest(inner, ({ tag }) => !/^(p|pre|ul|ol|li|dl|dd|blockquote|span|font)$/.test(tag))!;
}

/** Restores the listings, quotations and tables within `root`, and between the kept blocks the callouts and what else `belongs`. */
function fillGaps(page: Survey, kept: Set<Block>, root: Element, belongs: (block: Block) => boolean): Set<Block> {
  const { blocks, clean, callouts } = page;
  const first = blocks.findIndex((block) => kept.has(block)), last = blocks.findLastIndex((block) => kept.has(block));
  const restored = blocks.filter((block, at) => {
    if (kept.has(block) || !clean.has(block) || !isInside(block, root)) return false;
    const between = at > first && at < last;
    return (between && (belongs(block) || callouts.has(block))) ||
      ((between || root !== page.body) && isStructured(block));
  });
  return kept.union(new Set(restored));
}
