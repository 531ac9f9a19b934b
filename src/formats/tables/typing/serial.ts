// A spreadsheet holds a date as a count of days, and a time as a fraction of one.
import { remembering } from "./remember.ts";

export const DAY_MS = 86_400_000;
/** The day numbers of 1970-01-01. */
const [UNIX_DAY, UNIX_DAY_1904] = [25_569, 24_107];

/** ISO text, which has a time if the count has a fraction or `withTime` asks for one. */
export function serialDate(days: number, from1904: boolean, withTime = false): string {
  const ms = Math.round(days * DAY_MS);
  // No date is below 1, and some built-in formats are a date in one language and a time in another.
  if (days < 1) return isoMoment(ms).slice(11);
  // The 1900 calendar has a 29 February that never was.
  const epoch = from1904 ? UNIX_DAY_1904 : days < 60 ? UNIX_DAY - 1 : UNIX_DAY;
  return withTime || ms % DAY_MS ? isoMoment(ms - epoch * DAY_MS) : dayOf(ms / DAY_MS - epoch)!;
}

/** Hours that may pass 23, minutes and seconds. */
export function duration(ms: number): string {
  return String(Math.floor(ms / 3_600_000)).padStart(2, "0") + isoMoment(ms % DAY_MS).slice(13);
}

/** A date's own formatting is slow, and a column repeats its days and minutes. */
export const dayOf = remembering((days: number) =>
  new Date(days * DAY_MS).toJSON()?.slice(0, -"T00:00:00.000Z".length)
);
const minuteOf = remembering((minutes: number) => ` ${new Date(minutes * 60_000).toJSON().slice(11, 17)}`);

export function isoMoment(ms: number): string {
  const days = Math.floor(ms / DAY_MS), time = ms - days * DAY_MS;
  const seconds = String(Math.floor(time / 1000) % 60).padStart(2, "0");
  const fraction = time % 1000 ? `.${String(time % 1000).padStart(3, "0")}` : "";
  return dayOf(days)! + minuteOf(Math.floor(time / 60_000)) + seconds + fraction;
}
