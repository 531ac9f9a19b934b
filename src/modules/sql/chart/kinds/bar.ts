import {
  categoryAxis,
  countUp,
  fitLevel,
  gridColour,
  numberAxis,
  placesOf,
  range,
  scaleAxis,
  sideAxis,
} from "../axes.ts";
import { numberWriter, widest } from "../labels.ts";
import { type Plot, refuseOver } from "../points.ts";
import {
  colourBySeries,
  HEIGHT,
  INK,
  MAX_BAR_WIDTH,
  seriesLabels,
  type Spec,
  titleOf,
  valueTitle,
  WIDTH,
} from "../style.ts";

const MAX_BARS = 500;
const MAX_ROWS = 150;
const FEWER = 'Aggregate the rows, keep the largest with ORDER BY and LIMIT, or use "line"';

/** Bars stand upright where their labels can be read so, and otherwise lie on their side. */
export function bar(plot: Plot): Spec {
  const places = placesOf(plot).length, abreast = plot.stacked ? 1 : plot.names.length;
  refuseOver(places * abreast, MAX_BARS, "bars", FEWER);
  if (plot.x.type !== "category") return barsOnScale(plot, abreast);
  const isUpright = fitLevel(plot) || (countUp(plot) && widest(plot.x.labels) < 100);
  if (!isUpright) refuseOver(places, MAX_ROWS, "labelled bars", FEWER);
  const values = plot.points.flatMap(({ y }) => y ?? []), write = numberWriter(values);
  const points = plot.points.map((point) => ({ ...point, text: point.y === null ? "" : write(point.y) }));
  const figureWidth = widest(points.map(({ text }) => text));
  const offset = abreast > 1 ? { field: "series", type: "nominal" } : undefined;
  // Grid lines would strike through the figures, which make them needless.
  const along = (length: number, margin: number) => ({
    ...margin
      ? numberAxis("y", values, valueTitle(plot, length), roomFor(values, margin / length), {
        gridColor: gridColour("none"),
      })
      : numberAxis("y", values, valueTitle(plot, length), { zero: true }),
    stack: plot.stacked ? "zero" : null,
  });
  const layers = (hasFigures: boolean, figure: Spec) => [
    { mark: "bar", encoding: { color: colourBySeries(plot), order: { field: "series" } } },
    ...hasFigures
      ? [{ mark: { type: "text", fontSize: 11, color: INK, ...figure }, encoding: { text: { field: "text" } } }]
      : [],
  ];
  const bySign = (positive: unknown, negative: unknown) => ({
    expr: `datum.y < 0 ? ${JSON.stringify(negative)} : ${JSON.stringify(positive)}`,
  });

  if (isUpright) {
    const wanted = places * Math.max(abreast * MAX_BAR_WIDTH, widest(plot.x.labels));
    const { x, labels, width } = categoryAxis(plot, Math.min(WIDTH, wanted));
    const hasFigures = !plot.stacked && figureWidth < width / places / abreast * 0.85;
    return {
      width,
      height: HEIGHT,
      data: { values: points },
      params: [labels, seriesLabels(plot)],
      encoding: { x: spaced(x), xOffset: offset, y: along(HEIGHT, hasFigures ? 20 : 0) },
      layer: layers(hasFigures, { baseline: "middle", dy: bySign(-8, 9) }),
    };
  }
  const { y, labels, rowHeight } = sideAxis("x", plot.x.labels, titleOf(plot.titles.x, plot, HEIGHT), plot);
  const thickness = abreast > 1 ? Math.max(5, Math.min(14, 900 / places / abreast)) : 0;
  const step = Math.max(rowHeight, abreast * thickness / 0.8, Math.min(HEIGHT / places, 44));
  const width = WIDTH - 120, hasFigures = !plot.stacked && (abreast === 1 || thickness > 11);
  return {
    width,
    height: step * places,
    data: { values: points },
    params: [labels, seriesLabels(plot)],
    encoding: { y: spaced(y), yOffset: offset, x: along(width, hasFigures ? figureWidth + 14 : 0) },
    layer: layers(hasFigures, { align: bySign("left", "right"), dx: bySign(4, -4) }),
  };
}

function spaced(encoding: Spec): Spec {
  return { ...encoding, scale: { ...encoding.scale as Spec, paddingInner: 0.2, paddingOuter: 0.15 } };
}

/** Widens the scale, so that the figures at the ends of the longest bars stay inside it. */
function roomFor(values: number[], share: number): Spec {
  const [low, high] = range([0, ...values]), margin = (high - low) * share;
  return { zero: true, domain: [low && low - margin, high || !low ? high + margin || 1 : 0], nice: false };
}

/** Each bar is as wide as the shortest step along the axis allows, so a missing month shows as a gap. */
function barsOnScale(plot: Plot, abreast: number): Spec {
  const places = placesOf(plot), span = places.at(-1)! - places[0];
  const step = Math.max(range(places.slice(1).map((place, at) => place - places[at]))[0], span / WIDTH);
  const width = step * 0.8 / abreast, tops = new Map<string, number>();
  const bars = plot.points.toSorted((a, b) => a.series - b.series).flatMap(({ x, y, series }) => {
    if (y === null) return [];
    const start = x - step * 0.4 + (plot.stacked ? 0 : series * width), pile = `${x} ${y < 0}`;
    const base = plot.stacked ? tops.get(pile) ?? 0 : 0;
    tops.set(pile, base + y);
    return [{ x: start, end: start + width, base, y: base + y, series }];
  });
  return {
    width: WIDTH,
    height: HEIGHT,
    data: { values: bars },
    params: [seriesLabels(plot)],
    mark: "rect",
    encoding: {
      x: scaleAxis(plot, { domain: [places[0] - step * 0.6, places.at(-1)! + step * 0.6] }),
      x2: { field: "end" },
      y: numberAxis("y", bars.map(({ y }) => y), valueTitle(plot, HEIGHT), { zero: true }),
      y2: { field: "base" },
      color: colourBySeries(plot),
    },
  };
}
