// Dates as people write them.
import type { DateOrder } from "../table.ts";
import { monthNumber } from "./months.ts";
import { remembering } from "./remember.ts";
import { splitTime } from "./times.ts";

/** What a text means under each order of day, month and year. */
export interface DateReadings extends Partial<Record<DateOrder, string>> {
  /** The last two digits, where the year has only two. */
  shortYear?: number;
}

/** What SQLite's date functions read as it is. */
export const ISO_DATE = /^(?!0000)\d{4}-\d\d-\d\d(?:$|[T ]\d\d:\d\d[\d:.]*(?:Z|[-+]\d\d:\d\d)?$)/;

const MAX_LENGTH = 80;
/** As in POSIX, 69 is 1969 and 68 is 2068. */
const PIVOT = 69;
/** From this year to the pivot, two digits are as likely a birth as a plan. */
const FIRST_UNSURE_YEAR = 50;
const WEEKDAY = /^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,?|[\p{L}-]{2,13}\.?,(?= \d)) /iu;
const YEAR_FIRST = /^(\d{4})(?:([-/.]) ?(\d\d?)\2 ?(\d\d?)\.?|[年년] ?(\d\d?)[月월] ?(\d\d?)[日일])$/;
const YEAR_LAST = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4})\.?$/;
const DAY_THEN_NAME = /^(\d\d?)(?:st|nd|rd|th|er|\.)?[- /]?(?:de )?(\p{L}{3,10})\.?,?[- /]?(?:de )?(\d{4})$/iu;
const NAME_THEN_DAY = /^(\p{L}{3,10})\.?[- ] ?(\d\d?)(?:st|nd|rd|th)?,?[- ](\d{4})$/iu;
/** With points it takes two digits each, since 1.2.25 is as likely a version. */
const SHORT_YEAR =
  /^(?:\d\d?([-/])\d\d?\1|[0-3]\d\.[0-3]\d\.|\d\d?\.?[- /]\p{L}{3,5}\.?[- /]|\p{L}{3} \d\d?, |\d\d\p{L}{3})\d\d$/iu;
const SHORT_DOTTED = /^(?:[1-9]|[12]\d|3[01])\.(?:[1-9]|1[0-2])\.\d\d$/;
const DAY_AND_MONTH = /^\d\d?\.?[- ](\p{L}{3,10})\.?$/u;
const MONTH_ALONE = /^(?:(\p{L}{3,10})\.?[- /](\d{4}|\d\d?)|(\d\d?)\/((?:19|20)\d\d))$/u;

const YEAR = String.raw`(?:19|20)\d\d`, NAME = String.raw`\p{L}{3,12}\.?`;
const CLOCK = String.raw`\.?[^\d.]\D{0,7}\d\d?[:.h]\d\d.*`;
const UNREAD_FORMS = [
  // 15 marca 2025, marzec 15, 2025
  String.raw`(?:\d\d?(?:\.|er)?[- /](?:de )?${NAME},?[- /](?:de )?|${NAME} \d\d?, )${YEAR}(?:${CLOCK}| \p{L}\.)?`,
  // 15-paź-25
  String.raw`\d\d?-${NAME}-\d\d(?:${CLOCK})?`,
  // 2025-01-15 10:00 CET, Jan 15 10:00:00
  String.raw`(?:\d{1,4}[-/.年] ?\d\d?[-/.月] ?\d{1,4}|${NAME} +\d\d?(?:,? ${YEAR})?)${CLOCK}`,
  // 9:05 AM EST, 9:00 AM - 10:00 AM
  String.raw`\d\d?:\d\d ?[ap]m\b.*`,
  // 20250115T1000
  String.raw`${YEAR}[01]\d[0-3]\dT\d{4}.*`,
];
/** A weekday in any language may come first. */
const DATE_LIKE = new RegExp(String.raw`^\[?(?:[\p{L}-]{2,13}\.?,? )?(?:${UNREAD_FORMS.join("|")})$`, "iu");

/** `loosely` takes a month for its first day and 1.2.25 for a date, and drops a zone that is not certain. */
export function readDate(text: string, loosely = false): DateReadings | undefined {
  if (text.length < 6 || text.length > MAX_LENGTH) return undefined;
  const certain = ISO_DATE.test(text) ? text : loosely && firstOfMonth(text);
  if (certain) return { dmy: certain, mdy: certain, ymd: certain };
  if (loosely && SHORT_DOTTED.test(text)) text = text.replace(/\b\d\b/g, "0$&");
  const parts = splitTime(text.trim(), loosely);
  const day = parts && readDay(parts.day);
  if (!day || !parts.time) return day;
  const { time } = parts, { dmy, mdy, ymd, shortYear } = day;
  return { dmy: dmy && dmy + time, mdy: mdy && mdy + time, ymd: ymd && ymd + time, shortYear };
}

const readDay = remembering((text: string): DateReadings | undefined => {
  let day = text.replace(WEEKDAY, "");
  const shortYear = SHORT_YEAR.test(day) ? Number(day.slice(-2)) : undefined;
  if (shortYear !== undefined) day = day.replace(/\d\d$/, fullYear);

  let dmy, mdy, ymd, found;
  if ((found = YEAR_LAST.exec(day))) {
    dmy = isoDay(found[4], found[3], found[1]);
    mdy = isoDay(found[4], found[1], found[3]);
    if (shortYear && found[1].length === 2) ymd = isoDay(fullYear(found[1]), found[3], shortYear);
  } else {
    if ((found = YEAR_FIRST.exec(day))) dmy = isoDay(found[1], found[3] ?? found[5], found[4] ?? found[6]);
    else if ((found = DAY_THEN_NAME.exec(day))) dmy = isoDay(found[3], monthNumber(found[2]), found[1]);
    else if ((found = NAME_THEN_DAY.exec(day))) dmy = isoDay(found[3], monthNumber(found[1]), found[2]);
    mdy = ymd = dmy;
  }
  return dmy || mdy || ymd ? { dmy, mdy, ymd, shortYear } : undefined;
});

/** For text that `readDate` refuses: whether a person would see a date in it, as in `15 marca 2025` or `Jan 2025`. */
export function looksLikeDate(text: string): boolean {
  if (text.length > MAX_LENGTH) return false;
  return [DATE_LIKE, YEAR_LAST, SHORT_DOTTED].some((form) => form.test(text)) ||
    Boolean(firstOfMonth(text) || monthNumber(DAY_AND_MONTH.exec(text)?.[1] ?? ""));
}

export function lacksCentury({ shortYear = 0 }: DateReadings): boolean {
  return shortYear >= FIRST_UNSURE_YEAR && shortYear < PIVOT;
}

function firstOfMonth(text: string): string | undefined {
  const [found, name, year, month, longYear] = MONTH_ALONE.exec(text) ?? [];
  if (!found) return undefined;
  return name ? isoDay(year.length < 4 ? fullYear(year) : year, monthNumber(name), 1) : isoDay(longYear, month, 1);
}

function fullYear(digits: string): string {
  return String(Number(digits) + (Number(digits) < PIVOT ? 2000 : 1900));
}

function isoDay(year: string, month: string | number, day: string | number): string | undefined {
  const date = new Date(Date.UTC(Number(year), Number(month) - 1, Number(day)));
  const exists = date.getUTCFullYear() === Number(year) && date.getUTCMonth() === Number(month) - 1;
  return exists ? `${year}-${String(month).padStart(2, "0")}-${String(day).padStart(2, "0")}` : undefined;
}
