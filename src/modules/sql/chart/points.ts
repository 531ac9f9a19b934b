// A result as the points of a chart. Whatever cannot be drawn is an error or a note.
import { invalid, ToolError } from "../../../core/errors.ts";
import { quote } from "../../../core/json.ts";
import type { Value } from "../engine.ts";
import { type IsoTime, readIsoTime } from "../iso_time.ts";
import { type Column, isNumber, type Kind, type Roles } from "./columns.ts";

export interface Point {
  /** A number, a time in milliseconds, or a place in `labels`. */
  x: number;
  y: number | null;
  /** A place in `names`. */
  series: number;
}

export interface Axis {
  type: "category" | "number" | "time";
  /** For categories, in the query's order. */
  labels: string[];
  /** Each row's place. */
  places: (number | null)[];
}

export interface Plot {
  x: Axis;
  points: Point[];
  /** Of the series. */
  names: string[];
  titles: { x: string; y: string; series?: string };
  stacked: boolean;
  note(text: string): void;
}

const MAX_LABELLED_NUMBERS = 25;
const NEEDS_NUMBER_X: Kind[] = ["scatter", "histogram"];
export const HAS_SCALE_X: Kind[] = [...NEEDS_NUMBER_X, "line", "area"];

export function plotOf(kind: Kind, { x, y, series }: Roles, stacked: boolean, note: Plot["note"]): Plot {
  const groups = series && categories(series, x);
  const names = groups?.labels ?? y.map(({ name }) => name);
  let axis = axisOf(kind, x, series, note);
  const points = pointsOf(axis, kind === "histogram" ? [x] : y, groups);
  const repeated = repeatedRow(axis, groups);
  if (repeated >= 0 && !NEEDS_NUMBER_X.includes(kind)) {
    const fault = `${quote(x.name)} has ${quote(labelOf(x.values[repeated]), 60)} more than once`;
    const fix = series
      ? "GROUP BY it and the series"
      : "GROUP BY it, or name the column that tells them apart in series";
    const isOrdered = HAS_SCALE_X.includes(kind) && axis.type !== "category" && !(stacked && names.length > 1);
    if (!isOrdered && (series || kind === "heatmap")) throw invalid(`${fault} in one series`, fix);
    note(`${fault}, and each row is drawn by itself. To add them up, ${fix}`);
    if (!isOrdered) {
      axis = { type: "category", labels: x.values.map(labelOf), places: [...x.values.keys()] };
      points.splice(0, Infinity, ...pointsOf(axis, y));
    }
  }

  const unplaced = axis.places.filter((place) => place === null).length;
  const gaps = points.filter((point) => point.y === null).length;
  if (gaps === points.length) throw invalid("There is nothing to draw: every row has a NULL in x or y");
  if (unplaced) note(`${unplaced} of the rows have NULL in ${quote(x.name)}, and so no place on the axis`);
  if (gaps) note(`${gaps} of the values are NULL, and are left as gaps`);
  const titles = { x: x.name, y: y.map(({ name }) => name).join(", "), series: series?.name };
  return { x: axis, points, names, titles, stacked: stacked && names.length > 1, note };
}

export function refuseOver(count: number, most: number, what: string, hint: string): void {
  if (count > most) {
    throw new ToolError("too_large", `The chart would have ${count} ${what}, and ${most} fit`, { hint });
  }
}

function pointsOf({ places }: Axis, columns: Column[], groups?: Axis): Point[] {
  return columns.flatMap((column, index) =>
    numbersOf(column).flatMap((y, row) =>
      places[row] === null ? [] : [{ x: places[row], y, series: groups?.places[row] ?? index }]
    )
  );
}

function repeatedRow({ places }: Axis, groups?: Axis): number {
  const seen = new Set<string>();
  return places.findIndex((place, row) =>
    place !== null && seen.size === seen.add(`${place} ${groups?.places[row]}`).size
  );
}

function axisOf(kind: Kind, column: Column, series: Column | undefined, note: Plot["note"]): Axis {
  const labelled = () => categories(column, series);
  if (kind === "pie" || kind === "heatmap") return labelled();
  const times = kind !== "histogram" && timesOf(column);
  if (kind === "bar") {
    // Bars that the query ranks keep their order. Dates in order, and long runs of numbers, keep their distances.
    const fewest = times ? 3 : MAX_LABELLED_NUMBERS + 1;
    if (new Set(column.values).size < fewest || !ascends(column, series)) return labelled();
  }
  if (times) return { type: "time", labels: [], places: clockTimes(times, column, note) };
  const isNumeric = NEEDS_NUMBER_X.includes(kind) || column.values.every((value) => value === null || isNumber(value));
  return isNumeric ? { type: "number", labels: [], places: numbersOf(column) } : labelled();
}

/** Whether the query sorts by this column, if only among the rows that share a value of `other`. */
function ascends({ values }: Column, other?: Column): boolean {
  const last = new Map<Value | undefined, Value>();
  return values.every((value, row) => {
    const before = last.get(other?.values[row]) ?? value;
    last.set(other?.values[row], value);
    return value !== null && isNumber(value) === isNumber(values[0]) && before! <= value;
  });
}

/** In the query's order. Where that is a sort, a value that the first group lacks still gets its proper place. */
function categories(column: Column, other?: Column): Axis {
  const distinct = [...new Set(column.values)];
  const isSorted = other && new Set(other.values).size < other.values.length && ascends(column, other);
  if (isSorted) distinct.sort((a, b) => a! < b! ? -1 : 1);
  const placeOf = new Map(distinct.map((value, at) => [value, at]));
  return { type: "category", labels: distinct.map(labelOf), places: column.values.map((value) => placeOf.get(value)!) };
}

function labelOf(value: Value): string {
  if (value instanceof Uint8Array) throw invalid("A blob cannot be a label", "Select hex() of it");
  // Fifteen digits leave out what binary fractions add, as in 0.30000000000000004.
  if (typeof value === "number") return String(Number(value.toPrecision(15)));
  return value === null ? "(null)" : String(value).trim() ? String(value) : "(blank)";
}

function numbersOf({ name, values }: Column): (number | null)[] {
  return values.map((value) => {
    // Far short of infinity, sums and ranges overflow.
    if (value === null || (isNumber(value) && Math.abs(Number(value)) < 1e300)) {
      return value === null ? null : Number(value);
    }
    const found = value instanceof Uint8Array
      ? "a blob"
      : isNumber(value)
      ? value
      : `the text ${quote(String(value), 60)}`;
    throw invalid(
      `Column ${quote(name)} must hold numbers to be drawn, but has ${found}`,
      "Name the right columns in x and y, filter such rows out, or CAST numbers that are stored as text",
    );
  });
}

function timesOf({ values }: Column): (IsoTime | null)[] | undefined {
  const times = values.map((value) =>
    value === null ? null : typeof value === "string" ? readIsoTime(value) : undefined
  );
  return times.some(Boolean) && !times.includes(undefined) ? times as (IsoTime | null)[] : undefined;
}

/** Times are drawn as they are written, unless their offsets differ. */
function clockTimes(times: (IsoTime | null)[], { name }: Column, note: Plot["note"]): (number | null)[] {
  const isMixed = new Set(times.flatMap((time) => time ? [time.offset ?? 0] : [])).size > 1;
  if (isMixed) note(`${quote(name)} mixes offsets, so its times are drawn in UTC`);
  return times.map((time) => time && time.ms - (isMixed ? (time.offset ?? 0) * 60_000 : 0));
}
