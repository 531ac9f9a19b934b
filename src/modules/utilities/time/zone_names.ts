import cldr from "cldr-core/supplemental/windowsZones.json" with { type: "json" };
import { invalid } from "../../../core/errors.ts";
import { quote } from "../../../core/json.ts";
import { nearMatches } from "../../../core/near.ts";
import { Zone } from "./zone.ts";
import { currentName, periodsOf, ZONE_NAMES, zonesCalled } from "./zone_data.ts";

const BY_LOWER_CASE = new Map(ZONE_NAMES.map((name) => [name.toLowerCase(), name]));
/** Each Windows zone's main IANA zone. Those named as an offset, such as UTC+12, are read as one. */
const WINDOWS_NAMES = new Map(
  cldr.supplemental.windowsZones.mapTimezones
    .filter(({ mapZone }) => mapZone._territory === "001" && !mapZone._other.startsWith("UTC"))
    .map(({ mapZone }) => [mapZone._other.toLowerCase(), currentName(mapZone._type)]),
);
const OFFSET = /^(?:utc|gmt)?\s*([+-])(\d\d?)(?::?([0-5]\d)(?::([0-5]\d))?)?$/;
const MAX_OFFSET_HOURS = 18;
/** Names in the database that people also use for a region's time in summer. */
const WINTER_ONLY = new Map([["EST", "America/New_York"], ["MST", "America/Denver"]]);
/** Cities that are often taken for a zone's name, and whose nearest spelling is far away. */
const CITIES = new Map([["beijing", "Asia/Shanghai"], ["delhi", "Asia/Kolkata"], ["mumbai", "Asia/Kolkata"]]);

const unpacked = new Map<string, Zone>();

/** Takes an IANA or Windows name in any letter case, or an offset. UTC+8 is east of Greenwich, as people mean it. */
export function findZone(typed: string, notes: Set<string>): Zone {
  const text = typed.trim().toLowerCase().replace("−", "-");
  const name = BY_LOWER_CASE.get(text === "z" ? "utc" : text.replaceAll(" ", "_")) ?? WINDOWS_NAMES.get(text);
  if (name) {
    if (WINDOWS_NAMES.has(text)) notes.add(`The Windows zone ${quote(typed)} is ${name}, with any summer time it has`);
    const region = WINTER_ONLY.get(name);
    if (region) notes.add(`${name} has no summer time. For clocks that change, use ${region}`);
    if (!unpacked.has(name)) unpacked.set(name, new Zone(name, periodsOf(name)));
    return unpacked.get(name)!;
  }
  const [, sign, hours, minutes = 0, seconds = 0] = OFFSET.exec(text) ?? [];
  if (sign && Number(hours) <= MAX_OFFSET_HOURS) {
    return Zone.fixed(Number(`${sign}1`) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds)));
  }
  const near = nearZones(text.slice(0, 100)).map((name) => quote(name)).join(" or ");
  throw invalid(
    `Unknown time zone ${quote(typed)}`,
    near ? `Did you mean ${near}?` : "Use an IANA name such as Asia/Shanghai, or an offset such as +08:00",
  );
}

export function machineZone(notes: Set<string>): Zone {
  const name = new Intl.DateTimeFormat().resolvedOptions().timeZone as string | undefined;
  if (name && BY_LOWER_CASE.has(name.toLowerCase())) return findZone(currentName(name), notes);
  notes.add("The machine's zone has no IANA name, so its present offset was used. Pass timezone to be sure");
  return Zone.fixed(-60 * new Date().getTimezoneOffset());
}

function nearZones(text: string): string[] {
  const called = /^[a-z]{3,5}$/.test(text) ? zonesCalled(text.toUpperCase()) : [];
  if (called.length) {
    // One for each meaning, so that CST shows China beside Chicago.
    const now = Temporal.Now.instant();
    const meanings = Map.groupBy(called, (name) => findZone(name, new Set()).offsetAt(now));
    return [...new Set([...meanings.values()].map(([name]) => name).concat(called))].slice(0, 5);
  }
  const windows = text.endsWith(" time")
    ? nearMatches(text.replace(/daylight|summer/, "standard"), WINDOWS_NAMES.keys(), 1)
    : [];
  if (windows.length) return [WINDOWS_NAMES.get(windows[0])!];
  const city = (name: string) => name.slice(name.lastIndexOf("/") + 1);
  const known = CITIES.get(city(text).replace(/^new[ _]/, ""));
  if (known) return [known];
  const sameCity = ZONE_NAMES.filter((name) => city(name).toLowerCase() === city(text).replaceAll(" ", "_"));
  const nearCity = nearMatches(city(text), ZONE_NAMES.map(city), 3)
    .map((near) => ZONE_NAMES.find((name) => city(name) === near)!);
  return sameCity.length ? sameCity : [...new Set([...nearMatches(text, ZONE_NAMES, 2), ...nearCity])];
}
