// A column's values as places along an axis: categories, numbers or times.
import { invalid } from "../../../core/errors.ts";
import { quote } from "../../../core/json.ts";
import type { Value } from "../engine.ts";
import { type IsoTime, readIsoClock, readIsoTime } from "../iso_time.ts";
import { type Column, isNumber, type Kind } from "./columns.ts";
import { ascends, inQueryOrder } from "./order.ts";

export interface Axis {
  /** A clock has times of day, and no dates. */
  type: "category" | "number" | "time" | "clock";
  /** For categories, in the query's order. */
  labels: string[];
  /** Each row's place. */
  places: (number | null)[];
}

type Note = (text: string) => void;

const MAX_LABELLED_NUMBERS = 25;
/** Where the whole axis has more of the shortest step than this, bars would cover each other. */
const MAX_BAR_STEPS = 850;
/** As strftime gives it, in text. */
const YEAR = /^(1[5-9]|2[01])\d\d$/;
export const NEEDS_NUMBER_X: Kind[] = ["scatter", "histogram"];
export const HAS_SCALE_X: Kind[] = [...NEEDS_NUMBER_X, "line", "area"];

export function axisOf(kind: Kind, column: Column, series: Column | undefined, note: Note): Axis {
  const scale = kind === "pie" || kind === "heatmap" ? undefined : scaleOf(kind, column, series, note);
  return scale && (kind !== "bar" || suitsBars(scale)) ? scale : categories(column, series);
}

/** Nothing where the values are only labels. */
function scaleOf(kind: Kind, column: Column, series: Column | undefined, note: Note): Axis | undefined {
  const scale = (type: Axis["type"], places: Axis["places"]): Axis => ({ type, labels: [], places });
  const times = readAll(column, readIsoTime);
  if (times && kind === "histogram") {
    throw invalid(
      `A histogram counts numbers, and ${quote(column.name)} holds dates`,
      "Count them with GROUP BY strftime('%Y-%m', …), and use \"bar\"",
    );
  }
  // Bars that the query ranks keep their order, and so do times of day that run past midnight.
  const isInOrder = ascends(column, series);
  if (kind === "bar" && !isInOrder) return undefined;
  if (times) return scale("time", momentsOf(times, column, note));
  const clocks = (kind === "scatter" || (isInOrder && kind !== "histogram")) && readAll(column, readIsoClock);
  if (clocks) return scale("clock", momentsOf(clocks, column, note));
  const years = readAll(column, (text) => YEAR.test(text) ? Number(text) : undefined);
  if (years) return scale("number", years);
  const isNumeric = NEEDS_NUMBER_X.includes(kind) || column.values.every((value) => value === null || isNumber(value));
  return isNumeric ? scale("number", numbersOf(column)) : undefined;
}

/** Dates, and long runs of numbers, keep their distances, if each bar can then be seen. */
function suitsBars({ type, places }: Axis): boolean {
  const distinct = [...new Set(places as number[])].sort((a, b) => a - b);
  const shortest = (distinct.at(-1)! - distinct[0]) / MAX_BAR_STEPS;
  return distinct.length >= (type === "time" ? 3 : MAX_LABELLED_NUMBERS + 1) &&
    distinct.every((place, at) => !at || place - distinct[at - 1] >= shortest);
}

export function categories(column: Column, other?: Column): Axis {
  const distinct = inQueryOrder(column, other);
  const placeOf = new Map(distinct.map((value, at) => [value, at]));
  return { type: "category", labels: distinct.map(labelOf), places: column.values.map((value) => placeOf.get(value)!) };
}

export function labelOf(value: Value): string {
  if (value instanceof Uint8Array) throw invalid("A blob cannot be a label", "Select hex() of it");
  // Fifteen digits leave out what binary fractions add, as in 0.30000000000000004.
  if (typeof value === "number") return String(Number(value.toPrecision(15)));
  return value === null ? "(null)" : String(value).trim() ? String(value) : "(blank)";
}

export function numbersOf({ name, values }: Column): (number | null)[] {
  return values.map((value) => {
    if (value === null) return null;
    // Far short of infinity, sums and ranges overflow.
    if (isNumber(value) && Math.abs(Number(value)) < 1e300) return Number(value);
    const found = typeof value === "string" ? `the text ${quote(value, 60)}` : isNumber(value) ? value : "a blob";
    throw invalid(
      `Column ${quote(name)} must hold numbers to be drawn, but has ${found}`,
      "Name the right columns in x and y, filter such rows out, or CAST numbers that are stored as text",
    );
  });
}

/** Nothing, unless every value but NULL is text that `read` knows. */
function readAll<T>({ values }: Column, read: (text: string) => T | undefined): (T | null)[] | undefined {
  const all = values.map((value) => value === null ? null : typeof value === "string" ? read(value) : undefined);
  return all.some(Boolean) && !all.includes(undefined) ? all as (T | null)[] : undefined;
}

/** Times are drawn as they are written, unless their offsets differ. */
function momentsOf(times: (IsoTime | null)[], { name }: Column, note: Note): (number | null)[] {
  const isMixed = new Set(times.flatMap((time) => time ? [time.offset ?? 0] : [])).size > 1;
  if (isMixed) note(`${quote(name)} mixes offsets, so its times are drawn in UTC`);
  return times.map((time) => time && time.ms - (isMixed ? (time.offset ?? 0) * 60_000 : 0));
}
