import { invalid, ToolError } from "../../../core/errors.ts";
import { BusinessDays } from "./business_days.ts";
import { otherCalendar } from "./calendar.ts";
import type { DateRequest } from "./input.ts";
import { weekdayName } from "./locale.ts";
import { atInstant, onDate, show } from "./moment.ts";
import { Reader } from "./reader.ts";
import { add, difference, UNITS } from "./spans.ts";
import { findZone } from "./zone_names.ts";

type Field = keyof DateRequest;

interface Operation {
  needs: Field[];
  may?: readonly Field[];
  run(request: Required<DateRequest>, reader: Reader): unknown;
}

const MAX_HOLIDAYS = 5000;
const MOST_NOTES = 10;

const OPERATIONS: Record<DateRequest["op"], Operation> = {
  today: { needs: [], run: (_, reader) => show({ date: reader.today }) },
  parse: { needs: ["date"], run: ({ date }, reader) => show(reader.read(date)) },
  weekday: { needs: ["date"], run: ({ date }, reader) => weekdayName(reader.read(date).date, reader.locale) },
  iso_week: { needs: ["date"], run: ({ date }, reader) => isoWeek(reader.read(date).date) },
  is_leap_year: { needs: ["year"], run: ({ year }, { locale }) => firstOf(year, 1, locale).inLeapYear },
  days_in_month: {
    needs: ["year", "month"],
    run: ({ year, month }, { locale }) => firstOf(year, month, locale).daysInMonth,
  },
  convert: { needs: ["date", "toTimezone"], run: convert },
  add_days: { needs: ["date", "days"], run: addAmounts },
  add: { needs: ["date"], may: UNITS, run: addAmounts },
  diff: {
    needs: ["from", "to"],
    run: ({ from, to }, reader) => difference(reader.read(from), reader.read(to), reader.notes),
  },
  diff_days: {
    needs: ["from", "to"],
    run(request, reader) {
      const [from, to] = readDays(request, reader);
      return from.until(to).days;
    },
  },
  business_days: {
    needs: ["from", "to"],
    may: ["holidays"],
    run: (request, reader) => businessDays(request, reader).between(...readDays(request, reader)),
  },
  add_business_days: {
    needs: ["date", "days"],
    may: ["holidays"],
    run(request, reader) {
      const start = reader.read(request.date);
      return show(onDate(start, businessDays(request, reader).add(start.date, request.days), reader.notes));
    },
  },
};

export function dateCalc(request: DateRequest): { op: string; result: unknown; notes?: string[] } {
  const { op, timezone, locale, ...rest } = request;
  const { needs, may = [], run } = OPERATIONS[op];
  const takes: string[] = [...needs, ...may, "timezone", "locale"];
  const hint = `${op} takes: ${takes.join(", ")}`;
  const missing = needs.find((field) => request[field] === undefined);
  if (missing) throw invalid(`The op ${op} needs "${missing}"`, hint);
  // To pass over an argument would answer another question. Some clients fill every field with a blank, though.
  const isBlank = (value: unknown) => !value || (Array.isArray(value) && !value.length);
  const unused = Object.entries(rest).find(([field, value]) => !takes.includes(field) && !isBlank(value));
  if (unused) throw invalid(`The op ${op} does not use "${unused[0]}"`, hint);

  const reader = new Reader({ timezone, locale });
  const result = run(request as Required<DateRequest>, reader);
  // Each holiday may add a note.
  const notes = [...reader.notes], surplus = notes.splice(MOST_NOTES).length;
  if (surplus) notes.push(`${surplus} more notes are left out`);
  return { op, result, ...notes.length && { notes } };
}

function addAmounts(request: Required<DateRequest>, reader: Reader): string {
  if (UNITS.every((unit) => request[unit] === undefined)) {
    throw invalid("There is nothing to add", `Pass one or more of: ${UNITS.join(", ")}`);
  }
  return show(add(reader.read(request.date), request, reader));
}

function convert({ date, toTimezone }: Required<DateRequest>, reader: Reader): string {
  const zone = findZone(toTimezone, reader.notes);
  const moment = reader.read(date);
  if (moment.at) return show(atInstant(moment.at.instant, zone));
  reader.notes.add("A date with no time of day is the same in every zone. Add a time to convert it");
  return show(moment);
}

/** Two instants are placed on the same calendar, that of the first. */
function readDays(request: Required<DateRequest>, reader: Reader): [Temporal.PlainDate, Temporal.PlainDate] {
  const [from, to] = [reader.read(request.from), reader.read(request.to)];
  if (!from.at || !to.at) return [from.date, to.date];
  reader.notes.add(`This counts calendar days in ${from.at.zone.name}. For elapsed time, use diff`);
  return [from.date, atInstant(to.at.instant, from.at.zone).date];
}

function businessDays({ holidays = [] }: DateRequest, reader: Reader): BusinessDays {
  if (holidays.length > MAX_HOLIDAYS) {
    throw new ToolError("too_large", `There are more than ${MAX_HOLIDAYS} holidays`, {
      hint: "Pass only those within the span",
    });
  }
  return new BusinessDays(holidays.map((holiday) => reader.read(holiday).date));
}

function isoWeek({ yearOfWeek, weekOfYear }: Temporal.PlainDate): string {
  return `${String(yearOfWeek).padStart(4, "0")}-W${String(weekOfYear).padStart(2, "0")}`;
}

/** The calendar repeats every 400 years, so this serves any year. */
function firstOf(year: number, month: number, locale?: string): Temporal.PlainDate {
  const other = otherCalendar(year, locale);
  if (other) {
    throw invalid(
      `With the locale "${locale}", ${year} may be a year of the ${other} calendar`,
      "Give a Gregorian year, and no locale",
    );
  }
  if (month < 1 || month > 12) throw invalid(`There is no month ${month}`, "January is 1 and December is 12");
  return new Temporal.PlainDate(2000 + year % 400, month, 1);
}
