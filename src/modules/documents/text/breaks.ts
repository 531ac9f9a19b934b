// Says what ends at a position. A sentence that ends its line is both, so the answer is a set of bits.
export const WORD = 1;
export const CLAUSE = 2;
export const LINE = 4;
export const SENTENCE = 8;
export const PARAGRAPH = 16;

const SPACE = 1;
const STOP = 2;
const PAUSE = 4;
const CLOSER = 8;
const LOWER_CASE = 16;
const UNSPACED = 32;
const KNOWN = 64;

const PATTERNS: [number, RegExp][] = [
  [SPACE, /\s/],
  [STOP, /[\p{Sentence_Terminal}…།]/u],
  [PAUSE, /[,;:，；：、،؛]/],
  [CLOSER, /[\p{Pe}\p{Pf}"'*_]/u],
  [LOWER_CASE, /\p{Ll}/u],
  [UNSPACED, /[\p{sc=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}]/u],
];
/** A title, an initial or a list item's number, with its full stop. */
const ABBREVIATION = /(?:(?:^|[\s(.])(?:Mrs?|Ms|Dr|Prof|St|Jr|Sr|Fig|No|vs|cf|e\.g|i\.e|\p{Lu})|\n *\d+)\.$/u;
const MAX_CLOSERS = 4;

/** Each UTF-16 unit's traits, found when it is first met. */
const traits = new Uint8Array(0x10000);

function traitsAt(text: string, at: number): number {
  if (at >= text.length) return SPACE;
  const code = text.charCodeAt(at);
  return traits[code] || learn(code);
}

function learn(code: number): number {
  const char = String.fromCharCode(code);
  return traits[code] = PATTERNS.reduce((all, [trait, pattern]) => pattern.test(char) ? all | trait : all, KNOWN);
}

export function isSpace(text: string, at: number): boolean {
  return (traitsAt(text, at) & SPACE) !== 0;
}

/** Whether the script there puts no spaces between its words. */
export function isUnspaced(text: string, at: number): boolean {
  return (traitsAt(text, at) & UNSPACED) !== 0;
}

export function skipSpace(text: string, at: number, end: number): number {
  while (at < end && isSpace(text, at)) at++;
  return at;
}

/** What a chunk would end with if it ended at `at`. Nothing ends in the midst of whitespace. */
export function breakAt(text: string, at: number): number {
  const before = traitsAt(text, at - 1);
  if (before & SPACE) return 0;
  const after = traitsAt(text, at);
  if (after & SPACE) return spacedBreak(text, at);
  if (!(before & (STOP | PAUSE | CLOSER)) || after & (STOP | PAUSE | CLOSER)) return 0;

  // With no space after it, an ASCII mark is part of a number, a name or an address, unless Chinese or the like follows.
  const mark = markBefore(text, at);
  const narrow = text.charCodeAt(mark) < 0x80 || text[mark] === "．" || text[mark] === "…";
  if (narrow && !(after & UNSPACED)) return 0;
  if (text[mark] === "." && !isUnspaced(text, mark - 1)) return 0;
  const kind = traitsAt(text, mark);
  return kind & STOP ? SENTENCE | CLAUSE | WORD : kind & PAUSE ? CLAUSE | WORD : 0;
}

function spacedBreak(text: string, at: number): number {
  let lines = 0;
  let next = at;
  for (; next < text.length && isSpace(text, next); next++) {
    const code = text.charCodeAt(next);
    if (code === 0x0a || code === 0x2028 || (code === 0x0d && text[next + 1] !== "\n")) lines++;
    else if (code === 0x0c || code === 0x2029) lines += 2;
  }
  if (lines > 1) return PARAGRAPH | SENTENCE | LINE | CLAUSE | WORD;

  const found = lines ? LINE | CLAUSE | WORD : WORD;
  const mark = markBefore(text, at);
  const kind = traitsAt(text, mark);
  if (!(kind & STOP)) return kind & PAUSE ? found | CLAUSE : found;
  if (text[mark] !== ".") return found | SENTENCE | CLAUSE;
  if (ABBREVIATION.test(text.slice(Math.max(0, mark - 7), mark + 1))) return found;
  return traitsAt(text, next) & LOWER_CASE ? found | CLAUSE : found | SENTENCE | CLAUSE;
}

/** The last character before `at`, passing over the quotes and brackets that close a sentence. */
function markBefore(text: string, at: number): number {
  let mark = at - 1;
  while (mark > 0 && at - mark <= MAX_CLOSERS && traitsAt(text, mark) & CLOSER) mark--;
  return mark;
}
