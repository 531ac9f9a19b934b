// Cuts one reply out of a whole page.
import { unescape } from "node:querystring";
import { invalid } from "../../../core/errors.ts";
import { quote } from "../../../core/json.ts";
import { cut } from "../../../core/paging.ts";
import { type Document, type Heading, slug } from "../../../formats/documents/document.ts";

export interface Window {
  maxChars: number;
  offset: number;
  maxLinks: number;
}

const MAX_HEADINGS = 100;
/** Longer lists would take much of each reply to a caller who is paging, and has them already. */
const MAX_REPEATED_CHARS = 1_000;
const MAX_LABEL_CHARS = 300;

export function reply(page: Document, url: URL, { maxChars, offset, maxLinks }: Window): Record<string, unknown> {
  const { text } = page;
  if (offset > text.length) {
    throw invalid(
      `The offset ${offset} is past the end of the text, at ${text.length}`,
      "Use the nextOffset of an earlier reply with the same mode and format, or start from 0",
    );
  }
  const notes = [...page.notes];
  // Offsets always count from the top, so `nextOffset` works with the fragment or without it.
  const start = offset || (url.hash ? fragmentStart(page, url.hash, notes) : 0);
  const end = endOfWindow(text, start, maxChars);
  return {
    url: url.href,
    title: shorten(page.title),
    ...lists(page, offset, maxLinks, notes),
    text: text.slice(start, end),
    textLength: text.length,
    ...cut(start, end - start, end < text.length),
    notes: notes.length ? notes : undefined,
  };
}

function lists(page: Document, offset: number, maxLinks: number, notes: string[]): Record<string, string[]> {
  const headings = outline(page.headings).map(({ level, title }) => shorten(`${"#".repeat(level)} ${title}`));
  const links = page.links.slice(0, maxLinks);
  if (offset && [...headings, ...links].join("").length > MAX_REPEATED_CHARS) {
    notes.push("headings and links are listed at offset 0");
    return { headings: [], links: [] };
  }
  if (headings.length < page.headings.length) {
    notes.push(`headings holds the outermost ${headings.length} of ${page.headings.length}`);
  }
  if (maxLinks && page.links.length > maxLinks) notes.push(`links holds the first ${maxLinks} of ${page.links.length}`);
  return { headings, links };
}

/** Where there are too many, the deepest go, so that the last chapters are still named. */
function outline(headings: Heading[]): Heading[] {
  const chosen = new Set(headings.toSorted((a, b) => a.level - b.level).slice(0, MAX_HEADINGS));
  return headings.filter((heading) => chosen.has(heading));
}

function fragmentStart({ anchors, headings }: Document, hash: string, notes: string[]): number {
  // Unlike decodeURIComponent, this takes a stray % as it is.
  const name = unescape(hash.slice(1));
  const find = (wanted: string) => anchors.find(([anchor]) => anchor === wanted)?.[1];
  const start = find(name) ?? find(slug(name)) ?? headings.find(({ title }) => slug(title) === slug(name))?.start;
  if (start === undefined) notes.push(`This text has no part called ${quote(name)}, so it starts at the top`);
  else if (start) notes.push(`The text starts at ${quote(name)}, which is offset ${start}`);
  return start ?? 0;
}

/** Never between the halves of a character. */
function endOfWindow(text: string, start: number, maxChars: number): number {
  const end = Math.min(start + maxChars, text.length);
  if (text.codePointAt(end - 1)! <= 0xffff || end === start) return end;
  return end - 1 > start ? end - 1 : end + 1;
}

function shorten(label: string): string {
  return label.length > MAX_LABEL_CHARS ? `${label.slice(0, endOfWindow(label, 0, MAX_LABEL_CHARS))}…` : label;
}
