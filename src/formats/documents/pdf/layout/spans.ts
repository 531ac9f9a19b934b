// The text of lines, in the order that it is read, with its marks.
import { lowered, raised, type Span } from "../../markdown/inline.ts";
import { splitBefore, type Word } from "../geometry.ts";
import { LEADER, type Run, UNSPACED } from "./lines.ts";
import { RIGHT_TO_LEFT } from "./words.ts";

/** Stands for a hyphen at the end of a line, until the whole text shows whether its word is spelt with one. */
export const LINE_END_HYPHEN = "\ufdd0";
const BRACKETS = "()[]{}«»";

const isRight = ({ text }: Word) => RIGHT_TO_LEFT.test(text);
const isLeft = (word: Word) => !isRight(word) && /\p{L}/u.test(word.text);
const areUnspaced = (a: string, b: string) => UNSPACED.test(a.at(-1)!) && UNSPACED.test(b[0]);

export function spansOf({ words, base, size }: Run): Span[] {
  const pieces = words.flatMap((word, at) => {
    const last = words[at - 1];
    if (!last || !isSpaceBetween(last, word)) return word;
    const link = last.link === word.link ? word.link : undefined;
    return [{ ...word, text: " ", base, link, struck: last.struck && word.struck }, word];
  });
  const rise = (word: Word) => {
    const lift = (base - word.base) / size, isSmall = word.size < 0.8 * size;
    return word.size > 1.05 * size ? 0 : lift > (isSmall ? 0.15 : 0.22) ? 1 : lift < -0.1 ? -1 : 0;
  };
  const parts = splitBefore(
    inReadingOrder(pieces),
    (a, [b]) => rise(a) !== rise(b) || a.struck !== b.struck || a.link !== b.link,
  );
  const texts = parts.map((part) => part.map(({ text }) => text).join("").replace(LEADER, " … "));
  return parts.map(([first], at) => {
    let text = texts[at];
    if (rise(first) > 0) text = raised(text) + (/\d$/.test(text) && /^[\p{L}\d]/u.test(texts[at + 1] ?? "") ? " " : "");
    else if (rise(first) < 0) text = lowered(text, texts[at - 1], texts[at + 1]);
    return { text, style: { struck: first.struck, link: first.link } };
  });
}

function isSpaceBetween(last: Word, next: Word): boolean {
  const gap = (next.left - last.right) / Math.max(last.size, next.size);
  if (last.typed || next.typed) return true;
  if (areUnspaced(last.text, next.text)) return gap > 0.6;
  // Where a font's widths are wrong its words overlap, and only the space itself tells.
  return gap > 0.15 || (last.spaced && Math.abs(gap) > 0.03 && !isRight(last) && !isRight(next));
}

/** A page shows Arabic and Hebrew from right to left, and the numbers and Latin words among them from left to right. */
function inReadingOrder(pieces: Word[]): Word[] {
  if (!pieces.some(isRight)) return pieces;
  if (pieces.filter(isRight).length < pieces.filter(isLeft).map(({ text }) => text).join("").length) {
    return stretchesOf(pieces, isRight, isLeft).flatMap(inReadingOrder);
  }
  // Punctuation at the edge of a Latin word or a number belongs to the line around it.
  const parted = pieces.flatMap((word) =>
    isRight(word)
      ? word
      : word.text.match(/[\p{L}\p{N}\p{Sc}](?:.*[\p{L}\p{N}%])?|./gsu)!.map((text) => ({ ...word, text }))
  );
  const ordered = stretchesOf(parted, isLeft, isRight).reverse().flat();
  // Some files name a bracket by its shape, and some by its meaning.
  const sides = ordered.map(({ text }) => BRACKETS.indexOf(text));
  if (!(sides.find((side) => side >= 0)! % 2)) return ordered;
  return ordered.map((word, at) => sides[at] < 0 ? word : { ...word, text: BRACKETS[sides[at] ^ 1] });
}

/** Each stretch of one direction, with the spaces and numbers within it. Every other piece stands alone. */
function stretchesOf(pieces: Word[], isOwn: typeof isLeft, isOther: typeof isLeft): Word[][] {
  return splitBefore(pieces, (word, [first]) => {
    const next = pieces.slice(pieces.indexOf(word)).find((one) => isOwn(one) || isOther(one));
    return !isOwn(first) || !next || !isOwn(next);
  });
}

/** Adds a line to a text that was wrapped before it. */
export function wrapOnto(spans: Span[], line: Span[]): Span[] {
  const last = spans.at(-1), [next] = line;
  if (!last) return line;
  const link = last.style.link === next.style.link ? next.style.link : undefined,
    isAddress = /:\/\/\S*$/.test(last.text);
  if (/\p{L}[-‐\u00ad]$/u.test(last.text) && /^\p{Ll}/u.test(next.text) && !isAddress) {
    last.text = last.text.slice(0, -1) + LINE_END_HYPHEN;
  } else if (!/\S[-‐–—]$/.test(last.text) && !areUnspaced(last.text, next.text) && !(link && isAddress)) {
    spans.push({ text: " ", style: { struck: last.style.struck && next.style.struck, link } });
  }
  spans.push(...line);
  return spans;
}
