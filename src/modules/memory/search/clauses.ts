// FTS5 clauses for words, from strict to loose. Only terms reach them, in quotes, so no text is taken for an operator.
import type { Word } from "../../../store/words.ts";
import { articleForms, particleLength } from "./affixes.ts";

/** The most terms that may stand between the first and the last of an identifier's parts. */
const REACH = 10;

export function exactly(word: Word): string {
  const { whole, parts } = word;
  if (whole) return parts.length > 1 ? anyOf([whole, parts.join(" ")]) : `"${whole}"`;
  // A single letter starts a pair, or ends a run.
  return parts.length === 1 ? `"${parts[0]}"*` : `"${pairsIn(word).join(" ")}"`;
}

/** All the words of a piece, but with something between their parts, or with another article or particle. */
export function allNearly(words: Word[], piece: string): string | undefined {
  // A particle after a foreign word, as in Redis를, is a word of its own.
  const last = words.at(-1)!;
  const isParticle = words.length > 1 && !last.whole && particleLength(piece) === last.parts.length;
  if (!isParticle && !words.some(nearly)) return undefined;
  return `(${(isParticle ? words.slice(0, -1) : words).map((word) => nearly(word) ?? exactly(word)).join(" AND ")})`;
}

function nearly(word: Word): string | undefined {
  const { whole, parts } = word;
  if (!whole) return covering(word);
  if (isCompound(word)) return `NEAR(${parts.map((part) => `"${part}"`).join(" ")}, ${REACH})`;
  const forms = articleForms(whole);
  return forms.length ? anyOf(forms) : undefined;
}

/** Any part of the word. `typed` starts with the word as it was written. */
export function loosely(word: Word, typed: string): string[] {
  const { whole, parts } = word;
  // Three letters are one word, which half of it does not stand for.
  if (!whole && parts.length > 3) return pairsIn(word).map((pair) => `"${pair}"`);
  // Nor does half of a name such as JavaScript.
  if (!isCompound(word) || (parts.length === 2 && /^\p{Lu}\p{Ll}+\p{Lu}/u.test(typed))) return [exactly(word)];
  return [exactly(word), ...parts.filter((part) => /^\D{3}/.test(part)).map((part) => `"${part}"`)];
}

export function pairsIn({ parts }: Word): string[] {
  return parts.length > 1 ? parts.slice(0, -1) : parts;
}

/** Made of several words, as sha256 and OAuth are not. */
function isCompound({ whole, parts }: Word): boolean {
  return Boolean(whole) && parts.filter((part) => /^\D{2}/.test(part)).length > 1;
}

/** Each letter of unspaced text must be found beside one of its neighbours, so the text may break between words. */
function covering(word: Word): string | undefined {
  const particle = particleLength(word.parts.map(([letter]) => letter).join(""));
  if (!particle && word.parts.length < 4) return undefined;
  const pairs = word.parts.slice(0, -1 - particle);
  const inner = pairs.slice(1, -2).map((pair, at) => anyOf([pair, pairs[at + 2]]));
  return `(${[...new Set([`"${pairs[0]}"`, ...inner, `"${pairs.at(-1)}"`])].join(" AND ")})`;
}

export function anyOf(phrases: string[]): string {
  return `(${[...new Set(phrases)].map((phrase) => `"${phrase}"`).join(" OR ")})`;
}
