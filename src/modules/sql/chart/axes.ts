// Vega-Lite encodings for the three kinds of axis.
import { readIsoTime } from "../iso_time.ts";
import { LABEL_SIZE, widest, wrap } from "./labels.ts";
import { type Plot, refuseOver } from "./points.ts";
import { type Spec, titleOf, WIDTH } from "./style.ts";
import { timeTicks } from "./time_ticks.ts";

const MAX_SLANTED_WIDTH = 225;
const MAX_NAMED_DATES = 40;

export function range(values: number[]): [number, number] {
  return values.reduce(([low, high], one) => [Math.min(low, one), Math.max(high, one)], [Infinity, -Infinity]);
}

export function numberAxis(field: string, values: number[], title: unknown, scale: Spec, axis: Spec = {}): Spec {
  const [low, high] = range(values), size = Math.max(-low, high), areWhole = values.every(Number.isInteger);
  const format = size >= 1e15 || (size > 0 && size < 1e-6) ? "~e" : ",~f";
  const tickCount = areWhole && high - low < 8 && !scale.zero ? Math.max(high - low, 1) : 7;
  const ticks = { tickCount, tickMinStep: areWhole ? 1 : undefined, ticks: false };
  const look = { domain: false, labelSeparation: 10, labelPadding: 8, labelFlush: false, gridColor: gridColour() };
  // Rounding the scale by the ticks' own step puts a figure at each of its ends.
  return {
    field,
    type: "quantitative",
    scale: { nice: tickCount, ...scale },
    axis: { title, format, ...ticks, ...look, ...axis },
  };
}

/** The line at zero is darker than the others. */
export function gridColour(others = "#e6e6e6"): Spec {
  return { expr: `datum.value == 0 ? '#8c8c8c' : '${others}'` };
}

/** Numbers or times along the bottom. */
export function scaleAxis(plot: Plot, scale: Spec, grid = false): Spec {
  const places = placesOf(plot), title = titleOf(plot.titles.x, plot, WIDTH);
  const look = { grid, domain: true, ticks: true, labelPadding: 5 };
  if (plot.x.type === "number") {
    const areYears = places.every(Number.isInteger) && places[0] >= 1500 && places.at(-1)! <= 2200;
    const format = areYears && { format: "d" }, only = places.length === 1 && { values: places };
    return numberAxis("x", places, title, { zero: false, nice: false, ...scale }, { ...look, ...format, ...only });
  }
  const { values, labels } = timeTicks(places, plot.x.type === "time");
  const labelExpr = `${JSON.stringify(labels)}[indexof(${JSON.stringify(values)}, datum.value)]`;
  const axis = { title, values, labelExpr, labelOverlap: false, labelFlush: false, ...look };
  return { field: "x", type: "quantitative", scale: { zero: false, nice: false, ...scale }, axis };
}

/** The distinct values of x, in order. */
export function placesOf({ points }: Plot): number[] {
  return [...new Set(points.map(({ x }) => x))].sort((a, b) => a - b);
}

/** Whether the categories' labels fit side by side, level, on at most two lines. */
export function fitLevel({ x: { labels } }: Plot, width = WIDTH): boolean {
  const room = width / labels.length - 8;
  return widest(labels.flatMap((label) => label.split(/\s/))) <= room && widest(labels) <= room * 1.4;
}

/** Whether the labels count up, as hours or weeks do, so that a reader can fill in any that are left out. */
export function countUp({ x: { labels } }: Plot): boolean {
  const shapes = new Set(labels.map((label) => label.replace(/\d+/g, "0")));
  const counts = labels.map((label) => Number(/(\d+)\D*$/.exec(label)?.[1]));
  const rises = counts.slice(1).map((count, at) => count - counts[at]).filter((step) => step > 0);
  // The count may start again, as weeks do in a new year.
  const { compare } = new Intl.Collator("en", { numeric: true });
  return shapes.size === 1 && new Set(rises).size === 1 &&
    labels.every((label, at) => !at || compare(labels[at - 1], label) < 0);
}

/** Categories along the bottom, in the query's order. It gives the parameter that holds their labels too. */
export function categoryAxis(plot: Plot, width = WIDTH, padding?: number) {
  const { labels } = plot.x, isLevel = fitLevel(plot, width);
  const areManyDates = labels.length > MAX_NAMED_DATES &&
    labels.every((label, at) => readIsoTime(label) && !(label <= labels[at - 1]));
  const mayThin = areManyDates || (countUp(plot) && widest(labels) < 100);
  if (!mayThin) refuseOver(labels.length, 100, "labels along its axis", 'Aggregate or LIMIT the rows, or use "bar"');
  const every = mayThin ? Math.ceil(labels.length * (widest(labels) + 12) / width) : 1;
  const isSlanted = !isLevel && !mayThin;
  const axis = {
    title: titleOf(plot.titles.x, plot, width),
    labelAngle: isSlanted ? -45 : 0,
    labelExpr: "labels[datum.value]",
    values: [...labels.keys()].filter((at) => isLevel || at % every === 0),
    ticks: !isLevel,
  };
  const lines = (label: string) =>
    isLevel ? wrap(label, width / labels.length - 8, plot, 3) : wrap(label, MAX_SLANTED_WIDTH, plot, 1);
  return {
    x: { field: "x", type: "ordinal", scale: { domain: [...labels.keys()], padding }, axis },
    labels: { name: "labels", value: labels.map(lines) },
    width: isSlanted ? Math.max(width, labels.length * LABEL_SIZE * 1.5) : width,
  };
}

/** Labels down the left side, each centred on its row. */
export function sideAxis(field: string, labels: string[], title: unknown, plot: Plot) {
  // In a long list, one label on two lines would double the height of every row.
  const lines = labels.map((label) => wrap(label, labels.length > 25 ? 480 : 260, plot));
  const axis = {
    title,
    labelExpr: "sideLabels[datum.value]",
    labelOffset: { expr: `(1 - length(sideLabels[datum.value])) * ${LABEL_SIZE / 2 + 1}` },
    ticks: false,
    labelPadding: 8,
  };
  return {
    y: { field, type: "ordinal", scale: { domain: [...labels.keys()] }, axis },
    labels: { name: "sideLabels", value: lines },
    rowHeight: lines.some(({ length }) => length > 1) ? 32 : 18,
  };
}
