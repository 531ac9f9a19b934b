// Reads the IANA database in moment-timezone's packed form, one zone at a time.
import packed from "moment-timezone/data/packed/latest.json" with { type: "json" };
import type { Period } from "./zone.ts";

const BASE_60 = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWX";

/** Each is `name|abbreviations|offsets|the index of each period's offset|the periods' lengths|population`. */
const RECORDS = new Map(packed.zones.map((record) => [record.slice(0, record.indexOf("|")), record]));
/** From a name to the zone whose rules it shares. */
const LINKS = new Map(packed.links.map((link) => link.split("|").reverse() as [string, string]));
const IN_USE = new Set(packed.countries.flatMap((country) => country.slice(3).split(" ")));

export const ZONE_NAMES = [...RECORDS.keys(), ...LINKS.keys()];

/** Turns a retired name, such as Asia/Calcutta, into today's. */
export function currentName(name: string): string {
  const target = LINKS.get(name);
  return target && !IN_USE.has(name) && IN_USE.has(target) ? target : name;
}

export function periodsOf(name: string): Period[] {
  const [, abbreviations, offsets, indices, lengths] = fieldsOf(name).map((field) => field.split(" "));
  let until = 0;
  return [...indices[0]].map((digit, period) => {
    until += lengths[period] ? toSeconds(lengths[period]) : Infinity;
    const index = BASE_60.indexOf(digit);
    // The packed offsets count westwards.
    return { until, offset: 0 - toSeconds(offsets[index]), abbreviation: abbreviations[index] };
  });
}

/** The zones whose clocks go by that abbreviation now, most populous first. */
export function zonesCalled(abbreviation: string): string[] {
  const now = Date.now() / 1000;
  const uses = (name: string) =>
    periodsOf(name).some((period) => period.until > now && period.abbreviation === abbreviation);
  const population = (name: string) => Number(fieldsOf(name)[5] ?? 0);
  return [...RECORDS.keys()].filter((name) => fieldsOf(name)[1].includes(abbreviation) && uses(name))
    .sort((a, b) => population(b) - population(a));
}

function fieldsOf(name: string): string[] {
  return RECORDS.get(LINKS.get(name) ?? name)!.split("|");
}

/** From minutes in base 60, where the one digit after a point is seconds. */
function toSeconds(text: string): number {
  const [minutes, seconds = "0"] = text.replace("-", "").split(".");
  const size = [...minutes + seconds[0]].reduce((sum, digit) => sum * 60 + BASE_60.indexOf(digit), 0);
  return text.startsWith("-") ? -size : size;
}
