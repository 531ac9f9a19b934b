import { weekdayName } from "./locale.ts";
import { Reader, type Setting } from "./reader.ts";
import { secondsOf } from "./zone.ts";

export interface CurrentTime {
  timezone: string;
  datetime: string;
  day_of_week: string;
  is_dst: boolean;
  epoch: number;
  formatted: string;
  notes?: string[];
}

export function currentTime(setting: Setting, now = Temporal.Now.instant()): CurrentTime {
  const { zone, today, locale = "en", notes } = new Reader(setting, now);
  const instant = now.round({ smallestUnit: "second", roundingMode: "floor" });
  // Intl gets the shifted clock, so that its own zone rules play no part.
  const clock = new Date(instant.epochMilliseconds + zone.offsetAt(instant) * 1000);
  return {
    timezone: zone.name,
    datetime: zone.show(instant),
    day_of_week: weekdayName(today, locale),
    is_dst: zone.isDaylightSaving(instant),
    epoch: secondsOf(instant),
    formatted: clock.toLocaleString(locale, { timeZone: "UTC", dateStyle: "full", timeStyle: "medium" }),
    ...notes.size && { notes: [...notes] },
  };
}
