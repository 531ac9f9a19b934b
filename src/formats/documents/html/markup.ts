// A second opinion beside Readability's, from what the author's markup says. Readability is made for articles, and
// drops the lists, short sections and listings of other pages.
import { type Block, holderOf, isInside, proseOf, tally } from "./blocks.ts";
import { isNamed, words } from "./furniture.ts";
import { closest, type Element, isMain } from "./tree.ts";

const CONTENT = words("content article post entry story markdown prose body");
/** A group with no running text, and more than this in links, is a menu. */
const MAX_LINKED_SHARE = 0.6;

/** `clean` is what is neither furniture nor hidden. */
export function markedAsContent(body: Element, clean: Block[]): Set<Block> {
  const weights = tally(clean, (block) => proseOf(block) + 0.3 * (block.size - block.linked) + 0.1 * block.linked);
  const root = containerOf(body, weights);
  const sizes = tally(clean, ({ size }) => size),
    linked = tally(clean, (one) => one.linked),
    prose = tally(clean, proseOf);
  const isMenu = (element: Element) =>
    /^(div|ul|ol|section|form)$/.test(element.tag) && !prose.has(element) &&
    weights.get(element)! < weights.get(root)! / 2 &&
    linked.get(element)! > sizes.get(element)! * MAX_LINKED_SHARE;
  return new Set(clean.filter((block) => isInside(block, root) && !closest(block.owner, isMenu)));
}

/** The page's one article, or else the nearest element around most of the text that is called content. */
function containerOf(body: Element, weights: Map<Element, number>): Element {
  const articles = [...weights.keys()].filter(({ tag, attrs }) =>
    tag === "article" || attrs.itemprop === "articleBody"
  );
  if (articles.length === 1 && weights.get(articles[0])! > weights.get(body)! / 4) return articles[0];
  const holder = holderOf(body, weights, 0.8);
  return closest(holder, (element) => isMain(element) || element.tag === "article" || isNamed(element, CONTENT)) ??
    holder;
}
