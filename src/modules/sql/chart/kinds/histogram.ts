import { numberAxis, range, scaleAxis } from "../axes.ts";
import type { Plot } from "../points.ts";
import { colourBySeries, HEIGHT, MAX_BAR_WIDTH, seriesLabels, type Spec, WIDTH } from "../style.ts";

const [MIN_BINS, MAX_BINS] = [8, 50];

/** Counts the rows in bins of a round width. Series are stacked. */
export function histogram(plot: Plot): Spec {
  const values = plot.points.map(({ x }) => x), [low, high] = range(values), areWhole = values.every(Number.isInteger);
  const bins = Math.min(MAX_BINS, Math.max(MIN_BINS, Math.ceil(2 * Math.sqrt(values.length))));
  const step = roundUp(Math.max((high - low || Math.abs(low) || 1) / bins, areWhole ? 1 : 0));
  const start = Math.floor(low / step) * step;
  // A bar for one whole number stands over it.
  const origin = areWhole && step === 1 ? start - 0.5 : start;
  const counts = new Map<number, number[]>();
  for (const { x, series } of plot.points) {
    // Rounding keeps 0.3 out of the bin that ends there.
    const index = Math.floor(Number(((x - origin) / step).toFixed(9)));
    const pile = counts.get(index) ?? counts.set(index, []).get(index)!;
    pile[series] = (pile[series] ?? 0) + 1;
  }
  const bars = [...counts].flatMap(([index, pile]) => {
    const x = origin + index * step;
    let top = 0;
    return pile.flatMap((count, series) => [{ x, end: x + step, base: top, y: top += count, series }]);
  });
  return {
    width: Math.min(WIDTH, Math.ceil((high - origin) / step || 1) * MAX_BAR_WIDTH),
    height: HEIGHT,
    data: { values: bars },
    params: [seriesLabels(plot)],
    // An edge in the bar's own colour keeps a count of 1 visible beside one of thousands.
    mark: { type: "rect", xOffset: 1, x2Offset: -1, strokeWidth: 1 },
    encoding: {
      x: scaleAxis(plot, { padding: 6 }),
      x2: { field: "end" },
      y: numberAxis("y", bars.map(({ y }) => y), "count", { zero: true }),
      y2: { field: "base" },
      fill: colourBySeries(plot),
      stroke: colourBySeries(plot),
    },
  };
}

/** To 1, 2 or 5 times a power of ten. */
function roundUp(width: number): number {
  const power = 10 ** Math.floor(Math.log10(width));
  return [1, 2, 5, 10].map((times) => times * power).find((round) => round >= width)!;
}
