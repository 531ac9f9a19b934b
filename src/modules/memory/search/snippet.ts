import { formsOf, wordsOf } from "../../../store/words.ts";

const LENGTH = 200;
/** How much is shown before the first word found. */
const LEAD = 40;
/** The words found must start within this distance of each other. */
const SPAN = 130;

interface Hit {
  at: number;
  term: string;
  weight: number;
}

/** The stretch of `text` between `from` and `to` that holds the most of `terms`, on one line. An ellipsis marks each cut. */
export function snippetOf(text: string, terms: string[], from: number, to: number): string {
  const best = text.length > LENGTH ? bestPlace(text.slice(from, to), terms) : undefined;
  let start = best === undefined ? 0 : Math.max(0, Math.min(from + best - LEAD, text.length - LENGTH));
  let end = Math.min(start + LENGTH, text.length);
  // Cut at a space, if one is near.
  if (start > 0) start += text.slice(start, start + LEAD / 2).search(/\s/) + 1;
  if (end < text.length) end -= /\s\S*$/.exec(text.slice(end - LEAD / 2, end))?.[0].length ?? 0;
  const shown = text.slice(start, end).replace(/^\p{Surrogate}|\p{Surrogate}$/gu, "").replace(/\s+/g, " ").trim();
  return `${start > 0 ? "…" : ""}${shown}${end < text.length ? "…" : ""}`;
}

function bestPlace(text: string, terms: string[]): number | undefined {
  let best: { at?: number; score: number } = { score: 0 };
  let recent: Hit[] = [];
  for (const hit of hitsIn(text, terms)) {
    recent = [...recent.filter(({ at, term }) => hit.at - at <= SPAN && term !== hit.term), hit];
    const score = recent.reduce((sum, { weight }) => sum + weight, 0);
    if (score > best.score) best = { at: recent[0].at, score };
    if (score === terms.length) break;
  }
  return best.at;
}

function* hitsIn(text: string, terms: string[]): Generator<Hit> {
  const byInitial = Map.groupBy(terms, (term) => term[0]);
  for (const word of wordsOf(text)) {
    const { index, whole } = word;
    for (const [place, found] of formsOf(word).entries()) {
      for (const term of byInitial.get(found[0]) ?? []) {
        const weight = likeness(found, term);
        if (weight) yield { at: whole ? index : index + place, term, weight };
      }
    }
  }
}

/** The index matches by stem, but does not say where. Words of one stem differ only near their ends. */
function likeness(found: string, term: string): number {
  if (found === term) return 1;
  if (found.startsWith(term)) return 0.6;
  const stemLength = Math.max(3, Math.min(found.length, term.length) - 3);
  return found.length >= stemLength && term.startsWith(found.slice(0, stemLength)) ? 0.3 : 0;
}
