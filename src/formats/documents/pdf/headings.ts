// Decides which paragraphs are headings: those that the bookmarks name or, in a file with none, those that stand out.
import type { Heading } from "../document.ts";
import type { Bookmark } from "./file.ts";
import { splitBefore } from "./geometry.ts";
import { charsOf } from "./layout/lines.ts";
import type { Block } from "./layout/page.ts";

export type Titles = Map<Block, Omit<Heading, "start">>;

const HEADING = { chars: 200, lines: 3 }, MAX_LEVEL = 4;
/** A paper's title may be longer than any heading. */
export const TITLE = { chars: 350, lines: 7 };

const letters = (text: string) => text.normalize("NFKC").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
const firstLine = (text: string) => text.split("\n", 1)[0];
/** A bookmark often lacks its heading's number. */
const unnumbered = (text: string) => letters(text.replace(/^(\p{L}+ )?([\d.]+|[A-Z][\d.]*|[IVX]+\.?):?\s/u, ""));

export function bodySize(pages: Block[][]): number {
  const bySize = Map.groupBy(pages.flat().filter(({ size }) => size), ({ size }) => Math.round(size! * 2) / 2);
  return [...bySize].map(([size, blocks]) => [size, charsOf(blocks)]).sort((a, b) => b[1] - a[1])[0]?.[0] ?? 0;
}

/** A bookmark whose words are not on its page gets an empty block, so that it is still listed in its place. */
export function bookmarked(pages: Block[][], bookmarks: Bookmark[]): Titles {
  const titles: Titles = new Map();
  for (const { level, title, page, x, y } of bookmarks) {
    const blocks = pages[page] ?? [], wanted = [letters(title), unnumbered(title)].filter(Boolean);
    const names = (text: string) =>
      text.length < 2 * HEADING.chars && wanted.some((one) => one === letters(text) || one === unnumbered(text));
    const distance = ({ left = 0, top = Infinity, size = 0 }: Block) =>
      y === undefined ? -size : (top < y - 15 ? 10 : 1) * Math.abs(top - y) + Math.abs(left - (x ?? left)) / 4;
    const free = blocks.filter((block) => block.text && !titles.has(block)).sort((a, b) => distance(a) - distance(b));
    let block = free.find(({ text, size }) => size && names(text));
    if (!block) {
      // It may be the first line of a paragraph.
      const holder = free.find(({ text, size }) => size && names(firstLine(text))),
        next = holder ?? (y === undefined ? undefined : free[0]);
      block = { text: holder ? firstLine(holder.text) : "" };
      if (holder) holder.text = holder.text.slice(block.text.length + 1);
      blocks.splice(next ? blocks.indexOf(next) : blocks.findLastIndex((one) => titles.has(one)) + 1, 0, block);
    }
    titles.set(block, { level, title });
  }
  return titles;
}

export function prominent(pages: Block[][], body: number, longest = HEADING): Titles {
  const found = pages.flat().filter(({ isItem, text, size = 0, bold, lineCount = 1 }) =>
    !isItem && text.length < longest.chars && /\p{L}{2}/u.test(text) && !/^\p{Ll}|…|[,;]$/u.test(text) &&
    (size > 1.15 * body
      ? lineCount <= longest.lines
      : bold && size > 0.95 * body && lineCount === 1 && !/[.:]$/.test(text))
  );
  const sizes = splitBefore(
    found.toSorted((a, b) => b.size! - a.size!),
    (block, [first]) => block.size! < 0.93 * first.size!,
  );
  return new Map(
    sizes.flatMap((blocks, at) =>
      blocks.map((block) => [block, { level: Math.min(at + 1, MAX_LEVEL), title: block.text.replaceAll("\n", " ") }])
    ),
  );
}
