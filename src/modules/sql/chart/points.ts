// A result as the points of a chart. Whatever cannot be drawn is an error or a note.
import { invalid, ToolError } from "../../../core/errors.ts";
import { quote } from "../../../core/json.ts";
import type { Column, Kind, Roles } from "./columns.ts";
import { type Axis, axisOf, categories, HAS_SCALE_X, labelOf, NEEDS_NUMBER_X, numbersOf } from "./places.ts";

export interface Point {
  /** A number, a time in milliseconds, or a place in `labels`. */
  x: number;
  y: number | null;
  /** A place in `names`. */
  series: number;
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

export const MAX_POINTS = 20_000;
export const FEWER_ROWS = "Aggregate with GROUP BY, or filter the rows";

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

export function refuseManyPoints(count: number): void {
  refuseOver(count, MAX_POINTS, "points", FEWER_ROWS);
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
