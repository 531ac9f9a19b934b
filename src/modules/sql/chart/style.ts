// What every kind of chart shares: its size, colours, axes and legend.
import type { Config } from "vega-lite";
import { FONT_FAMILY } from "./fonts.ts";
import { LABEL_SIZE, widest, wrap } from "./labels.ts";
import { type Plot, refuseOver } from "./points.ts";

/** Part of a Vega-Lite specification. A caller's text is only ever data in one, never a field or an expression. */
export type Spec = Record<string, unknown>;

export const [WIDTH, HEIGHT] = [680, 380];
export const MAX_BAR_WIDTH = 140;
export const INK = "#262626";
export const MAX_SERIES = 20;
const TITLE_SIZE = 13;
const LEGEND_WIDTH = 240;

/** Okabe and Ito's colours, with some of Paul Tol's. Both sets were made for colour-blind readers. */
const PALETTE = "#0072B2 #E69F00 #009E73 #CC79A7 #56B4E9 #D55E00 #332288 #999999 #882255 #DDCC77 #000000 #661100".split(
  " ",
);
export const PLAIN = PALETTE[0];
export const COLOURS = PALETTE.length;

export const CONFIG: Config = {
  font: FONT_FAMILY,
  aria: false,
  background: "white",
  padding: 18,
  view: { stroke: null },
  title: { anchor: "start", fontSize: 17, color: INK, offset: 16 },
  axis: {
    labelFontSize: LABEL_SIZE,
    labelColor: INK,
    labelLimit: 0,
    labelPadding: 5,
    titleFontSize: TITLE_SIZE,
    titleFontWeight: "normal",
    titleColor: "#595959",
    titlePadding: 10,
    gridColor: "#e6e6e6",
    domainColor: "#8c8c8c",
    tickColor: "#8c8c8c",
    maxExtent: 400,
  },
  legend: {
    labelFontSize: LABEL_SIZE,
    labelColor: INK,
    labelLimit: 0,
    titleFontSize: TITLE_SIZE,
    titleFontWeight: "normal",
    titleColor: "#595959",
    titleLimit: 0,
    symbolLimit: 0,
    symbolOpacity: 1,
    rowPadding: 5,
  },
};

/** Past the palette, its colours come again lighter, and then darker. */
export function colourAt(index: number): string {
  const towards = [undefined, 255, 0][Math.floor(index / COLOURS)], colour = PALETTE[index % COLOURS];
  if (towards === undefined) return colour;
  return colour.replace(/\w\w/g, (hex) => Math.round((parseInt(hex, 16) + towards) / 2).toString(16).padStart(2, "0"));
}

export function titleOf(text: string, plot: Plot, length: number): string[] {
  return wrap(text, length, plot, 2, TITLE_SIZE);
}

/** Colours each series, with a legend where there are several. Needs `seriesLabels` among the parameters. */
export function colourBySeries(plot: Plot, legend: Spec = {}): Spec {
  const { names, titles } = plot;
  if (names.length < 2) return { value: PLAIN };
  const title = titles.series === undefined ? null : titleOf(titles.series, plot, LEGEND_WIDTH);
  return {
    field: "series",
    type: "nominal",
    scale: { domain: [...names.keys()], range: names.map((_, at) => colourAt(at)) },
    legend: { title, labelExpr: "seriesLabels[datum.value]", ...legend },
  };
}

export function seriesLabels(plot: Plot): Spec {
  refuseOver(plot.names.length, MAX_SERIES, "series", 'Keep the largest and group the rest, or use "heatmap"');
  return { name: "seriesLabels", value: plot.names.map((name) => wrap(name, LEGEND_WIDTH, plot)) };
}

/** The title of the values' axis. The names of several columns are in the legend, and may be too long for it. */
export function valueTitle(plot: Plot, length: number): string[] | null {
  const isList = plot.titles.series === undefined && plot.names.length > 1;
  return isList && widest([plot.titles.y]) > length ? null : titleOf(plot.titles.y, plot, length);
}
