// Reads the calendar part of a date. Date.parse is no help: it guesses, and rolls 30 February over into March.
import { quote } from "../../../core/json.ts";
import { calendarFor, GREGORIAN } from "./calendar.ts";
import { Unreadable } from "./faults.ts";
import { leadingField, namesIn } from "./locale.ts";

/** Tried in turn after the caller's locale. No word names different months in two of them. */
const LANGUAGES = ["en", "de", "fr", "es", "pt", "it", "nl", "ru", "zh", "ja", "ko"];
const FILLERS = new Set(["of", "the", "at", "on", "de", "del", "den", "le", "um", "à", "feira", "г", "года"]);
const ISO_DAY = /^\d{4}-\d\d-\d\d/;
const SHORTENED: Record<string, string> = { sept: "sep", tues: "tue", weds: "wed", thur: "thu", thurs: "thu" };

/** `text` is in lower case. */
export function readDay(text: string, locale: string | undefined, notes: Set<string>): Temporal.PlainDate {
  const week = /^(\d{4})-?w(\d\d)-?([1-7])$/.exec(text);
  if (week) return dayOfIsoWeek(Number(week[1]), Number(week[2]), Number(week[3]));

  const ordinal = /^(\d{4})-(\d{3})$/.exec(text);
  if (ordinal) return dayOfYear(Number(ordinal[1]), Number(ordinal[2]));

  const plain = text
    .replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3")
    .replace(/(\d+)\s*[年년]\s*(\d+)\s*[月월]\s*(\d+)\s*[日号號일]?/, "$1-$2-$3 ")
    .replace(/(?<=\d)(st|nd|rd|th|er)\b/, "")
    .replace(/\b(sept|tues|weds|thurs?)\b/g, (word) => SHORTENED[word]);
  if (/[^\p{L}\p{M}\d\s,،./()-]|^-/u.test(plain)) throw new Unreadable("it is not a date in any known spelling");
  const numbers = plain.match(/\d+/g) ?? [];
  const yearFirst = numbers[0]?.length === 4;
  const year = (yearFirst ? numbers.shift() : numbers.pop()) ?? "";
  const calendar = year.length === 4 ? calendarFor(Number(year), locale, ISO_DAY.test(text)) : GREGORIAN;
  const named = calendar === "buddhist" ? plain.replace("พ.ศ.", " ") : plain;
  const words = (named.match(/[\p{L}\p{M}]+/gu) ?? []).filter((word) => !FILLERS.has(word));
  const found = readWords(words, numbers.length < 2, calendar, locale);
  if (!found) throw strayWords(text, words);
  const { month, weekday } = found;

  if (numbers.length !== (month ? 1 : 2)) throw new Unreadable("a date needs one year, one month and one day");
  if (year.length !== 4 || numbers.some((number) => number.length > 2)) {
    throw new Unreadable("it needs a year of four digits, first or last");
  }
  const [first, second] = numbers.map(Number);
  const date = month
    ? existingDay(Number(year), month, first, calendar)
    : yearFirst || monthLeads(first, second, locale)
    ? existingDay(Number(year), first, second, calendar)
    : existingDay(Number(year), second, first, calendar);
  if (calendar !== GREGORIAN) {
    notes.add(`${year} was read as a year of the ${calendar} calendar. Results are Gregorian`);
  }
  if (weekday && weekday !== date.dayOfWeek) {
    throw new Unreadable(`${date} falls on another weekday`, "Correct the date, or leave the weekday out");
  }
  return date;
}

/** The words must all be of one language: "mar" is March in English, and Tuesday in French. */
function readWords(
  words: string[],
  lacksMonth: boolean,
  calendar: string,
  locale?: string,
): { month?: number; weekday?: number } | undefined {
  if (!words.length) return {};
  for (const language of locale ? [locale, ...LANGUAGES] : LANGUAGES) {
    const { months, weekdays } = namesIn(language, calendar);
    if (words.length === 1 && lacksMonth && months.has(words[0])) return { month: months.get(words[0]) };
    if (words.length === 1 && !lacksMonth && weekdays.has(words[0])) return { weekday: weekdays.get(words[0]) };
    for (const [weekday, month] of words.length === 2 ? [words, words.toReversed()] : []) {
      if (weekdays.has(weekday) && months.has(month)) {
        return { month: months.get(month), weekday: weekdays.get(weekday) };
      }
    }
  }
}

function strayWords(text: string, words: string[]): Unreadable {
  const after = ISO_DAY.test(text) && text.replace(ISO_DAY, "").trim();
  if (after) return new Unreadable(`${quote(after)} after the day is no time, zone or weekday in a known spelling`);
  return new Unreadable(
    `${words.map((word) => quote(word)).join(", ")} cannot be read there as a month, weekday, time or zone`,
    "Pass locale for the names of another language, or write it as 2025-03-07 or 2025-03-07T09:00:00+08:00",
  );
}

function monthLeads(first: number, second: number, locale?: string): boolean {
  if (first > 12 || second > 12 || first === second) return first <= 12;
  const field = locale && leadingField(locale);
  if (field) return field === "month";
  throw new Unreadable(
    `it is ambiguous, since either ${first} or ${second} could be the month`,
    "Pass locale (en-US puts the month first, en-GB the day), or write it as year-month-day",
  );
}

function existingDay(year: number, month: number, day: number, calendar = GREGORIAN): Temporal.PlainDate {
  if (year < 1) throw new Unreadable("there is no year 0");
  if (month < 1 || month > 12) throw new Unreadable(`there is no month ${month}`);
  const start = Temporal.PlainDate.from({ year, month, day: 1, calendar });
  const { daysInMonth } = start;
  if (day < 1 || day > daysInMonth) {
    throw new Unreadable(`that day does not exist, as month ${month} of ${year} has ${daysInMonth} days`);
  }
  return start.with({ day }).withCalendar("iso8601");
}

function dayOfYear(year: number, day: number): Temporal.PlainDate {
  const date = existingDay(year, 1, 1).add({ days: day - 1 });
  if (date.year !== year) throw new Unreadable(`${year} has no day ${day}`);
  return date;
}

function dayOfIsoWeek(year: number, week: number, weekday: number): Temporal.PlainDate {
  const inFirstWeek = existingDay(year, 1, 4);
  const date = inFirstWeek.add({ days: (week - 1) * 7 + weekday - inFirstWeek.dayOfWeek });
  if (date.yearOfWeek !== year) throw new Unreadable(`${year} has no week ${week}`);
  return date;
}
