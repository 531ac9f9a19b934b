// Finds the entries of an index page: products, threads, events. Extractors made for articles drop them as links.
import { type Block, tally } from "./blocks.ts";
import { childElements, closest, type Element } from "./tree.ts";

/** A run of like siblings, as the blocks of each. */
export type RecordList = Block[][];

const MIN_ENTRIES = 3;
/** A menu's items are shorter. */
const MIN_ENTRY_SIZE = 40;
/** With more, it is a section of the page. */
const MAX_ENTRY_BLOCKS = 25;

/** The runs of like siblings in which most have a link and more than a label. */
export function findRecordLists(blocks: Block[]): RecordList[] {
  const sizes = tally(blocks, ({ size }) => size);
  const linked = tally(blocks, ({ linked }) => linked);
  const counts = tally(blocks, () => 1);
  const isEntry = (element: Element) =>
    linked.has(element) && sizes.get(element)! >= MIN_ENTRY_SIZE && counts.get(element)! >= 2 &&
    counts.get(element)! <= MAX_ENTRY_BLOCKS;

  const lists: Element[][] = [];
  for (const parent of sizes.keys()) {
    if (parent.children.length < MIN_ENTRIES) continue;
    const kinds = Map.groupBy(childElements(parent).filter((child) => sizes.has(child)), kindOf);
    for (const siblings of kinds.values()) {
      const found = siblings.filter(isEntry).length;
      if (found >= MIN_ENTRIES && found * 2 > siblings.length) lists.push(siblings);
    }
  }
  const entries = new Set(lists.flat());
  const byEntry = Map.groupBy(blocks, ({ nodes }) => closest(nodes[0].parent, (element) => entries.has(element)));
  return lists.map((list) => list.flatMap((entry) => byEntry.has(entry) ? [byEntry.get(entry)!] : []));
}

export function kindOf({ tag, attrs }: Element): string {
  return `${tag} ${(attrs.class ?? "").trim().split(/\s/, 1)[0].replace(/\d+|odd|even/g, "")}`;
}
