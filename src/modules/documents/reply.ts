// Cuts one reply out of a whole document. It only slices, so it stays in the host beside the documents.
import { unescape } from "node:querystring";
import { invalid } from "../../core/errors.ts";
import { quote } from "../../core/json.ts";
import { cut } from "../../core/paging.ts";
import { jsonBytes } from "../../core/reply_size.ts";
import { type Document, type Heading, slug } from "../../formats/documents/document.ts";
import type { Range } from "../../formats/documents/markdown/scan.ts";
import type { Found, Search } from "./find/find.ts";

export interface View {
  maxChars: number;
  offset: number;
  find?: string;
  pages?: string;
  /** Of a document from the web, whose reply lists its links too. */
  url?: string;
  maxLinks?: number;
}

/** The cell that read the document. */
interface Finder {
  find(search: Search): Promise<Found>;
}

const MAX_HEADINGS = 100;
/** The share of the budget that the headings may take, and the links too. */
const LIST_SHARE = 0.2;
/** Longer lists would take much of each reply to a caller who is paging or searching. */
const MAX_REPEATED_CHARS = 1_000;
const MAX_LABEL_CHARS = 300;

export async function reply(document: Document, view: View, finder: Finder, budget: number): Promise<object> {
  const { text, headings, pages } = document, { offset, url, maxChars } = view, words = view.find?.trim();
  const range = view.pages ? rangeOf(document, view.pages) : { start: 0, end: text.length },
    notes = [...document.notes];
  const head = { url, title: shorten(document.title), ...lists(document, range, view, budget, notes) };
  const tail = () => ({ textLength: text.length, pageCount: pages?.length, notes: notes.length ? notes : undefined });
  if (words) {
    return { ...head, ...await finder.find({ text, headings, pages, range, words, offset, maxChars }), ...tail() };
  }
  if (offset > range.end) {
    throw invalid(
      `The offset ${offset} is past the end of ${view.pages ? "those pages" : "the text"}, at ${range.end}`,
      "Use the nextOffset of an earlier reply to the same request, or start from 0",
    );
  }
  // Offsets always count from the top, so `nextOffset` works with the fragment or without it.
  const fragment = url && !view.pages && new URL(url).hash;
  const start = Math.max(range.start, offset || (fragment ? fragmentStart(document, fragment, notes) : 0));
  for (let length = Math.min(maxChars, range.end - start);;) {
    const end = endOfWindow(text, start, length);
    const whole = { ...head, text: text.slice(start, end), ...cut(start, end - start, end < range.end), ...tail() };
    const excess = budget === Infinity ? 0 : jsonBytes(whole) - budget;
    if (excess <= 0 || length < 2) return whole;
    length = Math.max(1, Math.floor(length * (1 - excess / jsonBytes(whole.text))) - 1);
  }
}

function rangeOf({ text, pages }: Document, wanted: string): Range {
  if (!pages) throw invalid("Only a PDF or a deck has pages", "Leave pages out, and use find or offset");
  const [, from, dash, to] = /^\s*(\d+)\s*(?:([-–])\s*(\d*))?\s*$/.exec(wanted) ?? [];
  const first = Number(from), last = dash ? Number(to || Infinity) : first;
  if (!(first >= 1 && first <= last && first <= pages.length)) {
    throw invalid(
      `Cannot give pages ${quote(wanted)} of ${pages.length}`,
      'Pass one page or one range, such as "3" or "2-4", counted from 1',
    );
  }
  // The blank line before the next page is no part of this one.
  return {
    start: pages[first - 1],
    end: last < pages.length ? text.slice(0, pages[last]).trimEnd().length : text.length,
  };
}

function lists(document: Document, range: Range, view: View, budget: number, notes: string[]): object {
  const all = document.headings.filter(({ start }) => start >= range.start && start <= range.end), { maxLinks } = view;
  const label = ({ level, title }: Heading) => shorten(`${"#".repeat(level)} ${title}`);
  // Where there are too many, the deepest go, so that the last chapters are still named.
  const outermost = all.toSorted((a, b) => a.level - b.level).slice(0, MAX_HEADINGS);
  const chosen = new Set(outermost.slice(0, within(outermost.map(label), budget * LIST_SHARE).length));
  const headings = all.filter((heading) => chosen.has(heading)).map(label);
  const links = maxLinks === undefined ? undefined : within(document.links.slice(0, maxLinks), budget * LIST_SHARE);
  if ((view.offset || view.find) && [...headings, ...links ?? []].join("").length > MAX_REPEATED_CHARS) {
    notes.push(`headings ${links ? "and links " : ""}are listed at offset 0${view.find ? ", without find" : ""}`);
    return { headings: [], links: links && [] };
  }
  if (headings.length < all.length) notes.push(`headings holds the outermost ${headings.length} of ${all.length}`);
  if (maxLinks && links!.length < document.links.length) {
    notes.push(`links holds the first ${links!.length} of ${document.links.length}`);
  }
  return { headings, links };
}

function within(labels: string[], bytes: number): string[] {
  return labels.filter((label) => (bytes -= jsonBytes(label) + 1) >= 0);
}

function fragmentStart({ anchors, headings, pages }: Document, hash: string, notes: string[]): number {
  // Unlike decodeURIComponent, this takes a stray % as it is.
  const name = unescape(hash.slice(1));
  const anchor = (wanted: string) => anchors.find(([anchor]) => anchor === wanted)?.[1];
  const start = pages?.[Number(/^page=(\d+)/.exec(name)?.[1]) - 1] ?? anchor(name) ?? anchor(slug(name)) ??
    headings.find(({ title }) => slug(title) === slug(name))?.start;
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
