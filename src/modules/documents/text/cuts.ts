// Chooses where a chunk ends and where the next one's overlap begins. Both search only within one chunk's length.
import { breakAt, CLAUSE, isSpace, isUnspaced, LINE, PARAGRAPH, SENTENCE, skipSpace, WORD } from "./breaks.ts";
import { boundaryAfter, isBoundary } from "./graphemes.ts";

/** A chunk from `start` must end after `floor`, and at or before `limit`. */
export interface Window {
  start: number;
  floor: number;
  limit: number;
}

/** In order of preference: a kind of break, and how full it must leave the chunk. */
export type Preferences = [kind: number, fill: number][];

export const PROSE: Preferences = [
  [PARAGRAPH, 0.5],
  [SENTENCE, 0.3],
  [LINE, 0.5],
  [SENTENCE, 0],
  [LINE, 0],
  [CLAUSE, 0.5],
  [WORD, 0],
];
/** In code and tables a line is the unit, whatever full stops it holds. */
export const ROWS: Preferences = [[PARAGRAPH, 0.5], [LINE, 0], ...PROSE];

/** The last break of that kind in the window that leaves the chunk at least that full. */
export function lastBreak(text: string, { start, floor, limit }: Window, kind: number, fill = 0): number | undefined {
  const lowest = Math.max(floor + 1, start + Math.ceil((limit - start) * fill));
  // Paragraphs and lines end only before whitespace, which is quicker to test for.
  const needsSpace = kind === PARAGRAPH || kind === LINE;
  for (let at = limit; at >= lowest; at--) {
    if (needsSpace && !isSpace(text, at)) continue;
    if (breakAt(text, at) & kind && isBoundary(text, start, at)) return at;
  }
}

export function bestBreak(text: string, window: Window, preferences: Preferences): number | undefined {
  // Every break ends a word, so one pass settles text that has none.
  if (!lastBreak(text, window, WORD)) return undefined;
  for (const [kind, fill] of preferences) {
    const found = lastBreak(text, window, kind, fill);
    if (found) return found;
  }
}

/**
 * Where to start repeating the chunk from `start` to `end`, at or after `from`: at a sentence or line, or else a word.
 * It gives `end` where only part of a word would fit.
 */
export function overlapStart(text: string, start: number, from: number, end: number): number {
  let scanFrom = from;
  while (scanFrom > start + 1 && isSpace(text, scanFrom - 1)) scanFrom--;
  let word: number | undefined;
  for (let at = scanFrom; at < end; at++) {
    const kind = breakAt(text, at);
    if (!kind || (word && !(kind & (SENTENCE | LINE)))) continue;
    const next = skipSpace(text, at, end);
    if (!isBoundary(text, start, next)) continue;
    if (kind & (SENTENCE | LINE)) return next;
    word = next;
  }
  if (word) return word;
  return isUnspaced(text, from) || !breakAt(text, end) || !isSpace(text, end) ? boundaryAfter(text, start, from) : end;
}
