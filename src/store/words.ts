// Turns text in any language into the terms of the search index. Changing this needs a migration that reindexes.

/** A letter of a script that puts no spaces between words or, as Korean does, joins particles to them. */
const UNSPACED = "[[\\p{L}\\p{M}\\p{Nl}]&&[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}" +
  "ーｰ\\u3099\\u309a\\uff9e\\uff9f\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}]]";
const SPACED = `[[\\p{L}\\p{M}\\p{N}]--${UNSPACED}--\\p{Variation_Selector}]`;
/** Unspaced text is wrapped anywhere, even inside a word, so a run looks ahead to the letter that carries it on. */
const RUN = `(?<run>${UNSPACED}{1,4096})(?=(?:\\r?\\n[ \\t\\u3000]*)?(?<next>${UNSPACED})|)`;
const SPACED_WORD = `${SPACED}[${SPACED}_\\u00ad\\u200c]{0,255}(?:(?:\\+\\+|#)(?!${SPACED}))?`;
/** Lengths are bounded so that megabytes without a space cost no more than prose. */
const WORD = new RegExp(`${RUN}|${SPACED_WORD}|\\p{Extended_Pictographic}`, "gv");
/** The gaps in snake_case, camelCase, HTTPServer (but not URLs), sha256, C++ and Persian words with a non-joiner. */
const GAP =
  /[_\u200c]+|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}(?!\p{Lu}|s(?!\p{Ll}))\p{Ll})|(?<=\p{L})(?=\p{N})|(?<=\p{N})(?=\p{L})|[+#]+/u;
/** Soft hyphens, accents, the vowel points of Hebrew and Arabic, and the stroke that stretches an Arabic word. */
const OPTIONAL_MARKS = /[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0670\u00ad]|(?<!^)\u0640/g;
/** Letters that Unicode does not take apart, as they are typed on a keyboard that lacks them. */
const PLAIN_SPELLINGS: Record<string, string> = {
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  // Persian's kaf and yeh, and the dotless yeh, as Arabic's.
  "\u06a9": "\u0643",
  "\u06cc": "\u064a",
  "\u0649": "\u064a",
};
const RESPELT = new RegExp(`[${Object.keys(PLAIN_SPELLINGS).join("")}]`, "g");
const PLAIN = /^[A-Z]?[a-z]+$|^\d+$/;
/** A word with more parts is encoded data, not a name. */
const MOST_PARTS_JOINED = 12;

export interface Word {
  /** Where it starts in the text. */
  index: number;
  /** The word with its case and accents folded. A run of unspaced text has none. */
  whole?: string;
  /** An identifier's parts, or each overlapping pair of letters in unspaced text and then its last letter. */
  parts: string[];
}

export function* wordsOf(text: string): Generator<Word> {
  WORD.lastIndex = 0;
  for (let match; (match = WORD.exec(text));) {
    const { 0: word, index } = match;
    if (PLAIN.test(word)) yield { index, whole: word.toLowerCase(), parts: [] };
    else if (match.groups!.run) yield { index, parts: pairsOf(word, match.groups!.next) };
    else {
      const whole = fold(word.replace(/[_\u200c]/g, ""));
      const parts = word.normalize("NFKC").split(GAP).map(fold).filter((part) => part && part !== whole);
      if (whole) yield { index, whole, parts };
    }
    // The caller may have split other text meanwhile.
    WORD.lastIndex = index + word.length;
  }
}

/** The text as the index takes it: terms between spaces. */
export function termsOf(text: string): string {
  return Array.from(wordsOf(text), termsOfWord).join(" ");
}

export function termsOfWord(word: Word): string {
  return word.parts.length ? formsOf(word).join(" ") : word.whole!;
}

/** Every term by which the word is found. */
export function formsOf(word: Word): string[] {
  const { whole, parts } = word;
  return whole ? [whole, ...parts, ...joinsOf(word)] : parts;
}

/** Each two to four adjacent parts of an identifier as one word, so that `websocket` finds openWebSocket. */
function joinsOf({ whole, parts }: Word): string[] {
  const joins: string[] = [];
  if (!whole || parts.length < 3 || parts.length > MOST_PARTS_JOINED || /^[\da-f]+$/.test(whole)) return joins;
  for (let size = 2; size <= 4 && size < parts.length; size++) {
    for (let at = 0; at + size <= parts.length; at++) joins.push(parts.slice(at, at + size).join(""));
  }
  return joins;
}

function fold(word: string): string {
  // The way through upper case makes ß equal to ss.
  return word.normalize("NFKD").replace(OPTIONAL_MARKS, "").toUpperCase().toLowerCase()
    .replace(RESPELT, (letter) => PLAIN_SPELLINGS[letter]);
}

function pairsOf(run: string, next = ""): string[] {
  const letters = [...run.normalize("NFKC")];
  return letters.map((letter, at) => letter + (letters[at + 1] ?? next.normalize("NFKC")));
}
