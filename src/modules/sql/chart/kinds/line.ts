// Lines, areas and scattered points.
import { invalid } from "../../../../core/errors.ts";
import { categoryAxis, numberAxis, placesOf, scaleAxis } from "../axes.ts";
import { type Plot, type Point, refuseManyPoints } from "../points.ts";
import { colourBySeries, HEIGHT, seriesLabels, type Spec, valueTitle, WIDTH } from "../style.ts";

/** On a longer line only lone points, which would otherwise not show, get a dot. */
const MAX_DOTTED = 40;
const BROKEN_AT_NULL = "break-paths-show-domains";

export function line(plot: Plot): Spec {
  const stack = plot.stacked ? "zero" : null;
  const stroke = {
    type: "line",
    strokeWidth: plot.points.length > 500 ? 1.2 : 2,
    strokeJoin: "round",
    invalid: BROKEN_AT_NULL,
  };
  return frame(plot, { zero: plot.stacked, stack }, [{ mark: stroke }, dots(plot, MAX_DOTTED)]);
}

/** Areas that overlap are faint, with an edge, so that none hides another. */
export function area(plot: Plot): Spec {
  const opacity = plot.stacked ? 0.9 : plot.names.length > 1 ? 0.18 : 0.3;
  const fill = { mark: { type: "area", opacity, invalid: BROKEN_AT_NULL } };
  const edge = { mark: { type: "line", strokeWidth: 1.5, strokeJoin: "round", invalid: BROKEN_AT_NULL } };
  const isLone = placesOf(plot).length === 1;
  const layers = plot.stacked && !isLone ? [fill, dots(plot, 0)] : [fill, edge, dots(plot, 0)];
  return frame(plot, { zero: true, stack: plot.stacked ? "zero" : null }, layers);
}

export function scatter(plot: Plot): Spec {
  const count = plot.points.length, size = count > 2000 ? 12 : count > 200 ? 28 : 56;
  const mark = { type: "point", filled: true, size, opacity: count > 200 ? 0.5 : 0.85 };
  return frame(plot, { zero: false, nice: false, stack: null, padding: 12 }, [{ mark }]);
}

function frame(plot: Plot, { stack, ...scale }: Spec, layer: Spec[]): Spec {
  const { points } = plot, padding = scale.padding ?? 0, values = points.flatMap(({ y }) => y ?? []);
  const categories = plot.x.type === "category" ? categoryAxis(plot, WIDTH, 0.3) : undefined;
  const x = categories?.x ?? scaleAxis(plot, { padding }, padding !== 0);
  // A level line needs zero, to have any scale.
  const zero = scale.zero || values.every((value) => value === values[0]);
  const y = { ...numberAxis("y", values, valueTitle(plot, HEIGHT), { ...scale, zero }), stack };
  return {
    width: categories?.width ?? WIDTH,
    height: HEIGHT,
    data: { values: withLoneMarked(plot.stacked ? stackable(plot) : points) },
    params: [seriesLabels(plot), ...categories ? [categories.labels] : []],
    encoding: { x, y, color: colourBySeries(plot) },
    layer,
  };
}

/** A band rests on those below it at every x, so a series with no row there adds 0. Otherwise bands would cross. */
function stackable(plot: Plot): Point[] {
  const { points, names } = plot, places = placesOf(plot);
  if (points.some(({ y }) => y! < 0) && points.some(({ y }) => y! > 0)) {
    throw invalid(
      "Stacked lines and areas hide each other where values have both signs",
      'Use "bar", or leave out stacked',
    );
  }
  refuseManyPoints(places.length * names.length);
  const known = new Map(points.map((point) => [`${point.x} ${point.series}`, point]));
  return places.flatMap((x) => names.map((_, series) => known.get(`${x} ${series}`) ?? { x, y: 0, series }));
}

function dots({ points, names, stacked }: Plot, most: number): Spec {
  const isShort = points.length / names.length <= most;
  const mark = { type: "circle", opacity: 1, size: isShort ? 32 : { expr: "datum.isLone ? 32 : 0" } };
  // A stack needs every point, for the height of those above it.
  return { mark, transform: isShort || stacked ? [] : [{ filter: "datum.isLone" }] };
}

function withLoneMarked(points: Point[]): (Point & { isLone: boolean })[] {
  const sorted = points.toSorted((a, b) => a.series - b.series || a.x - b.x);
  return sorted.map((point, at) => ({
    ...point,
    isLone: ![sorted[at - 1], sorted[at + 1]].some((next) => next?.series === point.series && next.y !== null),
  }));
}
