// A spreadsheet holds a date as a count of days, and a time as a fraction of one.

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
  const moment = isoMoment(ms - epoch * DAY_MS);
  return withTime || ms % DAY_MS ? moment : moment.slice(0, 10);
}

/** Hours that may pass 23, minutes and seconds. */
export function duration(ms: number): string {
  return String(Math.floor(ms / 3_600_000)).padStart(2, "0") + isoMoment(ms).slice(13);
}

export function isoMoment(ms: number): string {
  return new Date(ms).toISOString().replace("T", " ").replace(/(\.000)?Z$/, "");
}
