// Intl.Segmenter is slow to start, and slower the longer its text. So it is asked only where a cut is in doubt, and sees only
// the text since the last sure boundary. Every `from` here is a position known to be a boundary.
let segmenter: Intl.Segmenter | undefined;

function graphemesOf(text: string): Intl.Segments {
  return (segmenter ??= new Intl.Segmenter("en", { granularity: "grapheme" })).segment(text);
}

/** The last boundary at or before `at`. */
export function boundaryBefore(text: string, from: number, at: number): number {
  let sure = at;
  while (sure > from && !isSureBoundary(text, sure)) sure--;
  if (sure === at) return at;
  return sure + graphemesOf(text.slice(sure, at + 2)).containing(at - sure)!.index;
}

/** The first boundary at or after `at`. */
export function boundaryAfter(text: string, from: number, at: number): number {
  const start = boundaryBefore(text, from, at);
  if (start === at) return at;
  for (let length = at - start + 16;; length *= 2) {
    const { segment } = graphemesOf(text.slice(start, start + length)).containing(0)!;
    // The slice may end inside a surrogate pair that belongs to this grapheme.
    if (segment.length < length - 1) return start + segment.length;
  }
}

export function isBoundary(text: string, from: number, at: number): boolean {
  return boundaryBefore(text, from, at) === at;
}

function isSureBoundary(text: string, at: number): boolean {
  if (at >= text.length) return true;
  const before = text.charCodeAt(at - 1);
  // A few marks in these ranges bind to whatever follows them.
  const mayBind = (before >= 0x600 && before <= 0xd4e) || (before >= 0xdc00 && before <= 0xdfff);
  return !mayBind && !(before === 0x0d && text[at] === "\n") && neverJoins(text.charCodeAt(at));
}

/** The common characters of Latin, Greek, Cyrillic, Chinese and Japanese text. © and ® can be part of an emoji. */
function neverJoins(code: number): boolean {
  if (code < 0x300) return code !== 0xa9 && code !== 0xae;
  return (code >= 0x3400 && code <= 0x9fff) || (code >= 0x370 && code <= 0x482) ||
    (code >= 0x2010 && code <= 0x2027) || (code >= 0x3000 && code <= 0x3029) ||
    (code >= 0x3041 && code <= 0x3096) || (code >= 0x30a1 && code <= 0x30ff) || (code >= 0xff01 && code <= 0xff9d);
}
