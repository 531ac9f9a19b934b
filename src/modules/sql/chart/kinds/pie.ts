import { invalid } from "../../../../core/errors.ts";
import { quote } from "../../../../core/json.ts";
import { numberWriter, wrap } from "../labels.ts";
import { type Plot, refuseOver } from "../points.ts";
import { colourBySeries, COLOURS, HEIGHT, INK, type Spec } from "../style.ts";

const MAX_SLICES = 30;
const RADIUS = HEIGHT / 2 - 30;
/** A thinner slice has its share in the legend alone. */
const MIN_LABELLED_SHARE = 0.03;

/** Slices run clockwise in the query's order, as the legend does. */
export function pie(plot: Plot): Spec {
  const { points, x: { labels }, titles } = plot;
  refuseOver(labels.length, MAX_SLICES, "slices", 'Group the smallest as one, or use "bar"');
  const negative = points.find(({ y }) => y !== null && y < 0);
  if (negative) {
    throw invalid(
      `A pie cannot show the negative value ${negative.y} of ${quote(labels[negative.x], 60)}`,
      'Use "bar"',
    );
  }
  const values = points.flatMap(({ y }) => y ?? []), total = values.reduce((sum, value) => sum + value);
  if (!total) throw invalid("A pie cannot show values that are all 0", 'Use "bar"');
  if (labels.length > COLOURS) plot.note('So many slices are hard to compare. "bar" shows them better');

  const write = numberWriter(values);
  const entries = points.map(({ x, y }) => {
    const lines = wrap(labels[x], 220, plot);
    return lines.with(-1, `${lines.at(-1)}: ${y === null ? "no value" : `${write(y)} (${percent(y / total)})`}`);
  });
  const slices = points.flatMap(({ x, y }) =>
    y ? [{ series: x, y, text: y / total < MIN_LABELLED_SHARE ? "" : percent(y / total) }] : []
  );
  // Even one slice needs the legend, which names it.
  const legend = { values: [...labels.keys()] };
  const named = { ...plot, names: [...labels, ""], titles: { ...titles, series: `${titles.y} by ${titles.x}` } };
  return {
    width: HEIGHT + 30,
    height: HEIGHT,
    data: { values: slices },
    params: [{ name: "seriesLabels", value: entries }],
    encoding: { theta: { field: "y", type: "quantitative", stack: true }, order: { field: "series" } },
    layer: [
      {
        mark: { type: "arc", outerRadius: RADIUS, stroke: "white" },
        encoding: { color: colourBySeries(named, legend) },
      },
      { mark: { type: "text", radius: RADIUS + 22, fontSize: 12, color: INK }, encoding: { text: { field: "text" } } },
    ],
  };
}

/** Only nothing is 0%, and only the whole is 100%. */
function percent(share: number): string {
  if (share > 0 && share < 0.001) return "<0.1%";
  return share > 0.999 && share < 1 ? ">99.9%" : `${(share * 100).toFixed(1)}%`;
}
