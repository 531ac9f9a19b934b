// Turns plain words into what is sought in the index.
import { irregularForms, isStopWord } from "../../../store/english.ts";
import { termsOfWord, type Word, wordsOf } from "../../../store/words.ts";
import { articleForms } from "./affixes.ts";
import { allNearly, anyOf, exactly, loosely, pairsIn } from "./clauses.ts";
import type { Corpus } from "./corpus.ts";

const LEAST_PREFIX = 4;
/** A shorter word is one slip away from too many others. */
const MAY_BE_MISTYPED = /^\p{L}{5,24}$/u;
const MOST_SLIPS = 8;
const ALPHABETS = ["abcdefghijklmnopqrstuvwxyz", "абвгдеєжзиіклмнопрстуфхцчшщъыьэюя", "αβγδεζηθικλμνξοπρσςτυφχψω"];
const CONTRACTION = /(?<=\p{L})['’](s|d|m|ll|re|ve)(?![\p{L}\p{N}])/giu;

export interface Match {
  /** FTS5 expressions, one for each thing sought. What one tier matches ranks above all that only the next does. */
  tiers: string[][];
  /** What a snippet should show. */
  terms: string[];
  /** The words that nothing has, each with those that were sought in its place. */
  slips: Map<string, string[]>;
}

/**
 * Any one piece of the text is enough for a match, and ranking favours those with more. A piece is what stands between
 * spaces, such as `OPS-417` or a Chinese sentence. It is sought whole and nearly whole. Single parts would flood
 * the results, so they are sought only if nothing has it whole.
 */
export function matchFor(corpus: Corpus, text: string): Match {
  const best = new Set<string>(), lesser = new Set<string>(), terms = new Set<string>();
  const slips = new Map<string, string[]>();

  function startOrSlip(word: string): string[] {
    if (corpus.has(`"${word}"*`)) return [`"${word}"*`];
    const longer = corpus.completions(word);
    if (!longer.length && slips.size < MOST_SLIPS && MAY_BE_MISTYPED.test(word)) {
      slips.set(word, corpus.known(oneSlipFrom(word)));
    }
    const found = slips.get(word) ?? longer;
    for (const term of found) terms.add(term);
    return found.length ? [anyOf(found)] : [];
  }

  for (const { piece, words } of tellingPieces(text)) {
    const forms = words.length === 1 ? irregularForms(words[0].whole ?? "") : [];
    const whole = forms.length ? anyOf([words[0].whole!, ...forms]) : `(${words.map(exactly).join(" AND ")})`;
    const near = allNearly(words, piece);
    if (corpus.has(whole)) {
      best.add(whole);
      // The same words in the same order count for more, which puts 10.0.0.1 ahead of 10.0.1.0.
      if (words.length > 1) best.add(`"${words.map(termsOfWord).join(" ")}"`);
      if (near) lesser.add(near);
    } else {
      const isNear = near && corpus.has(near);
      if (isNear) best.add(near);
      for (const word of words) {
        const clauses = mayBeCutShort(word) ? startOrSlip(word.whole!) : loosely(word, piece.slice(word.index));
        for (const clause of clauses) (isNear ? lesser : best).add(clause);
      }
    }
    for (const term of [...words.flatMap(termsToShow), ...forms]) terms.add(term);
  }
  return { tiers: [[...best], [...lesser]], terms: [...terms], slips };
}

/** Without the stop words, unless there is nothing else. In capitals, as IT and US are, a word is no stop word. */
function tellingPieces(text: string): { piece: string; words: Word[] }[] {
  const pieces = text.replace(CONTRACTION, "").split(/\s+/).map((piece) => ({ piece, words: [...wordsOf(piece)] }))
    .filter(({ words }) => words.length);
  const telling = pieces.filter(({ piece, words: [first, second] }) =>
    second || !isStopWord(first.whole ?? "") || /\p{Lu}{2}/u.test(piece)
  );
  return telling.length ? telling : pieces;
}

/** With one letter left out, added, changed or swapped with the next. A short word's first letter is trusted. */
function oneSlipFrom(word: string): string[] {
  const letters = ALPHABETS.find((alphabet) => alphabet.includes(word[0])) ?? word;
  const others = new Set<string>();
  for (let at = word.length < 8 ? 1 : 0; at <= word.length; at++) {
    const head = word.slice(0, at), tail = word.slice(at);
    others.add(head + tail.slice(1)).add(head + tail.charAt(1) + tail.charAt(0) + tail.slice(2));
    for (const letter of letters) others.add(head + letter + tail).add(head + letter + tail.slice(1));
  }
  return [...others].filter((other) => other.isWellFormed() && !isStopWord(other));
}

function termsToShow(word: Word): string[] {
  return word.whole ? [word.whole, ...word.parts, ...articleForms(word.whole)] : pairsIn(word);
}

function mayBeCutShort({ whole = "", parts }: Word): boolean {
  return !parts.length && whole.length >= LEAST_PREFIX && !/\d/.test(whole);
}
