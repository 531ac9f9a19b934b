// Dates as people write them.
import type { DateOrder } from "../table.ts";

/** What a text means under each order of day and month. With neither, it is a date whose century is not known. */
export type DateReadings = Partial<Record<DateOrder, string>>;

/** Left exactly as it is, with any time and zone. */
export const ISO_DATE = /^\d{4}-\d\d-\d\d(?:$|[T ]\d\d:\d\d[\d:.]*(?:Z| ?[-+][\d:]+| UTC)?$)/;

const MONTHS = "january february march april may june july august september october november december".split(" ");
const TIME = /^(.+?)(?:,? +|T)(\d\d?):(\d\d)(:\d\d(?:\.\d+)?)?\s*(?:([ap])\.?m\.?)?$/i;
const YEAR_FIRST = /^(\d{4})(?:([-/.])(\d\d?)\2(\d\d?)|年(\d\d?)月(\d\d?)日)$/;
const YEAR_LAST = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4})$/;
const DAY_THEN_NAME = /^(\d\d?)(?:st|nd|rd|th|\.)?[- /]?([a-z]{3,9})\.?,?[- /]?(\d{4})$/i;
const NAME_THEN_DAY = /^([a-z]{3,9})\.?[- ](\d\d?)(?:st|nd|rd|th)?,?[- ](\d{4})$/i;
const SHORT_YEAR = /^(?:\d\d?\/\d\d?\/|[0-3]\d[-.][0-3]\d[-.]|\d\d?[- ][a-z]{3}[- ])\d\d$/i;

export function readDate(text: string): DateReadings | undefined {
  if (text.length < 6 || text.length > 48) return undefined;
  if (ISO_DATE.test(text)) return { dmy: text, mdy: text };
  const clock = TIME.exec(text.trim());
  const time = clock ? isoTime(clock) : "";
  const day = (clock?.[1] ?? text.trim()).replace(/^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /i, "");
  if (time === undefined) return undefined;
  if (SHORT_YEAR.test(day)) return {};

  let dmy, mdy, found;
  if ((found = YEAR_LAST.exec(day))) {
    dmy = isoDay(found[4], found[3], found[1]);
    mdy = isoDay(found[4], found[1], found[3]);
  } else if ((found = YEAR_FIRST.exec(day))) dmy = mdy = isoDay(found[1], found[3] ?? found[5], found[4] ?? found[6]);
  else if ((found = DAY_THEN_NAME.exec(day))) dmy = mdy = isoDay(found[3], monthNumber(found[2]), found[1]);
  else if ((found = NAME_THEN_DAY.exec(day))) dmy = mdy = isoDay(found[3], monthNumber(found[1]), found[2]);
  return dmy || mdy ? { dmy: dmy && dmy + time, mdy: mdy && mdy + time } : undefined;
}

function monthNumber(name: string): string {
  return String(MONTHS.findIndex((month) => month.startsWith(name.toLowerCase())) + 1);
}

function isoDay(year: string, month: string, day: string): string | undefined {
  const date = new Date(Date.UTC(Number(year), Number(month) - 1, Number(day)));
  const exists = date.getUTCFullYear() === Number(year) && date.getUTCMonth() === Number(month) - 1;
  return exists ? `${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}` : undefined;
}

/** In SQLite's own form, so that it compares with `datetime()`. */
function isoTime([, , hours, minutes, seconds = ":00", half]: string[]): string | undefined {
  if (Number(hours) > (half ? 12 : 23) || Number(minutes) > 59) return undefined;
  const hour = half ? Number(hours) % 12 + (half.toLowerCase() === "p" ? 12 : 0) : Number(hours);
  return ` ${String(hour).padStart(2, "0")}:${minutes}${seconds}`;
}
