// Turns plain words into FTS5 expressions.
import { ToolError } from "../../../core/errors.ts";
import type { Db } from "../../../store/db.ts";
import type { Index } from "../../../store/search_index.ts";
import { termsOfWord, type Word, wordsOf } from "../../../store/words.ts";
import { articleForms } from "./affixes.ts";
import { allNearly, exactly, loosely, pairsIn } from "./clauses.ts";

const MAX_QUERY_LENGTH = 2000;
const LEAST_PREFIX = 4;
/** FTS5 leaves a longer word as it is. */
const LONGEST_STEMMED = 64;

export interface Match {
  /** What one expression matches ranks above all that the next does. Empty if nothing could match. */
  tiers: string[];
  /** What a snippet should show. */
  terms: string[];
}

/**
 * Any one piece of the text is enough for a match, and ranking favours those with more. A piece is what stands between
 * spaces, such as `OPS-417` or a Chinese sentence. It is sought whole and nearly whole. Single parts would flood
 * the results, so they are sought only if nothing has it whole.
 */
export function matchFor(db: Db, index: Index, text: string, kinds: string): Match {
  if (text.length > MAX_QUERY_LENGTH) {
    throw new ToolError("too_large", `The search is longer than ${MAX_QUERY_LENGTH} characters`, {
      hint: "Search for a few telling words",
    });
  }
  const isFound = (expression: string) => db.get(`SELECT 1 FROM ${index}(?) WHERE ${kinds} LIMIT 1`, expression);
  const startingWith = (start: string) =>
    isFound(`"${start}"*`) ? [`"${start}"*`] : completions(db, index, start, kinds);
  const best = new Set<string>();
  const lesser = new Set<string>();
  const terms = new Set<string>();
  for (const piece of text.split(/\s+/)) {
    const words = [...wordsOf(piece)];
    if (!words.length) continue;
    const whole = `(${words.map(exactly).join(" AND ")})`;
    const near = allNearly(words, piece);
    if (isFound(whole)) {
      best.add(whole);
      // The same words in the same order count for more, which puts 10.0.0.1 ahead of 10.0.1.0.
      if (words.length > 1) best.add(`"${words.map(termsOfWord).join(" ")}"`);
      if (near) lesser.add(near);
    } else {
      const isNear = near && isFound(near);
      if (isNear) best.add(near);
      for (const word of words) {
        const clauses = mayBeCutShort(word) ? startingWith(word.whole!) : loosely(word, piece.slice(word.index));
        for (const clause of clauses) (isNear ? lesser : best).add(clause);
      }
    }
    for (const term of words.flatMap(termsToShow)) terms.add(term);
  }
  const [first, second] = [best, lesser].map((clauses) => [...clauses].join(" OR "));
  return { tiers: [first, second && `(${second}) NOT (${first})`].filter(Boolean), terms: [...terms] };
}

function termsToShow(word: Word): string[] {
  return word.whole ? [word.whole, ...word.parts, ...articleForms(word.whole)] : pairsIn(word);
}

function mayBeCutShort({ whole = "", parts }: Word): boolean {
  return !parts.length && whole.length >= LEAST_PREFIX && !/\d/.test(whole);
}

/**
 * FTS5 stems a prefix and seeks it among stems, so `deploy*` misses "deployment", and `runn*` "running". Such words are
 * sought in the index's own text, which is not stemmed.
 */
function completions(db: Db, index: Index, start: string, kinds: string): string[] {
  const texts = db.column(
    `SELECT DISTINCT substr(text, instr(text, ?2) + 1, ${LONGEST_STEMMED})
      FROM (SELECT ' ' || title || ' ' || body AS text FROM ${index}(?1) WHERE ${kinds})
      WHERE instr(text, ?2)`,
    `"${[...start].slice(0, LEAST_PREFIX - 1).join("")}"*`,
    ` ${start}`,
  );
  return texts.map((text) => `"${text.split(" ")[0]}"`);
}
