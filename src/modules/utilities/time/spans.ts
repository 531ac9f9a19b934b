// Years, months, weeks and days move the calendar and keep the time of day. Hours and less are elapsed time.
import { outOfRange } from "./faults.ts";
import { atInstant, type Moment, onDate, type Zoned } from "./moment.ts";
import type { Reader } from "./reader.ts";
import type { Zone } from "./zone.ts";

export const UNITS = ["years", "months", "weeks", "days", "hours", "minutes", "seconds"] as const;
export type Amounts = Partial<Record<typeof UNITS[number], number>>;

export interface Difference {
  years: number;
  months: number;
  days: number;
  hours: number;
  minutes: number;
  seconds: number;
  totalSeconds: number;
}

/** Applies the larger units first. The amounts may differ in sign. */
export function add(start: Moment, amounts: Amounts, reader: Reader): Moment {
  const { years = 0, months = 0, weeks = 0, days = 0, hours = 0, minutes = 0, seconds = 0 } = amounts;
  try {
    const date = start.date.add({ months: years * 12 + months }).add({ weeks }).add({ days });
    const moved = onDate(start, date, reader.notes);
    if (!hours && !minutes && !seconds) return moved;
    const { instant, zone } = moved.at ?? startOfDay(date, reader.zone, reader.notes);
    return atInstant(instant.add({ hours }).add({ minutes }).add({ seconds }), zone);
  } catch (error) {
    throw error instanceof RangeError ? outOfRange() : error;
  }
}

/** The amounts that `add` would take from one to the other, on the clocks of the first. */
export function difference(from: Moment, to: Moment, notes: Set<string>): Difference {
  const zone = (from.at ?? to.at)?.zone;
  if (!zone) return split(from.date, to.date, new Temporal.Duration(), from.date.until(to.date).days * 86_400);

  const start = from.at ?? startOfDay(from.date, zone, notes);
  const end = (to.at ?? startOfDay(to.date, zone, notes)).instant;
  const origin = atInstant(start.instant, zone);
  const way = Temporal.Instant.compare(end, start.instant);
  const reached = (date: Temporal.PlainDate) => onDate(origin, date, new Set()).at!.instant;

  let date = atInstant(end, zone).date;
  // Clocks that go back over midnight can put the later instant on the earlier date.
  if (Temporal.PlainDate.compare(date, origin.date) !== way) date = origin.date;
  while (way && Temporal.Instant.compare(reached(date), end) === way) date = date.subtract({ days: way });
  const rest = reached(date).until(end, { largestUnit: "hours" });
  return split(origin.date, date, rest, start.instant.until(end).total("seconds"));
}

function split(
  from: Temporal.PlainDate,
  to: Temporal.PlainDate,
  rest: Temporal.Duration,
  totalSeconds: number,
): Difference {
  const { years, months, days } = from.until(to, { largestUnit: "years" });
  const seconds = rest.with({ hours: 0, minutes: 0 }).total("seconds");
  return { years, months, days, hours: rest.hours, minutes: rest.minutes, seconds, totalSeconds };
}

function startOfDay(date: Temporal.PlainDate, zone: Zone, notes: Set<string>): Zoned {
  notes.add(`${date} has no time of day, so its start in ${zone.name} was used`);
  return { instant: zone.find(date.toPlainDateTime()).instant, zone };
}
