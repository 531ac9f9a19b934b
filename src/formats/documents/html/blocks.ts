// Cuts a page into blocks: the paragraphs, headings, items, fields and listings that are kept or dropped whole.
import { childElements, closest, type Element, isBlock, isHeading, isText, squeeze, type Text } from "./tree.ts";

export interface Block {
  /** The nearest element around it that is not inline. */
  owner: Element;
  /** Its text nodes that are not blank. */
  nodes: Text[];
  text: string;
  /** How much it says, in characters of English. */
  size: number;
  /** The part of `size` that lies in links. */
  linked: number;
}

/** About a dozen words. */
const MIN_PROSE = 70;
const WIDE = /[\u3040-\u9fff\uac00-\ud7af]+/g;

/** A Chinese, Japanese or Korean character says about as much as three letters. */
function sizeOf(text: string): number {
  return text.length + 2 * (text.length - text.replace(WIDE, "").length);
}

export function cutIntoBlocks(body: Element): Block[] {
  const blocks: Block[] = [];
  let open: Block | undefined;

  function walk(element: Element, owner: Element, inLink: boolean): void {
    for (const child of element.children) {
      if (isText(child)) {
        const size = sizeOf(squeeze(child.text));
        if (size && !open) blocks.push(open = { owner, nodes: [], text: "", size: 0, linked: 0 });
        if (!open) continue;
        open.text += child.text;
        open.size += size;
        if (inLink) open.linked += size;
        if (size) open.nodes.push(child);
        continue;
      }
      const breaks = isBlock(child) && owner.tag !== "pre";
      if (breaks) open = undefined;
      if (open && child.tag === "br") open.text += " ";
      walk(child, breaks ? child : owner, inLink || (child.tag === "a" && child.attrs.href !== undefined));
      if (breaks) open = undefined;
    }
  }

  walk(body, body, false);
  for (const block of blocks) block.text = squeeze(block.text);
  return blocks;
}

export function totalSize(blocks: Iterable<Block>, weigh = ({ size }: Block) => size): number {
  let total = 0;
  for (const block of blocks) total += weigh(block);
  return total;
}

/** The size of a block's running text. Labels and links have none. */
export function proseOf({ size, linked, owner }: Block): number {
  return owner.tag === "pre" || (size - linked >= MIN_PROSE && !isHeading(owner)) ? size - linked : 0;
}

/** For each element, the sum of `weigh` over the blocks inside it. */
export function tally(blocks: Iterable<Block>, weigh: (block: Block) => number): Map<Element, number> {
  const sums = new Map<Element, number>();
  for (const block of blocks) {
    const weight = weigh(block);
    for (let element = weight ? block.owner : undefined; element; element = element.parent) {
      sums.set(element, (sums.get(element) ?? 0) + weight);
    }
  }
  return sums;
}

/** The innermost element that holds this share, more than half, of a tally. */
export function holderOf(root: Element, sums: Map<Element, number>, share: number): Element {
  const enough = (sums.get(root) ?? Infinity) * share;
  for (let holder = root;;) {
    const inner = childElements(holder).find((child) => (sums.get(child) ?? 0) >= enough);
    if (!inner) return holder;
    holder = inner;
  }
}

export function isInside({ owner }: Block, container: Element): boolean {
  return Boolean(closest(owner, (element) => element === container));
}
