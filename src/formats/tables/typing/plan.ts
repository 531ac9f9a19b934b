// Decides a column's type from the evidence of every row.
import type { Evidence } from "./evidence.ts";
import { asDates, asTimes } from "./plan_dates.ts";
import { asNumbers } from "./plan_numbers.ts";
import { type Case, short, TEXT, type Verdict } from "./verdict.ts";

/** So few different words among numbers or dates are markers, such as "Pending", however often they come. */
const FEW_WORDS = 3;

export function planColumn(column: Case): Verdict {
  const { evidence, told } = column, { count, booleans, blobs, numbers, dates, unreadDates, times, padded } = evidence;
  if (told === "text" || (!told && !count && !numbers.real["."])) return TEXT;
  if (!told && !count) return asNumbers(column);
  if (told !== "date" && count && booleans.count === count) {
    return { type: "INTEGER", boolean: true, rule: { as: "number", decimal: "." } };
  }
  if (told === "number") return asNumbers(column);
  if (told === "date") return asDates(column);
  if (blobs.count === count) return { type: "BLOB", rule: { as: "blob" } };

  const dated = dates.count + unreadDates.count;
  if (dated >= numbers.count && prevails(dated, evidence)) return asDates(column);
  if (times.count > numbers.count && times.count > evidence.quantities.count && prevails(times.count, evidence)) {
    return asTimes(column);
  }
  if (isNumeric(evidence)) return asNumbers(column);
  return padded ? { ...TEXT, note: `has spaces around values, as in ${short(padded)}. Compare with trim()` } : TEXT;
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
