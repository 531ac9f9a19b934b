// From a query to a picture: gather the rows, give each column its part, and draw.
import { clip, quote } from "../../../core/json.ts";
import type { Query } from "../engine.ts";
import type { SqliteEngine } from "../engines/sqlite/engine.ts";
import { assignRoles, type ChartRequest, type Column, type Kind } from "./columns.ts";
import { fontsFor, hasSemibold } from "./fonts.ts";
import { gather } from "./gather.ts";
import { bar } from "./kinds/bar.ts";
import { heatmap } from "./kinds/heatmap.ts";
import { histogram } from "./kinds/histogram.ts";
import { area, line, scatter } from "./kinds/line.ts";
import { pie } from "./kinds/pie.ts";
import { wrap } from "./labels.ts";
import { HAS_SCALE_X } from "./places.ts";
import { type Plot, plotOf, refuseManyPoints } from "./points.ts";
import { toPng, toSvg } from "./render.ts";
import { type Spec, WIDTH } from "./style.ts";

const KINDS: Record<Kind, (plot: Plot) => Spec> = { bar, line, area, scatter, pie, histogram, heatmap };

/** Gives the picture in base64. */
export async function drawChart(engine: SqliteEngine, request: Query & ChartRequest, format: "png" | "svg") {
  const { kind, title } = request, notes = new Set<string>(), note = (text: string) => void notes.add(text);
  const columns = await gather(engine, request, note);
  const roles = assignRoles(columns, request), { x, y, series, unused } = roles;
  // A column in doubt is text, and would otherwise be left out of the default y, or become labels.
  const figures = [...y, ...request.y === undefined && kind !== "histogram" ? unused : []];
  const placed = HAS_SCALE_X.includes(kind) ? [x] : [];
  await engine.refuseDoubt(request, columns.length, {
    added: figures.map(({ at }) => at),
    ordered: placed.map(({ at }) => at),
    joinsRows: kind === "pie" || kind === "histogram",
  });
  if (request.y === undefined && unused.length) {
    const names = unused.slice(0, 10).map(({ name }) => quote(name, 40));
    note(`Not drawn: ${names.join(", ")}${unused.length > names.length ? ", …" : ""}`);
  }
  const plot = plotOf(kind, roles, Boolean(request.stacked) && kind !== "scatter", note);
  if (kind !== "histogram") refuseManyPoints(plot.points.length);

  const fonts = await fontsFor(
    [title, ...Object.values(plot.titles), ...plot.names, ...plot.x.labels].join(" ").normalize(),
  );
  if (fonts.missing.length && format === "png") {
    note(`The fonts lack ${quote(fonts.missing.join(""), 20)}, which show as boxes. An .svg export keeps them as text`);
  }
  // A legend would name the series, but one series has none.
  const subtitle = series && plot.names.length === 1 && kind !== "heatmap"
    ? `${series.name}: ${plot.names[0]}`
    : undefined;
  const heading = [title, subtitle].flatMap((text) => text ? wrap(text, WIDTH, plot, 3, 18) : []);
  const top = heading.length > 0 && { title: { text: heading, fontWeight: hasSemibold(heading.join("")) ? 600 : 400 } };
  const svg = await toSvg({ ...KINDS[kind](plot), ...top });
  const picture = format === "png" ? await toPng(svg, fonts.files) : new TextEncoder().encode(svg);
  const nameOf = ({ name }: Column) => clip(name, 100);
  const drawn = { kind, x: nameOf(x), y: y.map(nameOf), series: series && nameOf(series), rowCount: x.values.length };
  return { summary: { ...drawn, notes: notes.size ? [...notes] : undefined }, picture: picture.toBase64() };
}
