// From a query to a picture: gather the rows, give each column its part, and draw.
import { invalid, ToolError } from "../../../core/errors.ts";
import { clip, quote } from "../../../core/json.ts";
import { distinctNames } from "../../../formats/tables/names.ts";
import type { Query, Value } from "../engine.ts";
import type { SqliteEngine } from "../engines/sqlite/engine.ts";
import { assignRoles, type ChartRequest, type Column, type Kind } from "./columns.ts";
import { fontsFor } from "./fonts.ts";
import { bar } from "./kinds/bar.ts";
import { heatmap } from "./kinds/heatmap.ts";
import { histogram } from "./kinds/histogram.ts";
import { area, line, scatter } from "./kinds/line.ts";
import { pie } from "./kinds/pie.ts";
import { MAX_LABEL, wrap } from "./labels.ts";
import { HAS_SCALE_X, type Plot, plotOf, refuseOver } from "./points.ts";
import { toPng, toSvg } from "./render.ts";
import { type Spec, WIDTH } from "./style.ts";

const KINDS: Record<Kind, (plot: Plot) => Spec> = { bar, line, area, scatter, pie, histogram, heatmap };
const MAX_POINTS = 20_000;
/** A histogram draws only its bins, so just memory bounds its rows. */
const MAX_VALUES = 1_000_000;
const FEWER = "Aggregate with GROUP BY, or filter the rows";

/** Gives the picture in base64. */
export async function drawChart(engine: SqliteEngine, request: Query & ChartRequest, format: "png" | "svg") {
  const { kind, title } = request, notes = new Set<string>(), note = (text: string) => void notes.add(text);
  const columns = await gather(engine, request, note);
  const roles = assignRoles(columns, request), { x, y, series, unused } = roles;
  // A column in doubt is text, and would otherwise be left out of the default y, or become labels.
  const figures = [...y, ...request.y === undefined && kind !== "histogram" ? unused : []];
  const placed = HAS_SCALE_X.includes(kind) ? [x] : [];
  await engine.refuseDoubt(request, columns.length, figures.map(({ at }) => at), placed.map(({ at }) => at));
  if (request.y === undefined && unused.length) {
    note(
      `Not drawn: ${unused.slice(0, 10).map(({ name }) => quote(name, 40)).join(", ")}${
        unused.length > 10 ? ", …" : ""
      }`,
    );
  }
  const plot = plotOf(kind, roles, Boolean(request.stacked) && kind !== "scatter", note);
  if (kind !== "histogram") refuseOver(plot.points.length, MAX_POINTS, "points", FEWER);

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
  const svg = await toSvg({ ...KINDS[kind](plot), ...heading.length > 0 && { title: { text: heading } } });
  const picture = format === "png" ? await toPng(svg, fonts.files) : new TextEncoder().encode(svg);
  const nameOf = ({ name }: Column) => clip(name, 100);
  const drawn = { kind, x: nameOf(x), y: y.map(nameOf), series: series && nameOf(series), rowCount: x.values.length };
  return { summary: { ...drawn, notes: notes.size ? [...notes] : undefined }, picture: picture.toBase64() };
}

async function gather(engine: SqliteEngine, { sql, params, kind }: Query & ChartRequest, note: Plot["note"]) {
  const { columns } = await engine.query({ sql, params }, (names, notes = []) => {
    notes.forEach(note);
    const columns = distinctNames(names).map((name, at): Column => ({ name, at, values: [] }));
    const most = Math.min(kind === "histogram" ? Infinity : MAX_POINTS, Math.floor(MAX_VALUES / names.length));
    return {
      columns,
      add(row) {
        if (columns[0].values.length === most) {
          throw new ToolError("too_large", `This chart holds at most ${most} rows, and the query has more`, {
            hint: FEWER,
          });
        }
        row.forEach((value, at) => columns[at].values.push(shortened(value)));
        return true;
      },
    };
  });
  if (!columns[0].values.length) {
    throw invalid("The query gives no rows, so there is nothing to draw", "Check its WHERE");
  }
  return columns.map((column) =>
    holdsLongDecimals(column)
      ? { ...column, values: column.values.map((value) => value === null ? null : Number(value)) }
      : column
  );
}

/** A server's decimals, such as its averages, are text where a REAL would lose digits. A picture loses nothing. */
function holdsLongDecimals({ values }: Column): boolean {
  return values.every((value) => value === null || (typeof value === "string" && /^-?\d+(\.\d+)?$/.test(value))) &&
    values.some((value) => typeof value === "string" && value.includes(".") && value.length > 16);
}

/** No more of a long value is kept than could be shown. */
function shortened(value: Value): Value {
  // 2 and 2.0 are one category.
  if (typeof value === "bigint" && Number.isSafeInteger(Number(value))) return Number(value);
  if (value instanceof Uint8Array) return new Uint8Array();
  return typeof value === "string" && value.length > MAX_LABEL ? [...value.slice(0, MAX_LABEL)].join("") : value;
}
