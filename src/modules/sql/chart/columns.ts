// Which of a result's columns plays which part in a chart.
import { invalid } from "../../../core/errors.ts";
import { quote } from "../../../core/json.ts";
import { didYouMean } from "../../../core/near.ts";
import type { Value } from "../engine.ts";

export type Kind = "bar" | "line" | "area" | "scatter" | "pie" | "histogram" | "heatmap";

export interface ChartRequest {
  kind: Kind;
  x?: string;
  y?: string | string[];
  series?: string;
  title?: string;
  stacked?: boolean;
}

export interface Column {
  name: string;
  /** Its place in the result. */
  at: number;
  values: Value[];
}

export interface Roles {
  x: Column;
  /** None in a histogram. */
  y: Column[];
  series?: Column;
  unused: Column[];
}

export const isNumber = (value: Value) => typeof value === "number" || typeof value === "bigint";
/** One number is enough, so that text among numbers is an error and not a column left out. */
const hasNumbers = ({ values }: Column) => values.some(isNumber);

export function assignRoles(columns: Column[], request: ChartRequest): Roles {
  const find = (name: string) => findColumn(columns, name);
  const others = (...taken: (Column | undefined)[]) => columns.filter((column) => !taken.includes(column));
  const { kind } = request;
  let y = [...new Set([request.y ?? []].flat().map(find))];
  let series = request.series === undefined ? undefined : find(request.series);
  const given = request.x === undefined ? undefined : find(request.x);
  if (kind === "histogram") {
    const x = given ?? y[0] ?? others(series).find(hasNumbers) ?? columns[0];
    if (y.some((column) => column !== x)) {
      throw invalid("A histogram counts the rows by one column, and takes no y", 'For counts that you have, use "bar"');
    }
    return { x, y: [], series, unused: others(x, series) };
  }

  const x = given ?? others(series, ...y)[0] ?? columns[0];
  const repeats = new Set(x.values).size < x.values.length;
  if (kind === "heatmap" && !series && y.length < 2 && others(x).length === 2) {
    // Its rows are a column of their own, unless each x comes once. A caller may well call that column y.
    const [first, last] = others(x), isRows = (column: Column) => !hasNumbers(column) || repeats;
    series = [first, last].find((column) => !hasNumbers(column)) ?? (isRows(first) ? first : undefined);
    if (series && y[0] === series) y = [];
  }
  if (!y.length) y = others(x, series).filter(hasNumbers);
  // With nothing numeric, the last column is the one to explain.
  if (!y.length) y = others(x, series).slice(-1);
  if (!y.length) throw invalid(`A ${kind} chart needs a column of numbers beside ${quote(x.name)}`, "Select one");
  const rest = others(x, series, ...y);
  const splitsRows = repeats && kind !== "pie" && y.length === 1 && rest.length === 1 && !hasNumbers(rest[0]);
  if (!series && splitsRows && isGrouping(x, rest[0])) series = rest[0];
  if (y.length > 1 && (series || kind === "pie")) {
    const names = y.slice(0, 8).map(({ name }) => quote(name, 40)).join(", ");
    throw invalid(`This chart takes one y column, and there are ${y.length}: ${names}`, "Name one in y");
  }
  if (series && kind === "pie") throw invalid("A pie has no series", 'Leave it out, or use "bar" with stacked');
  return { x, y, series, unused: others(x, series, ...y) };
}

/** Whether a query seems to be grouped by both columns. */
function isGrouping(x: Column, other: Column): boolean {
  const pairs = new Set(x.values.map((value, row) => `${value}\0${other.values[row]}`));
  return pairs.size === x.values.length && new Set(other.values).size < x.values.length;
}

function findColumn(columns: Column[], wanted: string): Column {
  const found = columns.find(({ name }) => name === wanted) ??
    columns.find(({ name }) => name.toLowerCase() === wanted.toLowerCase());
  if (found) return found;
  const names = columns.map(({ name }) => name);
  const all = `It has: ${names.slice(0, 20).map((name) => quote(name, 60)).join(", ")}`;
  throw invalid(`The result has no column ${quote(wanted)}`, didYouMean(wanted, names, all));
}
