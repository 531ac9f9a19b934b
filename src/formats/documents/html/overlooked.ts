// Content that extractors made for articles overlook: collapsed panels, replies, prices, and lists of facts.
import { type Block, isInside, proseOf, tally, totalSize } from "./blocks.ts";
import { isAside, isNamed, isSection, kindsOf, words } from "./furniture.ts";
import { kindOf } from "./records.ts";
import { childElements, closest, contains, type Element, findAll, isHeading, isHidden, isMain } from "./tree.ts";

interface Part {
  part: Element;
  inside: Block[];
  above?: Block;
}

const PANEL_CLASS = /(^|\s)(collapse|accordion[\w-]*(body|content|panel))(\s|$)/i;
const POST = words("post comment message reply answer");
const QUESTION = words("question"), ANSWER = words("answer");
const BYLINE = words("author byline user(name)? creator poster");
const OFFER = words("price stock availability");
const STANDFIRST = words(
  "stand-?first sub-?(title|head(ing|line)?) deck dek lede lead summary intro excerpt description",
);
const STANDFIRST_REACH = 4, MIN_STANDFIRST_SIZE = 30;
const PRICE = /\p{Sc} ?\d|\d ?\p{Sc}/u;
/** A menu or a list of teasers has more of its text in links. */
const MAX_LINKED_SHARE = 0.3;
const MAX_QUESTION_SIZE = 200;

const isList = ({ tag }: Element) => /^(ul|ol|dl|table)$/.test(tag);

/** The page's own <main> or <article>: the one around the kept text. */
export function ownPart(core: Element): Element | undefined {
  return closest(core, isMain) ?? closest(core, ({ tag }) => tag === "article");
}

/** `core` is the innermost element with most of the kept text. */
export function overlookedBlocks(core: Element, blocks: Block[], kept: Set<Block>, title?: Block): Block[] {
  const body = closest(core, ({ parent }) => !parent)!, own = ownPart(core);
  const scope = own ?? closest(core, (element) => Boolean(title && isInside(title, element))) ?? body;
  const wrappers = new Set<Element>();
  for (let element: Element | undefined = core; element; element = element.parent) wrappers.add(element);
  const isWrapper = (element: Element) => wrappers.has(element);
  const { fixture, furniture, comment, caption } = kindsOf(isWrapper);
  const isPanel = panelTest(body);
  const isConcealed = (element: Element) => isHidden(element) && !isPanel(element) && !isWrapper(element);
  const isShown = (block: Block) =>
    !fixture(block) && !caption(block) && !block.nodes.some(({ parent }) => closest(parent, isConcealed));
  const shown = blocks.filter((block) => kept.has(block) || isShown(block));
  const near = shown.filter((block) => isInside(block, scope) && !comment(block));
  const plain = near.filter((block) => kept.has(block) || !furniture(block));
  const lead = blocks.find((block) => kept.has(block) && proseOf(block));
  return [
    ...unlinkedParts(plain, isPanel).flatMap(({ above, inside }) =>
      above && above.size <= MAX_QUESTION_SIZE ? [above, ...inside] : inside
    ),
    // Bylines and dates come as lists too, but under no heading of their own.
    ...unlinkedParts(plain, isList).flatMap(({ part, above, inside }) =>
      own && above && above !== title && isHeading(above.owner) ? [above, ...inside] : part.tag === "dl" ? inside : []
    ),
    ...unlinkedParts(own ? near : [], isAside).flatMap(({ part, inside }) => contains(part, isList) ? inside : []),
    ...wholeSections(plain, kept),
    ...offer(plain, title),
    ...standfirst(blocks, title, kept).filter((block) => !caption(block) && !closest(block.owner, isConcealed)),
    ...lyingWithin(lead, QUESTION) ? plain.filter((block) => lyingWithin(block, ANSWER)) : [],
    ...thread(body, shown, lead).filter((block) => !furniture(block)),
  ];
}

function lyingWithin(block: Block | undefined, names: RegExp): boolean {
  return Boolean(block?.nodes.some(({ parent }) => closest(parent, (element) => isNamed(element, names))));
}

/** A panel is hidden only until the reader opens it. */
function panelTest(body: Element): (element: Element) => boolean {
  const controls = findAll(body, ({ attrs }) => attrs["aria-controls"] !== undefined);
  const ids = new Set(controls.flatMap(({ attrs }) => attrs["aria-controls"]!.split(/\s+/)));
  return (element) => {
    const { id, role, hidden, class: names = "" } = element.attrs;
    return element.tag === "details" || hidden === "until-found" || (role === "region" && isHidden(element)) ||
      Boolean(id && ids.has(id)) || PANEL_CLASS.test(names);
  };
}

/** Each such part that is not mostly links, with its blocks and the one above them. */
function unlinkedParts(blocks: Block[], isPart: (element: Element) => boolean): Part[] {
  const places = Map.groupBy(blocks.keys(), (at) => closest(blocks[at].nodes[0].parent, isPart));
  return [...places].flatMap(([part, indexes]) => {
    const inside = indexes.map((at) => blocks[at]);
    const isMenu = totalSize(inside, ({ linked }) => linked) > totalSize(inside) * MAX_LINKED_SHARE;
    return part && !isMenu ? { part, inside, above: blocks[indexes[0] - 1] } : [];
  });
}

/** A manual's generator names each section after its heading. Those beside the kept text are content, whole. */
function wholeSections(blocks: Block[], kept: Set<Block>): Block[] {
  const letters = (text = "") => text.toLowerCase().replace(/\P{L}/gu, "");
  const isTitleOf = (part: Element, { owner, text }: Block) =>
    isHeading(owner) &&
    [part, owner, ...childElements(owner)].some(({ attrs: { id } }) => id && letters(id) === letters(text));
  const sections = [...Map.groupBy(blocks, ({ owner }) => closest(owner, isSection))]
    .flatMap(([part, inside]) => part && isTitleOf(part, inside[0]) ? { part, inside } : []);
  const prose = tally(kept, proseOf);
  return sections.flatMap(({ part, inside }) => prose.has(part.parent!) ? inside : []);
}

/** The price and stock of what the headline names. Under a later heading they may be another product's. */
function offer(blocks: Block[], title?: Block): Block[] {
  const start = blocks.indexOf(blocks.findLast(({ owner }) => owner.tag === "h1") ?? title!) + 1;
  const end = blocks.findIndex(({ owner }, at) => at >= start && isHeading(owner));
  return blocks.slice(start, end < 0 ? undefined : end).filter((block) =>
    start && !block.linked && !proseOf(block) &&
    (PRICE.test(block.text) || lyingWithin(block, OFFER))
  );
}

/** The summary between the headline and the text. */
function standfirst(blocks: Block[], title: Block | undefined, kept: Set<Block>): Block[] {
  const below = title ? blocks.slice(blocks.indexOf(title) + 1).slice(0, STANDFIRST_REACH) : [];
  const first = below.find((block) => isSummary(block) || (kept.has(block) && proseOf(block)));
  return first ? [first] : [];
}

/** A byline or a date there is short, has links, or is mostly names and numbers. */
function isSummary({ owner, size, linked, text }: Block): boolean {
  if (linked >= size * MAX_LINKED_SHARE || isNamed(owner, BYLINE)) return false;
  const isInHeader = Boolean(closest(owner, ({ tag }) => /^(header|hgroup)$/.test(tag)));
  if (size < MIN_STANDFIRST_SIZE) return isInHeader && owner.tag === "h2";
  if (isNamed(owner, STANDFIRST) || isNamed(owner.parent ?? owner, STANDFIRST)) return true;
  const plainWords = text.match(/ \p{Ll}/gu)?.length ?? 0;
  const isSentence = plainWords > Math.max(3, text.split(" ").length / 2) && !/^by |\d:\d\d/i.test(text);
  return /^(p|h2)$/.test(owner.tag) && (isSentence || (isInHeader && !/\d{4}|\d:\d\d/.test(text.slice(0, 60))));
}

/** If the text is itself one signed post among others of its kind, they are a discussion, and not comments on it. */
function thread(body: Element, blocks: Block[], lead?: Block): Block[] {
  const isPost = (element: Element) =>
    (element.tag === "article" || isNamed(element, POST)) &&
    contains(element, (inner) => inner.tag === "time" || isNamed(inner, BYLINE));
  const first = closest(lead?.owner, isPost);
  // An article holds its headline, and each teaser beside it holds its own.
  if (!first || contains(first, ({ tag }) => tag === "h1")) return [];
  const posts = new Set(findAll(body, (element) => kindOf(element) === kindOf(first) && isPost(element)));
  return posts.size > 1 ? blocks.filter(({ owner }) => closest(owner, (element) => posts.has(element))) : [];
}
