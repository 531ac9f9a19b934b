// Tells which calendar a year is in. People whose locale has its own calendar write Gregorian dates too.
import { quote } from "../../../core/json.ts";
import { Unreadable } from "./faults.ts";
import { calendarOf } from "./locale.ts";

export const GREGORIAN = "gregory";

/**
 * The years that convert for certain. Until 2484 the Thai year began in April. The Persian months were fixed in 1304,
 * and after 1500 the rule for leap years may stray from the equinox.
 */
const CONVERTIBLE = new Map([["buddhist", [2484, 2800]], ["persian", [1304, 1500]]]);

/** No one writing today would mean such a year in the Buddhist, Persian or Islamic calendar. */
export function isPlainlyGregorian(year: number): boolean {
  return year >= 1700 && year <= 2200;
}

/** The calendar besides the Gregorian that a year may be in. `isIso` says that its date is written as in ISO 8601. */
export function otherCalendar(year: number, locale: string | undefined, isIso = false): string | undefined {
  if (!locale) return undefined;
  // Intl gives Arabic the Gregorian calendar, but Hijri dates are common, and their months start by local sighting.
  const own = /^ar\b(?!.*-ca-)/.test(locale) && year < 1700 ? "islamic" : calendarOf(locale);
  // Some calendars, such as the Ethiopic, have years that look Gregorian.
  const isTold = isPlainlyGregorian(year) && (isIso || CONVERTIBLE.has(own));
  return isTold || own === GREGORIAN || own === "iso8601" ? undefined : own;
}

/** The calendar to read a date in. Throws if that is in doubt. */
export function calendarFor(year: number, locale: string | undefined, isIso: boolean): string {
  const own = otherCalendar(year, locale, isIso);
  if (!own || !locale) return GREGORIAN;
  const [first, last] = CONVERTIBLE.get(own) ?? [];
  if (year >= first && year <= last) return own;
  throw new Unreadable(
    `with the locale ${quote(locale)}, ${year} may be a year of the ${own} calendar, ` +
      (first ? `which is converted only from ${first} to ${last}` : "which is not converted"),
    `Give a Gregorian date, with no locale or with ${new Intl.Locale(locale, { calendar: GREGORIAN })}`,
  );
}
