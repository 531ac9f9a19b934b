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
  "ut+0 wet+0 est-5 edt-4 cdt-5 mst-7 mdt-6 pst-8 pdt-7 cet+1 cest+2 eet+2 eest+3 hkt+8 sgt+8 jst+9 kst+9 aest+10 aedt+11"
    .split(" ").map((entry) => entry.split(/(?=[+-])/) as [string, string]),
);
const REGIONS = new Map([
  ["et", "America/New_York"],
  ["ct", "America/Chicago"],
  ["mt", "America/Denver"],
  ["pt", "America/Los_Angeles"],
]);

const OFFSET = String.raw`(?:utc|gmt)?[+-]\d\d?(?::?\d\d(?::\d\d)?)?(?!\d*[-/.\d])`;
const NAME = String.raw`[a-z]+(?:/[a-z][\w+-]*)+|(?:z|utc?|gmt|[a-z]{1,3}[sd]t|[cew]et|[ecmp]t|hkt|sgt)\b`;
const TIME = new RegExp(
  String.raw`(?:(?<=\d)t|(?<![\d:]))(?<hour>\d\d?)` +
    String.raw`(?::(?<minute>\d\d)(?::(?<second>\d\d)(?:[.,](?<fraction>\d{1,9}))?)?(?![\d:])|(?= ?[ap]\.?m\b))` +
    String.raw`(?: ?(?<half>[ap])\.?m\b\.?)?(?: uhr)?` +
    // JavaScript follows an offset with the zone's title in brackets, and Go with its abbreviation.
    String.raw`(?: ?(?:(?<offset>${OFFSET})(?: \([^)\d]*\)| (?:utc|[a-z]{2,3}t)$)?|(?<name>${NAME})))?`,
);
const CHINESE_TIME =
  /(上午|早上|凌晨|中午|下午|晚上)? ?(\d\d?)(?:[点點时時](?:(\d\d?)分?(?:(\d\d?)秒)?|(半))?|:(\d\d)(?::(\d\d))?)/;

/** Takes the time of day, and the zone after it, out of a date in lower case. */
export function splitTime(typed: string): TimeText {
  const text = rewriteChinese(typed)
    .replace(/^(\d{8})t?(\d\d)(\d\d)(\d\d)(?!\d)/, "$1t$2:$3:$4")
    .replace(/^(\d{8})t(\d\d)(\d\d)(?!\d)/, "$1t$2:$3")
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

function rewriteChinese(text: string): string {
  if (!/[午早晨晚点點时時]/.test(text)) return text;
  return text.replace(CHINESE_TIME, (_, part, hour, minute, second, halfPast, colonMinute, colonSecond) => {
    // Midnight, and the small hours of an evening, may belong to either day.
    const afterNoon = part === "下午" || (part === "中午" && (Number(hour) < 3 || Number(hour) === 12));
    if ((Number(hour) === 12 && part && !afterNoon) || (part === "晚上" && Number(hour) < 5)) {
      throw new Unreadable(`${part}${hour} is ambiguous`);
    }
    const later = (afterNoon || part === "晚上") && Number(hour) < 12 ? 12 : 0;
    const rest = [halfPast ? "30" : minute ?? colonMinute ?? "0", second ?? colonSecond ?? "0"];
    return ` ${Number(hour) + later}:${rest.map((number) => number.padStart(2, "0")).join(":")}`;
  });
}
