// Decides a column's type from the evidence of every row.
import type { Evidence } from "./evidence.ts";
import { type Named, namedFor } from "./named.ts";
import { asDates, asTimes } from "./plan_dates.ts";
import { asNumbers } from "./plan_numbers.ts";
import { type Case, short, TEXT, type Verdict } from "./verdict.ts";

/** So few different words among numbers or dates are markers, such as "Pending", however often they come. */
const FEW_WORDS = 3;

export function planColumn(column: Case): Verdict {
  const verdict = verdictOn(column), { words, quantities, booleans, dates, unreadDates, times } = column.evidence;
  if (verdict.type !== "TEXT" || verdict.doubt || column.told === "text") return verdict;
  const nonNumber = [words, quantities, booleans, dates, unreadDates, times].find(({ count }) => count)?.example;
  const isDate = verdict.rule.as === "date" || dates.count === column.evidence.count;
  return nonNumber === undefined
    ? verdict
    : { ...verdict, nonNumber: nonNumber.slice(0, 40), ...isDate && { date: true } };
}

function verdictOn(column: Case): Verdict {
  const { name, evidence, told } = column, { count, booleans, blobs, numbers, dates, unreadDates, times } = evidence;
  if (told === "text" || (!told && !count && !numbers.real["."])) return TEXT;
  if (!told && !count) return asNumbers(column);
  if (told !== "date" && count && booleans.count === count) {
    return { type: "INTEGER", boolean: true, rule: { as: "number", decimal: "." } };
  }
  if (told === "number") return asNumbers(column);
  if (told === "date") return asDates(column);
  if (blobs.count === count) return { type: "BLOB", rule: { as: "blob" } };

  const named = namedFor(name), dated = dates.count + unreadDates.count;
  if (isNames(named, evidence)) return asText(column);
  if (dated >= numbers.count && prevails(dated, evidence)) return asDates(column);
  if (times.count > numbers.count && times.count > evidence.quantities.count && prevails(times.count, evidence)) {
    return asTimes(column);
  }
  // A price may be in a currency, or have a remark, that no rule here knows.
  const hasFigures = named === "figure" && !evidence.codes.count &&
    (numbers.count + evidence.quantities.count + evidence.wordsWithDigits) * 2 > count;
  return hasFigures || isNumeric(evidence) ? asNumbers(column) : asText(column);
}

/** Whether the numbers in a mixed column only name things, as the title 1984 and the postcode 73301 do. */
function isNames(
  named: Named | undefined,
  { count, numbers, dates, times, formulas, placeholders }: Evidence,
): boolean {
  if (dates.count + times.count + formulas.count + numbers.units.size) return false;
  if (named === "version" && numbers.endsInZero) return true;
  if (numbers.count + placeholders === count) return false;
  // Codes of one length sort rightly as text.
  if (named === "code") return !numbers.decorated && String(numbers.least).length === String(numbers.most).length;
  return named === "label" || named === "version";
}

/**
 * A text file loses the spaces around a value, unless it quotes them. A sheet loses them where they only fill a column's
 * width, or would split one group in two.
 */
function asText({ evidence: { padded, words, differentWords }, delimiters }: Case): Verdict {
  if (!padded.count) return TEXT;
  const isFilling = padded.count > FEW_WORDS && padded.count * 2 > words.count;
  const splits = differentWords.values().some((word) => word !== word.trim() && differentWords.has(word.trim()));
  const example = short(padded.example);
  return !delimiters.size && (isFilling || splits)
    ? { ...TEXT, rule: { as: "trimmed" }, note: `is read without the spaces around values such as ${example}` }
    : { ...TEXT, note: `keeps the spaces around values such as ${example}` };
}

/** Whether a person would take it for a column of numbers, whatever else is in it. */
export function isNumeric(evidence: Evidence): boolean {
  const { count, numbers, quantities, formulas, codes, times } = evidence;
  // SQLite adds plain digits rightly as text, but not $5 or 1,200.
  if (codes.count && numbers.decorated - numbers.maybeCodes <= codes.count) return false;
  const figures = numbers.count + quantities.count + formulas.count + (quantities.count && times.count);
  // Half of the seats 1A, 1B, 2A and 2B look like billions.
  return numbers.count ? prevails(figures, evidence) : figures * 2 > count;
}

function prevails(share: number, { count, words, differentWords, placeholders }: Evidence): boolean {
  if (share * 2 >= count - placeholders) return share > 0;
  return share + words.count === count && differentWords.size <= Math.min(FEW_WORDS, share) &&
    differentWords.size * 2 <= words.count;
}
