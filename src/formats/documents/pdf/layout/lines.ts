// Sets words on lines, and cuts each line into runs at its wide gaps, which may part columns of text or of a table.
import { around, type Box, overlapX, type Rule, splitBefore, standingOn, widthOf, type Word } from "../geometry.ts";

export interface Run extends Box {
  /** From left to right. */
  words: Word[];
  /** Roughly, for telling what it is. */
  text: string;
  /** Those of most of its text. */
  base: number;
  size: number;
  order: number;
}

export interface Line extends Run {
  runs: Run[];
}

/** An amount, a share, a date or a range, in any dress. */
export const NUMBER = /^[^\p{L}\d]*\d[^\p{L}]*$/u;
export const BULLET = /^[•●○◦▪■□‣⁃∙·➢►▶▸✓\ue000-\uf8ff\ufffd]$/;
/** What starts an item of a list, or a numbered clause. */
export const MARKER = /^(?:[-–*]|\(?(?:\d{1,3}|[a-z]|[ivx]{1,5})[.)]|\[\d+\]|\d+(?:\.\d+)+\.?)$/;
/** The dots that lead the eye from a label to its number. */
export const LEADER = / ?(?:[.·…] ?){5,}/;
/** A character of a script that puts no spaces between its words. */
export const UNSPACED = /[\u0e00-\u0eff\u3000-\u9fff\uff00-\uffef]/;
const CURRENCY = /^\p{Sc}$/u;

export function runOf(words: Word[]): Run {
  const largest = words.reduce((most, word) => Math.max(most, word.size), 0);
  // A raised digit is smaller than its word, and may be longer.
  const weight = ({ text, size }: Word) => size < 0.8 * largest && words.length < 4 ? 0 : text.length;
  const { base, size } = words.reduce((a, b) => weight(b) > weight(a) ? b : a);
  const text = words.map((word) => word.spaced ? `${word.text} ` : word.text).join("").trimEnd();
  const { left, right } = around(words), { top, bottom } = standingOn(base, size);
  return { left, right, top, bottom, base, size, words, text, order: words[0].order };
}

/** The runs of a page. Words that were drawn one after another are joined first, whatever stands beside them. */
export function runsOf(words: Word[]): Run[] {
  const drawn = splitBefore(words, (word, group) => {
    const last = group.at(-1)!;
    return !isLevelWith(word, last) || isApart(last, word) || word.right < last.left - word.size;
  });
  return linesOf(drawn.map(runOf)).flatMap(({ runs }) => runs);
}

/** From the top. An upright rule among `walls` parts words however close they stand. */
export function linesOf(runs: Run[], walls: Rule[] = []): Line[] {
  const largest = (level: Run[]) => level.reduce((a, b) => b.size > a.size * 1.2 ? b : a);
  const levels = splitBefore(
    runs.toSorted((a, b) => a.base - b.base),
    (run, level) => !isLevelWith(run, largest(level), 0.3),
  );
  return levels.map((level) => {
    const words = level.flatMap((run) => run.words).sort((a, b) => a.left - b.left).filter(isFirstPrint);
    const line = runOf(words), crossing = walls.filter(({ top, bottom }) => top < line.base && bottom > line.top + 1);
    const parts = splitBefore(words, (word, group) => {
      const last = group.at(-1)!;
      if (crossing.some(({ left }) => left > last.right - 2 && left < word.left + 2 && left > last.left)) return true;
      return isApart(last, word, group.length === 1) || endsLeader(group, word);
    });
    return { ...line, runs: parts.map(runOf) };
  });
}

function isLevelWith(a: Run | Word, b: Run | Word, slack = 0.5): boolean {
  const small = Math.min(a.size, b.size), large = Math.max(a.size, b.size);
  return Math.abs(a.base - b.base) < (small < 0.85 * large ? Math.min(0.55 * large, 0.8 * small) : slack * small);
}

function isApart(last: Word, next: Word, startsRun = false): boolean {
  const gap = (next.left - last.right) / Math.max(last.size, next.size);
  if (gap < 0.45) return false;
  // A bullet or an accountant's $ stands well before what it belongs to.
  if (startsRun && BULLET.test(last.text)) return gap > 3;
  if (CURRENCY.test(last.text) && NUMBER.test(next.text) && startsRun) return false;
  return gap > (last.font.mono ? 0.9 : 0.8) || (!last.font.mono && NUMBER.test(last.text) && NUMBER.test(next.text));
}

function endsLeader(words: Word[], next: Word): boolean {
  return words.at(-1)!.text.endsWith(".") && next.text[0] !== "." &&
    words.slice(-5).map(({ text }) => text).join("").endsWith(".....");
}

/** Text is made bold by printing it again, a hair to the side. */
function isFirstPrint(word: Word, at: number, words: Word[]): boolean {
  for (let other = Math.max(at - 3, 0); other < Math.min(at + 4, words.length); other++) {
    const { text, base } = words[other];
    const covers = other !== at && overlapX(word, words[other]) > 0.7 * widthOf(word) &&
      Math.abs(base - word.base) < 0.2 * word.size;
    if (covers && (text === word.text ? other < at : text.includes(word.text))) return false;
  }
  return true;
}

/** Whether it reads as a line of running text, rather than a label or a value. */
export function isProse({ text }: Run): boolean {
  return text.length > 11 && (text.split(/\p{L}{2} /u, 5).length > 4 || UNSPACED.test(text[5]));
}

export function isTypewritten({ words }: Run): boolean {
  return words.every(({ font, struck, link }) => font.mono && !struck && !link);
}

export function charsOf(runs: { text: string }[]): number {
  return runs.reduce((sum, { text }) => sum + text.length, 0);
}
