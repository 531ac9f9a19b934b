// Turns plain words into an FTS5 expression. Only terms reach it, in quotes, so no text is ever taken for an operator.
import { ToolError } from "../../core/errors.ts";
import type { Db } from "../store/db.ts";
import { termsOfWord, type Word, wordsOf } from "../store/words.ts";

const MAX_QUERY_LENGTH = 2000;
const LEAST_PREFIX = 4;
/** FTS5 leaves a longer word as it is. */
const LONGEST_STEMMED = 64;

export interface Match {
  /** Empty if the text has no words. */
  expression: string;
  /** What a snippet should show. */
  terms: string[];
}

/**
 * Any one piece of the text is enough for a match, and ranking favours those with more. A piece is what stands between
 * spaces, such as `OPS-417` or a Chinese sentence. It is sought whole, and only if nothing has it, by its parts.
 */
export function matchFor(db: Db, text: string, kinds: string): Match {
  if (text.length > MAX_QUERY_LENGTH) {
    throw new ToolError("too_large", `The search is longer than ${MAX_QUERY_LENGTH} characters`, {
      hint: "Search for a few telling words",
    });
  }
  const pieces = text.split(/\s+/).map((piece) => [...wordsOf(piece)]).filter((words) => words.length);
  const isFound = (expression: string) =>
    db.get(`SELECT 1 FROM search WHERE search MATCH ? AND ${kinds} LIMIT 1`, expression);
  const startingWith = (start: string) => isFound(`"${start}"*`) ? [`"${start}"*`] : completions(db, start, kinds);
  const clauses = pieces.flatMap((words) => {
    const whole = `(${words.map(exactly).join(" AND ")})`;
    if (!isFound(whole)) {
      return words.flatMap((word) => mayBeCutShort(word) ? startingWith(word.whole!) : loosely(word));
    }
    // The same words in the same order count for more, which puts 10.0.0.1 ahead of 10.0.1.0.
    return words.length > 1 ? [whole, `"${words.map(termsOfWord).join(" ")}"`] : [whole];
  });
  const terms = pieces.flat().flatMap((word) => word.whole ? [word.whole, ...word.parts] : pairsIn(word));
  return { expression: [...new Set(clauses)].join(" OR "), terms: [...new Set(terms)] };
}

function exactly(word: Word): string {
  const { whole, parts } = word;
  if (whole) return parts.length > 1 ? `("${whole}" OR "${parts.join(" ")}")` : `"${whole}"`;
  // A single letter starts a pair, or ends a run.
  return parts.length === 1 ? `"${parts[0]}"*` : `"${pairsIn(word).join(" ")}"`;
}

function loosely(word: Word): string[] {
  const { whole, parts } = word;
  // Three letters are one word, which half of it does not stand for.
  if (!whole && parts.length > 3) return pairsIn(word).map((pair) => `"${pair}"`);
  return [exactly(word)];
}

function mayBeCutShort({ whole = "", parts }: Word): boolean {
  return !parts.length && whole.length >= LEAST_PREFIX && !/\d/.test(whole);
}

/**
 * FTS5 stems a prefix and seeks it among stems, so `deploy*` misses "deployment", and `runn*` "running". Such words are
 * sought in the index's own text, which is not stemmed.
 */
function completions(db: Db, start: string, kinds: string): string[] {
  const texts = db.column(
    `SELECT DISTINCT substr(text, instr(text, ?2) + 1, ${LONGEST_STEMMED})
      FROM (SELECT ' ' || title || ' ' || body AS text FROM search WHERE search MATCH ?1 AND ${kinds})
      WHERE instr(text, ?2)`,
    `"${[...start].slice(0, LEAST_PREFIX - 1).join("")}"*`,
    ` ${start}`,
  );
  return texts.map((text) => `"${text.split(" ")[0]}"`);
}

function pairsIn({ parts }: Word): string[] {
  return parts.length > 1 ? parts.slice(0, -1) : parts;
}
