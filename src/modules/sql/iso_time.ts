export interface IsoTime {
  /** What its own clock shows, as milliseconds since 1970. */
  ms: number;
  /** Its smallest part. */
  precision: "month" | "day" | "minute" | "second" | "fraction";
  /** Digits after the seconds. */
  fraction: string;
  /** Minutes ahead of UTC, where it says. */
  offset?: number;
}

const ISO = /^(\d{4}-\d\d)(?:-(\d\d)(?:[T ](\d\d:\d\d)(?::(\d\d)(?:\.(\d+))?)? ?(Z|[-+]\d\d(?::?\d\d)?)?)?)?$/;

/** Reads a month, a date or a date and time, with no regard to the machine's zone. */
export function readIsoTime(text: string): IsoTime | undefined {
  const [, month, day, minute, second, fraction = "", zone] = ISO.exec(text) ?? [];
  if (!month) return undefined;
  const ms = Date.parse(`${month}-${day ?? "01"}T${minute ?? "00:00"}:${second ?? "00"}Z`);
  // V8 reads 30 February as a day in March.
  if (new Date(ms).getUTCDate() !== Number(day ?? 1)) return undefined;
  const precision = fraction ? "fraction" : second ? "second" : minute ? "minute" : day ? "day" : "month";
  return { ms: ms + Number(`0.${fraction}`) * 1000, precision, fraction, offset: zone ? minutesOf(zone) : undefined };
}

/** Reads a time of day, as one on the first day of 1970. */
export function readIsoClock(text: string): IsoTime | undefined {
  return text[2] === ":" ? readIsoTime(`1970-01-01 ${text}`) : undefined;
}

function minutesOf(zone: string): number {
  const digits = zone.replace(/\D/g, "").padEnd(4, "0");
  return (zone[0] === "-" ? -1 : 1) * (Number(digits.slice(0, 2)) * 60 + Number(digits.slice(2)));
}
