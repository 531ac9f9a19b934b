import { readIsoClock, readIsoTime } from "../../iso_time.ts";

const DAY_MS = 86_400_000;
/** The day number of 1 January 1970. */
const UNIX_DAY = 25_569;
/** Excel's calendar has a 29 February 1900, and spreadsheets disagree on the days before it. */
const FIRST_DAY = 61;
const CLOCKS = { minute: "hh:mm", second: "hh:mm:ss", fraction: "hh:mm:ss.000" };

/** ISO text as a spreadsheet's date or time, where that loses nothing. It has no zones and no microseconds. */
export function asDate(text: string): { days: number; format: string } | undefined {
  const timeOfDay = readIsoClock(text), time = timeOfDay ?? readIsoTime(text), isClock = Boolean(timeOfDay);
  if (!time || time.precision === "month" || time.offset !== undefined || /[1-9]/.test(time.fraction.slice(3))) return;
  const days = time.ms / DAY_MS + (isClock ? 0 : UNIX_DAY);
  if (!isClock && days < FIRST_DAY) return;
  const clock = time.precision === "day" ? "" : CLOCKS[time.precision];
  return { days, format: isClock ? clock : `yyyy-mm-dd ${clock}`.trim() };
}
