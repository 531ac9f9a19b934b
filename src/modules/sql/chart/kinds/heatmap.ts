import { categoryAxis, range, sideAxis } from "../axes.ts";
import { numberWriter, widest } from "../labels.ts";
import { type Plot, refuseOver } from "../points.ts";
import { HEIGHT, INK, type Spec, titleOf, WIDTH } from "../style.ts";

const MAX_ROWS = 100;
const MAX_COLUMNS = 400;

/** A row for each series. Values of both signs diverge from zero, and a missing one is left blank. */
export function heatmap(plot: Plot): Spec {
  const { names, titles } = plot, columns = plot.x.labels.length;
  refuseOver(names.length, MAX_ROWS, "rows", "Aggregate or filter them");
  refuseOver(columns, MAX_COLUMNS, "columns", "Aggregate or filter them");
  const across = categoryAxis(plot, Math.min(WIDTH, columns * 140));
  const down = sideAxis(
    "series",
    names,
    titles.series === undefined ? null : titleOf(titles.series, plot, HEIGHT),
    plot,
  );
  const values = plot.points.flatMap(({ y }) => y ?? []), write = numberWriter(values);
  const [low, high] = range(values), most = Math.max(-low, high), diverges = low < 0 && high > 0;
  const cells = plot.points.flatMap(({ x, y, series }) => {
    if (y === null) return [];
    const depth = diverges ? Math.abs(y) / most : high > low ? (y - low) / (high - low) : 0.5;
    return [{ x, y, series, text: write(y), ink: depth > 0.6 ? "white" : INK }];
  });
  const isRoomy = widest(cells.map(({ text }) => text)) < across.width / columns;
  const color = {
    field: "y",
    type: "quantitative",
    scale: diverges ? { scheme: "redblue", domain: [-most, most] } : { scheme: "blues" },
    legend: { title: titles.series === undefined ? null : titleOf(titles.y, plot, 200), format: ",~f" },
  };
  const figures = {
    mark: { type: "text", fontSize: 11, color: { expr: "datum.ink" } },
    encoding: { text: { field: "text" } },
  };
  return {
    width: across.width,
    height: names.length * Math.max(down.rowHeight, Math.min(HEIGHT / names.length, 60)),
    data: { values: cells },
    params: [across.labels, down.labels],
    encoding: { x: across.x, y: down.y },
    layer: [
      { mark: { type: "rect", stroke: "white", strokeWidth: columns > 100 ? 0 : 1 }, encoding: { color } },
      ...isRoomy ? [figures] : [],
    ],
  };
}
