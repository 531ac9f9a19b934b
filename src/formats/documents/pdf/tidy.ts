// What only the whole file can tell of a page: its running heads, its tables' headers, and its broken words' spelling.
import { writeTable } from "../markdown/table.ts";
import { charsOf, NUMBER } from "./layout/lines.ts";
import type { Block } from "./layout/page.ts";
import { LINE_END_HYPHEN } from "./layout/spans.ts";

const MIN_REPEATS = 3;
/** A page with less text has no room to save, and its one line may be all that it says. */
const MIN_PAGE_CHARS = 400;
/** A shorter text may well not repeat a word that it breaks. */
const MIN_KNOWN_WORDS = 1_000;
/** Only where it is plainly one: the numbers of invoices or exhibits may rise by the page too. */
const PAGE_NUMBER = /(?<=^|\bpage )\d{1,4}$|(?<=\bpage )\d{1,4}\b|\b\d{1,4}(?= (of|\/) \d+$)/i;
const YEAR = /^(19|20)\d\d\b/;
/** What starts a word's ending, rather than a word. */
const ENDING = /^([aeiou]|ment|ness|less|ship|ful|tion)/;
const BROKEN = new RegExp(`(?<![\\p{L}-])([\\p{L}-]+)${LINE_END_HYPHEN}(?=(\\p{L}*))`, "gu");

/** Keeps a running head or foot where it first stands. It may hold the page's number, but no other that changes. */
export function withoutRunningHeads(pages: Block[][], body: number): Block[][] {
  const seen = new Map<string, { block: Block; page: number }[]>(), repeats = new Set<Block>();
  pages.forEach((blocks, page) => {
    if (charsOf(blocks) < MIN_PAGE_CHARS) return;
    for (const block of blocks.filter(({ atEdge, size = 0 }) => atEdge && size < 1.15 * body)) {
      const key = block.text.replace(PAGE_NUMBER, (digits) => `\0${Number(digits) - page}`);
      seen.getOrInsert(key, []).push({ block, page });
    }
  });
  for (const places of seen.values().filter(({ length }) => length >= MIN_REPEATS)) {
    // Facing pages may each have their own.
    for (const [at, { block, page }] of places.entries()) {
      if ([1, 2].includes(page - places[at - 1]?.page)) repeats.add(block);
    }
  }
  return pages.map((blocks) => blocks.filter((block) => !repeats.has(block)));
}

/** A table that goes on from the page before gets that one's header, unless it has its own. */
export function repeatHeaders(pages: Block[][]): void {
  const isBody = ({ atEdge, text }: Block) => !atEdge || !/^(page )?\d+( (of|\/) \d+)?$/i.test(text);
  pages.forEach((blocks, at) => {
    const header = pages[at - 1]?.findLast(isBody)?.rows?.[0], table = blocks.find(isBody), first = table?.rows?.[0];
    if (!header || first?.length !== header.length || header.some((name) => NUMBER.test(name))) return;
    if (!first.some((field) => NUMBER.test(field) && !YEAR.test(field))) return;
    table!.text = writeTable(table!.rows = [header, ...table!.rows!]);
  });
}

/** A hyphen at the end of a line stays where the file spells the word so, knows only its halves, or breaks no words. */
export function mendBrokenWords(blocks: Block[]): void {
  const broken = blocks.filter(({ text }) => text.includes(LINE_END_HYPHEN));
  if (!broken.length) return;
  const known = new Set(blocks.values().flatMap(({ text }) => text.toLowerCase().split(/[^\p{L}\ufdd0-]+/u)));
  const has = (word: string) => known.has(word.toLowerCase());
  const breaksWords = known.size < MIN_KNOWN_WORDS ||
    known.values().some((word) => word.includes(LINE_END_HYPHEN) && has(word.replace(LINE_END_HYPHEN, "")));
  const isCompound = (first: string, second: string) =>
    !breaksWords || /-|\p{Lu}{2}$/u.test(first) ||
    (second.length > 3 && has(first) && (has(second) || (first.length > 4 && !ENDING.test(second))));
  for (const block of broken) {
    block.text = block.text.replace(
      BROKEN,
      (_, first: string, second: string) =>
        has(`${first}-${second}`) || (!has(first + second) && isCompound(first, second)) ? `${first}-` : first,
    ).replaceAll(LINE_END_HYPHEN, "");
  }
}
