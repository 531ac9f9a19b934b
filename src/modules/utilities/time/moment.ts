import { outOfRange } from "./faults.ts";
import type { Zone } from "./zone.ts";

/** A plain date, which no zone shifts, or an instant as some zone's clocks show it. */
export interface Moment {
  date: Temporal.PlainDate;
  at?: Zoned;
}

export interface Zoned {
  instant: Temporal.Instant;
  zone: Zone;
}

export function atInstant(instant: Temporal.Instant, zone: Zone): Required<Moment> {
  return { date: zone.clockAt(instant).toPlainDate(), at: { instant, zone } };
}

export function atClock(clock: Temporal.PlainDateTime, zone: Zone, notes: Set<string>): Required<Moment> {
  const { instant, other, skipped } = zone.find(clock);
  if (other) {
    notes.add(
      `${clock} ${skipped ? "is skipped" : "happens twice"} in ${zone.name}. ` +
        `It was read as ${zone.show(instant)}; the other reading is ${zone.show(other)}`,
    );
  }
  return atInstant(instant, zone);
}

/** The same time of day on another date. */
export function onDate({ date: old, at }: Moment, date: Temporal.PlainDate, notes: Set<string>): Moment {
  // Staying put must not swap the two readings of a repeated time.
  if (!at || date.equals(old)) return { date, at };
  return atClock(date.toPlainDateTime(at.zone.clockAt(at.instant).toPlainTime()), at.zone, notes);
}

export function show({ date, at }: Moment): string {
  if (date.year < 1 || date.year > 9999) throw outOfRange();
  return at ? at.zone.show(at.instant) : date.toString();
}
