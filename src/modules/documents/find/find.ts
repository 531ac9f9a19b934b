// Cuts a document into passages, and gives those that best match some words.
import { type Cut, cut } from "../../../core/paging.ts";
import type { Document } from "../../../formats/documents/document.ts";
import type { Range } from "../../../formats/documents/markdown/scan.ts";
import { chunkSpans } from "../text/chunker.ts";
import { CHARS } from "../text/measure.ts";
import { rank } from "./rank.ts";

export interface Search extends Pick<Document, "text" | "headings" | "pages"> {
  words: string;
  /** The part of the text to search. */
  range: Range;
  /** How many of the best to pass over. */
  offset: number;
  maxChars: number;
}

interface Match {
  offset: number;
  page?: number;
  heading?: string;
  /** The header row of the table in whose midst the passage starts. */
  header?: string;
  text: string;
}

export interface Found extends Cut {
  matches: Match[];
  total: number;
}

const PASSAGE = { size: 500, overlap: 0, measure: CHARS, markdown: true };
const MAX_MATCHES = 10;

export function findPassages(search: Search): Found {
  const { text, offset } = search, ranked = rank([...passagesOf(search)], search.words);
  let room = search.maxChars;
  const matches = ranked.slice(offset, offset + MAX_MATCHES).filter((match, at) =>
    (room -= match.text.length) >= 0 || !at
  )
    .map(({ text: own, ...place }) => ({ ...place, header: headerAbove(text, place.offset), text: own }));
  return { matches, total: ranked.length, ...cut(offset, matches.length, offset + matches.length < ranked.length) };
}

/** None runs over the start of a page or a heading. */
function* passagesOf({ text, headings, pages = [], range }: Search): Generator<Match> {
  const titles = new Map(headings.map(({ start, title }) => [start, title]));
  const numbers = new Map(pages.map((start, at) => [start, at + 1]));
  const starts = [...new Set([0, ...titles.keys(), ...pages, text.length])].sort((a, b) => a - b);
  let heading: string | undefined, page: number | undefined;
  for (const [at, start] of starts.entries()) {
    heading = titles.get(start)?.slice(0, PASSAGE.size) ?? heading;
    page = numbers.get(start) ?? page;
    if (start < range.start || start >= range.end) continue;
    const from = numbers.has(start) ? text.indexOf("-->", start) + 3 : start, part = text.slice(from, starts[at + 1]);
    for (const span of chunkSpans(part, PASSAGE)) {
      yield { offset: from + span.start, page, heading, text: part.slice(span.start, span.end) };
    }
  }
}

function headerAbove(text: string, offset: number): string | undefined {
  const lineBefore = (start: number) => text.lastIndexOf("\n", start - 2) + 1;
  let top = offset;
  while (text[top - 1] === "\n" && text[top] === "|" && top > 1 && text[lineBefore(top)] === "|") top = lineBefore(top);
  return top < offset ? text.slice(top, text.indexOf("\n", top)).trim().slice(0, 2 * PASSAGE.size) : undefined;
}
