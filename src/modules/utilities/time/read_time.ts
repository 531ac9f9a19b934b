import { Unreadable } from "./faults.ts";

export interface TimeText {
  /** The text that is left: the calendar part. */
  rest: string;
  /** Since midnight by the clock, up to 24:00. */
  time?: Temporal.Duration;
  /** A zone's name or offset. */
  zone?: string;
  /** As typed, where it stands for a fixed offset. */
  abbreviation?: string;
}

/** Only abbreviations with one common meaning. CST, IST and BST have several. */
const ABBREVIATIONS = new Map(
  ("ut+0 wet+0 est-5 edt-4 cdt-5 mst-7 mdt-6 pst-8 pdt-7 akst-9 akdt-8 cet+1 cest+2 eet+2 eest+3 sast+2 hkt+8 sgt+8 " +
    "jst+9 kst+9 awst+8 acst+9:30 acdt+10:30 aest+10 aedt+11 nzst+12 nzdt+13")
    .split(" ").map((entry) => entry.split(/(?=[+-])/) as [string, string]),
);
const REGIONS = new Map([
  ["et", "America/New_York"],
  ["ct", "America/Chicago"],
  ["mt", "America/Denver"],
  ["pt", "America/Los_Angeles"],
  // Its offset has changed over the years.
  ["msk", "Europe/Moscow"],
]);

const OFFSET = String.raw`(?:utc|gmt)?[+-]\d\d?(?::?\d\d(?::\d\d)?)?(?!\d*[-/.\d])`;
const NAME = String.raw`[a-z]+(?:/[a-z][\w+-]*)+|(?:z|utc?|gmt|[a-z]{1,3}[sd]t|[cew]et|[ecmp]t|hkt|sgt|msk)\b`;
const TIME = new RegExp(
  String.raw`(?:(?<=\d)t|(?<![\d:]))(?<hour>\d\d?)` +
    String.raw`(?::(?<minute>\d\d)(?::(?<second>\d\d)(?:[.,](?<fraction>\d{1,9}))?)?(?![\d:])|(?= ?[ap]\.?m\b))` +
    String.raw`(?: ?(?<half>[ap])\.?m\b\.?)?(?: uhr)?` +
    // JavaScript follows an offset with the zone's title in brackets, and Go with its abbreviation.
    String.raw`(?: ?(?:(?<offset>${OFFSET})(?: \([^)\d]*\)| (?:utc|msk|[a-z]{2,3}t)$)?|(?<name>${NAME})))?`,
);
const EAST_ASIAN_TIME = new RegExp(
  "(上午|早上|凌晨|中午|下午|晚上|午前|午後|오전|오후)? ?" +
    // After a space, only its unit tells a minute from a day.
    String.raw`(\d\d?)(?:[点點时時시](?:(?: (?=\d+[分분]))?(\d\d?)[分분]?(?: ?(\d\d?)[秒초])?| ?([半반]))?` +
    String.raw`|:(\d\d)(?::(\d\d))?)`,
);

/** Takes the time of day, and the zone after it, out of a date in lower case. */
export function splitTime(typed: string): TimeText {
  const [, day, zone] = /^(\d{4}-\d\d-\d\d) ?(z|utc|gmt|\+\d\d:\d\d)$/.exec(typed) ?? [];
  if (day) return { rest: day, zone };
  if (/^\d{4}-\d\d-\d\d ?-(0\d|1[0-2]):[03]0$/.test(typed)) {
    throw new Unreadable(`it is ambiguous, since ${typed.slice(-6)} could be a time or an offset`);
  }
  const text = rewriteEastAsian(typed)
    // Cameras write colons in the day too.
    .replace(/^(\d{4}):(\d\d):(\d\d)(?= |$)/, "$1-$2-$3")
    .replace(/^(\d{8}|\d{4}-\d\d-\d\d(?=t))t?(\d\d)(\d\d)(\d\d)(?!\d)/, "$1t$2:$3:$4")
    .replace(/^([\dw-]{7,10}t\d\d)(\d\d)?(?![\d:.,])/, (_, start, minute = "00") => `${start}:${minute}`)
    .replace(/(?<=^| )(\d\d?) ?h(?: ?(\d\d))?(?= |,|$)/, (_, hour, minute = "00") => `${hour}:${minute}`)
    // Web servers' logs put a colon after the year, and git puts the year between the time and its offset.
    .replace(/(?<=\/\d{4}):/, " ")
    .replace(/(\d\d:\d\d:\d\d) (\d{4}) (?=[+-]\d{4}$)/, "$2 $1 ")
    .replace(/\bnoon\b/, "12:00");
  const found = TIME.exec(text);
  if (!found) return { rest: text };

  const { hour, minute = "0", second = "0", fraction = "", half, offset, name } = found.groups!;
  let hours = Number(hour);
  if (half && (hours < 1 || hours > 12)) throw new Unreadable(`there is no hour ${hour} on a 12-hour clock`);
  if (half) hours = hours % 12 + (half === "p" ? 12 : 0);
  const [minutes, seconds, nanoseconds] = [minute, second, fraction.padEnd(9, "0")].map(Number);
  if (minutes > 59 || seconds > 59 || hours > (minutes + seconds + nanoseconds ? 23 : 24)) {
    throw new Unreadable("that time of day does not exist");
  }
  return {
    rest: text.replace(found[0], " ").trim().replace(/,$/, ""),
    time: Temporal.Duration.from({ hours, minutes, seconds, nanoseconds }),
    zone: offset ?? ABBREVIATIONS.get(name) ?? REGIONS.get(name) ?? name,
    abbreviation: ABBREVIATIONS.has(name) ? name.toUpperCase() : undefined,
  };
}

function rewriteEastAsian(text: string): string {
  if (!/[午早晨晚点點时時오시]/.test(text)) return text;
  return text.replace(EAST_ASIAN_TIME, (_, part, hour, minute, second, halfPast, colonMinute, colonSecond) => {
    const rest = [halfPast ? "30" : minute ?? colonMinute ?? "0", second ?? colonSecond ?? "0"];
    return ` ${hourOfDay(part, Number(hour))}:${rest.map((number) => number.padStart(2, "0")).join(":")}`;
  });
}

function hourOfDay(part: string | undefined, hour: number): number {
  if (!part) return hour;
  const afterNoon = /下午|午後|오후/.test(part) || (part === "中午" && (hour < 3 || hour === 12));
  if (hour === 12 && /凌晨|오전/.test(part)) return 0;
  // Other twelves may be noon or midnight, and the small hours of an evening may belong to either day.
  if ((hour === 12 && !afterNoon) || (part === "晚上" && hour < 5)) throw new Unreadable(`${part}${hour} is ambiguous`);
  return (afterNoon || part === "晚上") && hour < 12 ? hour + 12 : hour;
}
