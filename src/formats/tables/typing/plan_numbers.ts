// A column of numbers: its decimal mark, its unit, and what puts it in doubt.
import type { Decimal, Fix } from "../table.ts";
import type { Evidence } from "./evidence.ts";
import { namedFor } from "./named.ts";
import type { NumberEvidence } from "./number_evidence.ts";
import { takesPoint, unitKey } from "./units.ts";
import { byTypes, type Case, inDoubt, short, TEXT, type Verdict } from "./verdict.ts";

const NAMED_FOR_DATES = /(?<!to[\W_])(?<![a-z])(?:date|datum|fecha)(?![a-z])|^day$/i;
/** The spreadsheet day numbers of 1968 and 2064. */
const [FIRST_DAY, LAST_DAY] = [25_000, 60_000];
const MANY = 10;

export function asNumbers(column: Case): Verdict {
  const { name, evidence, told, options } = column, { numbers } = evidence;
  const decimal = markOf(column), choices = decimal ? [] : markChoices(numbers.twoWays!);
  const units = [...numbers.units.values()].sort((a, b) => b.count - a.count), unit = units[0]?.unit;
  const mixed = units[1]?.example ?? (unit === "%" ? numbers.bare : undefined);
  const mark = decimal ?? ".", isReal = numbers.real[mark] || evidence.quantities.count > 0;
  const rule = { as: "number", decimal, unit: mixed && unitKey(unit) } as const;
  const verdict: Verdict = { type: isReal ? "REAL" : "INTEGER", rule, ...unit && { unit } };
  const stray = strayIn(evidence), otherMark = numbers.only[mark === "." ? "," : "."];
  if (told) return { ...verdict, ...!decimal && { remedy: '"decimal" says how to read a mark' } };

  const doubt = (reason: string, when = "To make such values NULL") =>
    inDoubt("number", reason, byTypes(name, "number", when, choices));
  const { formulas, quantities, codes } = evidence;
  if (formulas.count) {
    return doubt(
      `it has formulas that were never computed, such as ${short(formulas.example)}. ` +
        "Compute them in the query, or open and save the file in a spreadsheet",
    );
  }
  if (quantities.count) {
    return doubt(
      `${short(quantities.example)} is not a plain number. Clean such values in the query with replace and CAST`,
    );
  }
  if (stray !== undefined) return doubt(`it has text among its numbers, such as ${short(stray)}`);
  if (codes.count) {
    return doubt(`it has codes among its numbers, such as ${short(codes.example)}`, "If they are numbers");
  }
  if (mixed) {
    const reason = `it mixes ${unit === "%" ? "units" : "currencies"}, as in ${short(units[0].example)} and ${
      short(mixed)
    }`;
    return doubt(reason, `To keep those in ${unit} and make the others NULL`);
  }
  if (otherMark) {
    return doubt(
      `it mixes decimal marks, as in ${short(numbers.only[mark])} and ${short(otherMark)}`,
      `To make the second kind NULL`,
    );
  }
  if (!numbers.count) return verdict;
  if (numbers.quoted === numbers.count) {
    const isCode = namedFor(name) === "code" || /year$/i.test(name);
    // Digits of one length, such as postcodes, sort rightly as they are.
    if (numbers.quotedLengths.size === 1 && !numbers.quotedLengths.has(0) && isCode) return TEXT;
    const fixes = byTypes(name, "number", "If they are numbers");
    return inDoubt(
      "number",
      `the file holds its numbers as text, such as ${short(numbers.example)}`,
      fixes,
      "arithmetic",
    );
  }
  if (!decimal) {
    return inDoubt("number", `the mark in ${short(numbers.twoWays)} may be for decimals or thousands`, choices);
  }
  if (isReal && numbers.wide) return doubt(`${short(numbers.wide)} would lose digits beside fractions`, "To round it");
  if (NAMED_FOR_DATES.test(name) && !unit && numbers.least > FIRST_DAY && numbers.most < LAST_DAY) {
    return inDoubt("date", `${short(numbers.example)} may be a spreadsheet's day number`, [
      { when: "If they are dates", options: { types: { [name]: "date" } } },
      { when: "If they are numbers", options: { types: { [name]: "number" } } },
    ]);
  }
  if (options.decimal) return verdict;
  if (numbers.maybeCodes === numbers.count) {
    return doubt(`${short(numbers.example)} may be a code`, "If they are numbers");
  }
  const version = numbers.versions && namedFor(name) !== "figure" && versionAmong(numbers.versions);
  return version
    ? doubt(`${short(version)} may be a version, and differ from ${Number(version)}`, "If they are numbers")
    : verdict;
}

/** Prices keep their last zero or drop it. Versions do both, as 1.9 and 1.10 do, and seldom count as far as cents. */
function versionAmong(spellings: Set<string>): string | undefined {
  const all = [...spellings], areLow = !all.some((one) => /\.[5-9]\d$/.test(one));
  const withOnePlace = new Set(all.filter((one) => /\.\d$/.test(one)).map((one) => parseInt(one)));
  return all.find((one) =>
    /\.\d0$/.test(one) && (spellings.has(one.slice(0, -1)) || (areLow && withOnePlace.has(parseInt(one))))
  );
}

/** JSON's true beside its numbers counts as one of them. */
function strayIn({ words, unreadDates, times, blobs, dates, booleans, numbers }: Evidence): string | undefined {
  const isFlags = numbers.least >= 0 && numbers.most <= 1;
  return words.example ?? unreadDates.example ?? times.example ?? blobs.example ?? dates.example ??
    (isFlags ? undefined : booleans.example);
}

/** The mark that a column's own numbers show, if they agree. */
export function ownMark({ only }: NumberEvidence): Decimal | undefined {
  return only["."] && only[","] ? undefined : only["."] ? "." : only[","] ? "," : undefined;
}

function markOf({ evidence: { numbers }, options, delimiters, fileDecimal }: Case): Decimal | undefined {
  const { only, onlyCount, twoWays } = numbers;
  const delimiter = delimiters.has(";") ? ";" : [...delimiters][0];
  // Files may be from two locales, so 1.5 in one does not make a fraction of 1.000 in another.
  const own = ownMark(numbers);
  if (own && twoWays?.includes(own) && delimiter === ";" && delimiters.has(",")) return options.decimal;
  if (only["."] && only[","]) return options.decimal ?? (onlyCount[","] > onlyCount["."] ? "," : ".");
  const known = own ?? options.decimal ?? (twoWays ? numbers.totalsMark ?? fileDecimal : ".");
  if (known || numbers.quoted === numbers.count) return known ?? ".";

  // Every number with a mark reads both ways, as 1.234 and 1,234 do.
  const hasPoint = /\d\.\d/.test(twoWays!), asThousands = hasPoint ? "," : ".";
  const currency = numbers.units.values().find(({ unit }) => unit !== "%")?.unit;
  // Three places that end in 0 are not a fraction, if another number has no places at all.
  const looksGrouped = numbers.twoWaysRound && numbers.hasWhole;
  // Those who write 1,799 € for a litre of fuel may separate by commas too.
  const isEnglish = currency && (takesPoint(currency) || (delimiter === "," && /\d\)?$/.test(twoWays!)));
  if (isEnglish && !hasPoint && delimiter !== ";") return ".";
  if (currency && looksGrouped && !(hasPoint && takesPoint(currency))) return asThousands;
  // Of many fractions that drop their last zeros, some would have fewer than three places.
  const areMany = numbers.hasWhole && numbers.twoWaysCount >= MANY;
  if (!hasPoint) return delimiter === "," && (looksGrouped || areMany) ? "." : undefined;
  // Semicolons separate where the comma is the decimal mark, so a point there is in doubt too.
  if (delimiter === ";" || looksGrouped || (currency && !takesPoint(currency))) return undefined;
  return numbers.hasWhole && (delimiter !== "," || numbers.twoWaysCount > 2) ? undefined : ".";
}

function markChoices(example: string): Fix[] {
  const [thousands, decimals] = /\d\.\d/.test(example) ? [",", "."] as const : [".", ","] as const;
  return [
    { when: `If ${short(example)} has thousands`, options: { decimal: thousands } },
    { when: "If it has decimals", options: { decimal: decimals } },
  ];
}
