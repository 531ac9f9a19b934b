// Dates as people write them.
import type { DateOrder } from "../table.ts";
import { splitTime } from "./times.ts";

/** What a text means under each order of day and month. */
export interface DateReadings extends Partial<Record<DateOrder, string>> {
  /** The year has two digits, so the readings hold only if it does come last. */
  shortYear?: boolean;
}

/** What SQLite's date functions read as it is. */
export const ISO_DATE = /^\d{4}-\d\d-\d\d(?:$|[T ]\d\d:\d\d[\d:.]*(?:Z|[-+]\d\d:\d\d)?$)/;

const MAX_LENGTH = 80;
/** As in POSIX, 69 is 1969 and 68 is 2068. */
const PIVOT = 69;
const MONTHS = "january february march april may june july august september october november december".split(" ");
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /i;
const YEAR_FIRST = /^(\d{4})(?:([-/.])(\d\d?)\2(\d\d?)|年(\d\d?)月(\d\d?)日)$/;
const YEAR_LAST = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4})$/;
const DAY_THEN_NAME = /^(\d\d?)(?:st|nd|rd|th|\.)?[- /]?([a-z]{3,9})\.?,?[- /]?(\d{4})$/i;
const NAME_THEN_DAY = /^([a-z]{3,9})\.?[- ] ?(\d\d?)(?:st|nd|rd|th)?,?[- ](\d{4})$/i;
/** With points it takes two digits each, since 1.2.25 is as likely a version. */
const SHORT_YEAR = /^(?:\d\d?([-/])\d\d?\1|[0-3]\d\.[0-3]\d\.|\d\d?[- /][a-z]{3}[- /])\d\d$/i;

const YEAR = String.raw`(?:19|20)\d\d`, NAME = String.raw`\p{L}{3,12}\.?`;
const CLOCK = String.raw`\.?[^\d.]\D{0,7}\d\d?[:.h]\d\d.*`;
const ENGLISH = MONTHS.flatMap((month) => [month, month.slice(0, 3)]).join("|");
const UNREAD_FORMS = [
  // 15. März 2025, 15 de enero de 2025, März 15, 2025
  String.raw`(?:\d\d?(?:\.|er)?[- /](?:de )?${NAME},?[- /](?:de )?|${NAME} \d\d?, )${YEAR}(?:${CLOCK}| \p{L}\.)?`,
  // 15-Okt-25
  String.raw`\d\d?-${NAME}-\d\d(?:${CLOCK})?`,
  // 2025-01-15 10:00 CET, Jan 15 10:00:00
  String.raw`(?:\d{1,4}[-/.年] ?\d\d?[-/.月] ?\d{1,4}|${NAME} +\d\d?(?:,? ${YEAR})?)${CLOCK}`,
  // Jan 2025, Jan-25
  String.raw`(?:${ENGLISH})[- ](?:${YEAR}|\d\d?)`,
  // 20250115T1000, 2025. 1. 15.
  String.raw`${YEAR}(?:[01]\d[0-3]\dT\d{4}|[.년] \d\d?[.월] \d\d?[.일]).*`,
];
/** A weekday in any language may come first. */
const DATE_LIKE = new RegExp(String.raw`^\[?(?:[\p{L}-]{2,13}\.?,? )?(?:${UNREAD_FORMS.join("|")})$`, "iu");

export function readDate(text: string): DateReadings | undefined {
  if (text.length < 6 || text.length > MAX_LENGTH) return undefined;
  if (ISO_DATE.test(text)) return { dmy: text, mdy: text };
  const parts = splitTime(text.trim());
  if (!parts) return undefined;
  const { time } = parts;
  let day = parts.day.replace(WEEKDAY, "");
  const shortYear = SHORT_YEAR.test(day);
  if (shortYear) day = day.replace(/\d\d$/, (year) => (Number(year) < PIVOT ? "20" : "19") + year);

  let dmy, mdy, found;
  if ((found = YEAR_LAST.exec(day))) {
    dmy = isoDay(found[4], found[3], found[1]);
    mdy = isoDay(found[4], found[1], found[3]);
  } else if ((found = YEAR_FIRST.exec(day))) dmy = mdy = isoDay(found[1], found[3] ?? found[5], found[4] ?? found[6]);
  else if ((found = DAY_THEN_NAME.exec(day))) dmy = mdy = isoDay(found[3], monthNumber(found[2]), found[1]);
  else if ((found = NAME_THEN_DAY.exec(day))) dmy = mdy = isoDay(found[3], monthNumber(found[1]), found[2]);
  // 99/12/31 fits neither order, but is a date all the same.
  const isDate = dmy || mdy || (shortYear && YEAR_LAST.test(day));
  return isDate ? { dmy: dmy && dmy + time, mdy: mdy && mdy + time, shortYear } : undefined;
}

/** For text that `readDate` refuses: whether a person would see a date in it, as in `15 janv. 2025` or `Jan 2025`. */
export function looksLikeDate(text: string): boolean {
  return text.length <= MAX_LENGTH && DATE_LIKE.test(text);
}

function monthNumber(name: string): string {
  return String(MONTHS.findIndex((month) => month.startsWith(name.toLowerCase())) + 1);
}

function isoDay(year: string, month: string, day: string): string | undefined {
  const date = new Date(Date.UTC(Number(year), Number(month) - 1, Number(day)));
  const exists = date.getUTCFullYear() === Number(year) && date.getUTCMonth() === Number(month) - 1;
  return exists ? `${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}` : undefined;
}
