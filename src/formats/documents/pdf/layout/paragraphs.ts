// Joins the lines of one column into paragraphs, items of lists and listings.
import type { Span } from "../../markdown/inline.ts";
import { around, type Box, median, share, splitBefore, widthOf } from "../geometry.ts";
import { BULLET, isTypewritten, LEADER, type Line, MARKER } from "./lines.ts";
import { spansOf, wrapOnto } from "./spans.ts";
import { RIGHT_TO_LEFT } from "./words.ts";

export interface Paragraph extends Box {
  spans: Span[];
  size: number;
  bold: boolean;
  lineCount: number;
  isItem: boolean;
}

export interface Listing extends Box {
  code: string;
}

const MAX_INDENT = 120;

const isBold = ({ words }: Line) => words.every(({ font, text }) => font.bold || !/\p{L}/u.test(text));
const endsSentence = (text: string) => /[.!?:。！？]["”’)\]]?$/.test(text);
export const goesOn = (above: string, text: string) => /^\p{Ll}/u.test(text) && !endsSentence(above);

/** `column` is what a line is full or short against. On a page that is all typewritten, only code is a listing. */
export function paragraphsOf(lines: Line[], column: Box, isPageTypewritten: boolean): (Paragraph | Listing)[] {
  const looksLikeCode = ({ text, runs }: Line) => runs.length > 1 || /[={}]|\w\(|[;:]$/.test(text);
  const listings = splitBefore(lines, (line, [first]) => isTypewritten(line) !== isTypewritten(first))
    .filter((group) =>
      group.length > 1 && isTypewritten(group[0]) && (!isPageTypewritten || share(group, looksLikeCode) > 0.25)
    );
  const listed = new Set(listings.flat());
  return splitBefore(lines, (line, [first]) => listed.has(line) !== listed.has(first)).flatMap<Paragraph | Listing>(
    (group) => {
      if (listed.has(group[0])) return listingOf(group);
      const steps = group.slice(1).map((line, at) => (line.base - group[at].base) / line.size).sort((a, b) => a - b);
      const leading = Math.min(Math.max(steps[steps.length >> 2], 1), steps.length > 3 ? 2.4 : 1.7);
      return splitBefore(group, (line, above) => startsParagraph(line, above, leading, column)).map((own) =>
        paragraphOf(own, column)
      );
    },
  );
}

function startsParagraph(line: Line, above: Line[], leading: number, column: Box): boolean {
  const last = above.at(-1)!,
    first = line.words.length > 1 ? line.words[0].text : "",
    isMidSentence = goesOn(last.text, line.text);
  if (line.base - last.base > leading * line.size * (isMidSentence ? 1.8 : 1.25)) return true;
  if (Math.abs(line.size - last.size) > last.size * (isMidSentence ? 0.25 : 0.07)) return true;
  const isShort = !isFull(last, line, column), isDone = isShort || endsSentence(last.text);
  if (BULLET.test(first) || (MARKER.test(first) && (isDone || line.runs.length > 1))) return true;
  const indent = (line.left - last.left) / line.size;
  return !isMidSentence && isDone &&
    (isBold(line) !== isBold(last) || (indent > 0.7 && indent < 5 && endsSentence(last.text)));
}

/** Whether the next line's first word would not have fitted, so that the break between them means nothing. */
function isFull(line: Line, next: Line, column: Box, leastEms = 12): boolean {
  const room = RIGHT_TO_LEFT.test(line.text) ? line.left - column.left : column.right - line.right;
  return room < Math.min(widthOf(next.words[0]), 8 * line.size) + 2.5 * line.size &&
    widthOf(line) > leastEms * line.size;
}

function paragraphOf(lines: Line[], column: Box): Paragraph {
  const spans = spansOf(lines[0]), box = around(lines);
  lines.slice(1).forEach((line, at) => {
    const last = lines[at],
      isCut = goesOn(last.text, line.text) && (isFull(last, line, box, 8) || last.text.endsWith("-"));
    const isEntry = LEADER.test(last.text) || last.runs.length > (MARKER.test(last.runs[0].text) ? 2 : 1);
    if (isCut || (isFull(last, line, column) && !isEntry)) wrapOnto(spans, spansOf(line));
    else spans.push({ text: "\n", style: {} }, ...spansOf(line));
  });
  const isItem = BULLET.test(lines[0].words[0].text) && lines[0].words.length > 1;
  if (isItem) spans[0].text = spans[0].text.replace(lines[0].words[0].text, "");
  return { ...box, spans, size: lines[0].size, bold: lines.every(isBold), lineCount: lines.length, isItem };
}

/** A PDF holds no spaces to speak of, only where each word starts. */
function listingOf(lines: Line[]): Listing {
  const box = around(lines), leading = Math.min(...lines.slice(1).map((line, at) => line.base - lines[at].base));
  const pitch = median(lines.flatMap(({ words }) => words.map((word) => widthOf(word) / word.text.length))) || 1;
  const code = lines.map(({ words, base }, at) => {
    const gaps = words.map(({ left }, n) => Math.round((left - (words[n - 1]?.right ?? box.left)) / pitch));
    const text = words.map((word, n) => " ".repeat(Math.min(Math.max(gaps[n], 0), MAX_INDENT)) + word.text).join("");
    return base - lines[at - 1]?.base > 1.7 * leading ? `\n${text}` : text;
  });
  return { ...box, code: code.join("\n") };
}
