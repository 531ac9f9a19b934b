// A column of a file that Holdall wrote. Its text reads back as it was, and is in doubt where it spells figures.
import { planColumn } from "./plan.ts";
import { byTypes, type Case, inDoubt, short, TEXT, type Verdict } from "./verdict.ts";

export function planExported(column: Case): Verdict {
  const verdict = planColumn(column), { name, told, evidence: { count, numbers, dates, missing } } = column;
  if (told) return verdict;
  // Digits of one length, such as years, sort rightly as they are.
  const areEven = numbers.quoted === count && numbers.quotedLengths.size === 1 && !numbers.quotedLengths.has(0);
  if (areEven || verdict.rule.as === "time") return TEXT;
  if (verdict.rule.as === "text") return verdict;
  const [kind, spelt] = verdict.rule.as === "date"
    ? ["date", dates.respelt && dates.example] as const
    : ["number", numbers.decorated > 0 && numbers.example] as const;
  const text = spelt || missing.example;
  if (!text) return verdict;
  return inDoubt(kind, `the file holds text, such as ${short(text)}`, byTypes(name, kind, `If they are ${kind}s`));
}
