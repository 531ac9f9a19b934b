// Ranks passages by BM25, on the words that memory search knows.
import { stemmer } from "stemmer";
import { invalid } from "../../../core/errors.ts";
import { quote } from "../../../core/json.ts";
import { irregularForms, isStopWord } from "../../../store/english.ts";
import { formsOf, wordsOf } from "../../../store/words.ts";

interface Passage {
  text: string;
  heading?: string;
}

const K1 = 1.2, B = 0.5;
/** What a word counts for in the heading above a passage, and as the mere start of a longer word. */
const IN_HEADING = 0.5, AS_PREFIX = 0.3;
const LEAST_PREFIX = 4;
/** A passage that holds less of the words' weight than this, against the fullest, matches by chance. A question gets more slack. */
const LEAST_SHARE = 0.55;
const ADDRESS = /\]\(\S+\)/g;

/** Best first, without those that hardly match. */
export function rank<T extends Passage>(passages: T[], words: string): T[] {
  const terms = termsOf(words), count = counter(terms), inHeading = new Map<string, number[]>();
  const hits = passages.flatMap((passage) => {
    const own = count(passage.text.replace(ADDRESS, "]"));
    if (!own.some(Boolean)) return [];
    const above = inHeading.getOrInsertComputed(passage.heading ?? "", count);
    return { passage, own, counts: own.map((times, at) => times + Math.min(above[at], 1) * IN_HEADING) };
  });
  const weights = terms.map((_, at) => {
    const holders = hits.filter(({ own }) => own[at]).length;
    return Math.log(1 + (passages.length - holders + 0.5) / (holders + 0.5));
  });
  const usual = passages.reduce((sum, { text }) => sum + text.length, 0) / passages.length, phrase = phraseOf(words);
  const scored = hits.map(({ passage, counts }) => {
    const damping = K1 * (1 - B + B * passage.text.length / usual);
    const sum = (part: (times: number) => number) =>
      counts.reduce((sum, times, at) => sum + weights[at] * part(times), 0);
    const held = sum((times) => Math.min(times, 1));
    const score = held + sum((times) => times * (K1 + 1) / (times + damping));
    // The same words in the same order count for more, which puts clause 4.2 ahead of 2.4.
    return { passage, held, score: phrase.test(passage.text) ? 1.5 * score : score };
  });
  const fullest = scored.reduce((most, { held }) => Math.max(most, held), 0);
  const least = fullest * (terms.length > 2 ? LEAST_SHARE / 1.5 : LEAST_SHARE);
  return scored.filter(({ held }) => held >= least).sort((a, b) => b.score - a.score).map(({ passage }) => passage);
}

/** Unspaced text is sought by its pairs of letters. Words such as "the" count only where there is nothing else. */
function termsOf(words: string): string[] {
  const all = [...wordsOf(words)].flatMap(({ whole, parts }) =>
    whole ?? (parts.length > 1 ? parts.slice(0, -1) : parts)
  );
  if (!all.length) throw invalid(`Cannot find ${quote(words)}: it has no word or number`, "Pass a few telling words");
  const telling = all.filter((word) => !isStopWord(word));
  return [...new Set(telling.length ? telling : all)];
}

/** Gives a function that counts each term in a text. */
function counter(terms: string[]): (text: string) => number[] {
  const root = (word: string) => stemmer(irregularForms(word)[0] ?? word), roots = terms.map(root);
  const credits = new Map<string, [term: number, credit: number][]>();
  const creditsOf = (form: string) => {
    const own = root(form);
    return terms.flatMap((term, at): [number, number][] => {
      if (own === roots[at]) return [[at, 1]];
      // One letter of unspaced text is the start of a pair.
      if (term.length === 1 && term > "\u0e00") return form.startsWith(term) ? [[at, 1]] : [];
      return term.length >= LEAST_PREFIX && form.startsWith(term) && !/\d/.test(term) ? [[at, AS_PREFIX]] : [];
    });
  };
  // Splitting words is the cost, and most passages of plain letters lack even the start of any term.
  const starts = terms.flatMap((term) =>
    [term, root(term), ...irregularForms(term)].map((form) =>
      RegExp.escape(stemmer(form).replace(/(?<=.)[iy]$/, "").slice(0, 3))
    )
  );
  const mayMatch = new RegExp(`${starts.join("|")}|[[\\p{L}\\p{M}\\p{N}]--\\p{ASCII}]`, "iv");
  return (text) => {
    const counts = terms.map(() => 0);
    if (!mayMatch.test(text)) return counts;
    for (const word of wordsOf(text)) {
      for (const form of formsOf(word)) {
        for (const [at, credit] of credits.getOrInsertComputed(form, creditsOf)) counts[at] += credit;
      }
    }
    return counts;
  };
}

function phraseOf(words: string): RegExp {
  return new RegExp(`(?<![a-z\\d])${words.split(/\s+/).map(RegExp.escape).join("[\\s*_`]+")}(?![a-z\\d])`, "i");
}
