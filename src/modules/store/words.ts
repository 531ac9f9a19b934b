// Turns text in any language into the terms of the search index. Changing this needs a migration that reindexes.

/** A letter of a script that puts no spaces between words or, as Korean does, joins particles to them. */
const UNSPACED = "[[\\p{L}\\p{M}\\p{Nl}]&&[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}" +
  "ーｰ\\u3099\\u309a\\uff9e\\uff9f\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}]]";
const SPACED = `[[\\p{L}\\p{M}\\p{N}]--${UNSPACED}--\\p{Variation_Selector}]`;
/** Unspaced text is wrapped anywhere, even inside a word, so a run looks ahead to the letter that carries it on. */
const RUN = `(?<run>${UNSPACED}{1,4096})(?=(?:\\r?\\n[ \\t\\u3000]*)?(?<next>${UNSPACED})|)`;
const SPACED_WORD = `${SPACED}[${SPACED}_\\u00ad]{0,255}(?:(?:\\+\\+|#)(?!${SPACED}))?`;
/** Lengths are bounded so that megabytes without a space cost no more than prose. */
const WORD = new RegExp(`${RUN}|${SPACED_WORD}|\\p{Extended_Pictographic}`, "gv");
/** The gaps in snake_case, camelCase, HTTPServer (but not URLs), sha256 and C++. */
const GAP =
  /_+|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}(?!\p{Lu}|s(?!\p{Ll}))\p{Ll})|(?<=\p{L})(?=\p{N})|(?<=\p{N})(?=\p{L})|[+#]+/u;
/** Soft hyphens, accents, and the vowel points of Hebrew and Arabic, which people often leave out. */
const OPTIONAL_MARKS = /[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0670\u00ad]/g;
/** Letters that Unicode does not take apart, as they are typed on a keyboard that lacks them. */
const PLAIN_SPELLINGS: Record<string, string> = { æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d" };
const PLAIN = /^[A-Z]?[a-z]+$|^\d+$/;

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
      const whole = fold(word.replaceAll("_", ""));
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

export function termsOfWord({ whole, parts }: Word): string {
  if (!parts.length) return whole!;
  return whole ? `${whole} ${parts.join(" ")}` : parts.join(" ");
}

function fold(word: string): string {
  // The way through upper case makes ß equal to ss.
  return word.normalize("NFKD").replace(OPTIONAL_MARKS, "").toUpperCase().toLowerCase()
    .replace(/[æœøłđ]/g, (letter) => PLAIN_SPELLINGS[letter]);
}

function pairsOf(run: string, next = ""): string[] {
  const letters = [...run.normalize("NFKC")];
  return letters.map((letter, at) => letter + (letters[at + 1] ?? next.normalize("NFKC")));
}
