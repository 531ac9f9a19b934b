// Times of day, alone or with a zone after a date.

const TIME = /^(.+?)(,? +at +|,? +|T|(?<=\/\d{4}):)(\d\d?):(\d\d)(:\d\d(?:[.,]\d+)?)?(?:\s*([ap])\.?\s?m\b\.?)?(.*)$/i;
/** An abbreviation alone settles nothing: CST is in Chicago, Havana and Shanghai. After an offset it is ignored. */
const ZONE = /^\s*(?:Z|UTC?|GMT|(?:UTC|GMT)? ?([-+−])(\d\d?)(?::?([0-5]\d))?(?: [A-Z]{2,5}| \(.+\)|\[.+\])?)$/i;
/** Unix puts the year after the time. */
const LATE_YEAR = / \d{4}$/;
const MAX_OFFSET_HOURS = 14;
const LONE_TIME =
  /^(\d\d?)(?:(?:[:h]|\.(?=\d\d ?[apU]))([0-5]\d)(:[0-5]\d(?:[.,]\d+)?)?)?(?:\s*([ap])(?:\.?\s?m\.?|(?<=:\d\d.))|\s(Uhr))?$/i;
/** Chinese, Japanese and Korean put AM and PM first. */
const HALF_FIRST = /^(?:(上午|午前|오전)|下午|午後|오후) ?(.+)/;

/** `9:05 PM` as `21:05:00`. With seconds, the hours may pass 23, as those of a duration do. */
export function readTime(text: string): string | undefined {
  const [, isMorning, clock] = HALF_FIRST.exec(text) ?? [];
  const [, hours, minutes, seconds, half, word] = LONE_TIME.exec(clock ? clock + (isMorning ? "am" : "pm") : text) ??
    [];
  if (!hours || !(minutes || half || word) || Number(hours) > (half ? 12 : seconds ? 99 : minutes === "00" ? 24 : 23)) {
    return undefined;
  }
  return clockOf(hours, minutes ?? "00", seconds, half);
}

function clockOf(hours: string, minutes: string, seconds = ":00", half?: string): string {
  const hour = half ? Number(hours) % 12 + (half.toLowerCase() === "p" ? 12 : 0) : Number(hours);
  return `${String(hour).padStart(2, "0")}:${minutes}${seconds.replace(",", ".")}`;
}

/**
 * The text of the day, and the rest in SQLite's own form, such as ` 13:05:00-05:00`, so that it compares with
 * `datetime()`. Nothing if what follows the day is not certain, unless `loosely` lets that be dropped.
 */
export function splitTime(text: string, loosely: boolean): { day: string; time: string } | undefined {
  const found = text.includes(":") && TIME.exec(text);
  if (!found) return { day: text, time: "" };
  const [, day, joint, hours, minutes, seconds, half, rest] = found;
  if (Number(hours) > (half ? 12 : 23) || Number(minutes) > 59) return undefined;
  // 10:00-11:00 is a span of time.
  if (!loosely && !seconds && joint !== "T" && /^ ?-\d\d?(?::|$)/.test(rest)) return undefined;
  const year = rest && (LATE_YEAR.exec(rest)?.[0] ?? "");
  const offset = isoOffset(rest.slice(0, rest.length - year.length)) ?? (loosely ? "" : undefined);
  if (offset === undefined) return undefined;
  return { day: day + year, time: ` ${clockOf(hours, minutes, seconds, half)}${offset}` };
}

function isoOffset(zone: string): string | undefined {
  if (!zone) return "";
  const found = ZONE.exec(zone);
  if (!found) return undefined;
  const [, sign = "+", hours = "0", minutes = "00"] = found;
  if (Number(hours) > MAX_OFFSET_HOURS) return undefined;
  return `${sign === "+" ? "+" : "-"}${hours.padStart(2, "0")}:${minutes}`;
}

/** The offset that ends an ISO date, if it has one. */
export function offsetOf(iso: string): string | undefined {
  if (iso.length <= "2025-01-15 10:00".length) return undefined;
  if (iso[iso.length - 1] === "Z") return "+00:00";
  const sign = iso[iso.length - 6];
  return sign === "+" || sign === "-" ? iso.slice(-6) : undefined;
}
