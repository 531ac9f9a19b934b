// A table of contents is furniture where it repeats the page's headings, and content where it leads to the chapters.
import { absoluteLink, withoutFragment } from "../links.ts";
import { type Block, holderOf, isInside, proseOf, tally, totalSize } from "./blocks.ts";
import { closest, type Element } from "./tree.ts";

const CONTENTS_CLASS = /(^|\s)(toc|section-toc|mini-toc|toctree-wrapper)(\s|$)/i;
/** A page with less running text is only there for its list. */
const MAX_INTRODUCTION = 300;

/** The entries that lead to other pages, from lists that stand within the kept text rather than beside it. */
export function chapterEntries(body: Element, blocks: Block[], kept: Set<Block>, url: URL): Block[] {
  const root = totalSize(kept, proseOf) > MAX_INTRODUCTION ? holderOf(body, tally(kept, () => 1), 1) : body;
  return blocks.filter((block) => {
    const list = block.linked && closest(block.owner, ({ attrs }) => CONTENTS_CLASS.test(attrs.class ?? ""));
    if (!list || !isInside(block, root) || closest(block.owner, ({ tag }) => /^(nav|aside)$/.test(tag))) return false;
    return block.nodes.some(({ parent }) => {
      const link = absoluteLink(closest(parent, ({ tag }) => tag === "a")?.attrs.href, url);
      return link && withoutFragment(link) !== withoutFragment(url.href);
    });
  });
}
