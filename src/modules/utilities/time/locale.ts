import { invalid } from "../../../core/errors.ts";
import { quote } from "../../../core/json.ts";

/** The names of a language's months and weekdays, in lower case, with their numbers. Monday is 1. */
export interface Names {
  months: Map<string, number>;
  weekdays: Map<string, number>;
}

const MAX_KEPT = 64;
const kept = new Map<string, Names>();
const calendars = new Map<string, string>();

/** Intl would quietly answer an unknown locale in the machine's language. */
export function checkLocale(typed: string): string {
  try {
    const [locale] = Intl.DateTimeFormat.supportedLocalesOf(typed.trim().replace(/\..*/, "").replaceAll("_", "-"));
    if (locale) return locale;
  } catch { /* A malformed tag gets the same answer as an unknown one. */ }
  throw invalid(`Unknown locale ${quote(typed)}`, "Use a language tag such as en-US, en-GB or zh-CN");
}

export function weekdayName(date: Temporal.PlainDate, locale = "en"): string {
  return formatter(locale, { weekday: "long" }).format(Date.UTC(2024, 0, date.dayOfWeek));
}

/** Which of day and month comes first where the year comes last. A locale that starts with the year cannot say. */
export function leadingField(locale: string): "day" | "month" | undefined {
  const parts = formatter(locale, { year: "numeric", month: "numeric", day: "numeric" }).formatToParts(0);
  const { type } = parts.find(({ type }) => ["year", "month", "day"].includes(type))!;
  return type === "day" || type === "month" ? type : undefined;
}

export function calendarOf(locale: string): string {
  return keep(calendars, locale, () => new Intl.DateTimeFormat(locale).resolvedOptions().calendar);
}

export function namesIn(locale: string, calendar: string): Names {
  return keep(kept, `${locale} ${calendar}`, () => collectNames(locale, calendar));
}

function keep<T>(cache: Map<string, T>, key: string, compute: () => T): T {
  if (cache.size > MAX_KEPT) cache.clear();
  if (!cache.has(key)) cache.set(key, compute());
  return cache.get(key)!;
}

function collectNames(locale: string, calendar: string): Names {
  const names: Names = { months: new Map(), weekdays: new Map() };
  for (const width of ["long", "short"] as const) {
    // Many languages decline a month's name when a day stands beside it.
    for (const beside of [{}, { day: "numeric" } as const]) {
      const format = formatter(locale, { calendar, month: width, weekday: width, ...beside });
      // 2024 began on a Monday, and the firsts of its months fall on every weekday.
      for (let month = 1; month <= 12; month++) {
        const date = new Temporal.PlainDate(2024, month, 1, calendar);
        for (const { type, value } of format.formatToParts(Date.UTC(2024, month - 1, 1))) {
          const name = value.normalize("NFKC").toLowerCase().replace(/\.$|-feira$/, "");
          if (type === "month") names.months.set(name, date.month);
          if (type === "weekday") names.weekdays.set(name, date.dayOfWeek);
        }
      }
    }
  }
  return names;
}

function formatter(locale: string, options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat {
  return new Intl.DateTimeFormat(locale, { timeZone: "UTC", calendar: "gregory", ...options });
}
