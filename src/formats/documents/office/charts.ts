// The converter makes a table of a chart: the first series' categories, and each series' values as they come. That
// drops scatter charts, and shifts the values after a gap. So each series is written again, whole and in that form.
import { checkTextLength } from "../document.ts";
import { all, attribute, innermost, wordsIn } from "./xml.ts";

/** By their indexes, which may have gaps of any size. */
type Points = Map<number, string>;

const PLACES = { "cat": " (x)", "xVal": " (x)" }, VALUES = { "val": "", "yVal": " (y)", "bubbleSize": " (size)" };
const DATE_FORMAT = /<c:formatCode>[^<]*(yy|mmm|m[/.-]d|d[/.-]m)/i;
/** The markup of one point. */
const POINT_CHARS = 40;

export function asPlainChart(xml: string): string {
  const epoch = /<c:date1904 val="(1|true)"/.test(xml) ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30);
  const columnsOf = (series: string, suffixes: Record<string, string>) => {
    const name = all(all(series, "c:tx")[0], "c:v").map(wordsIn).join(" ");
    return Object.entries(suffixes).flatMap(([tag, suffix]) =>
      all(series, `c:${tag}`).map((axis) => ({ name: name + suffix, points: pointsOf(axis, epoch) }))
    );
  };
  const series = all(xml, "c:ser").map((one) => ({ places: columnsOf(one, PLACES), values: columnsOf(one, VALUES) }));
  // Where the series agree on their places, those label the rows. Otherwise each has a column of its own.
  const places = series.flatMap(({ places }) => places).flatMap(({ points }) => [...points]), labels = new Map(places);
  const agree = places.every(([index, place]) => labels.get(index) === place);
  const columns = series.flatMap(({ places, values }) => agree ? values : [...places, ...values]);
  const rows = indexesOf([labels, ...columns.map(({ points }) => points)]);
  checkTextLength(rows.length * columns.length * POINT_CHARS);

  const heads = written("cat", rows.map((row) => agree && labels.size ? labels.get(row) : `${row + 1}`));
  const table = columns.map(({ name, points }, at) =>
    `<c:ser><c:tx><c:v>${name}</c:v></c:tx>${at ? "" : heads}${
      written("val", rows.map((row) => points.get(row)))
    }</c:ser>`
  );
  // All of them take the place of the first series.
  return xml.replace(innermost("c:ser"), () => table.splice(0).join(""));
}

function indexesOf(lists: Points[]): number[] {
  return [...new Set(lists.flatMap((points) => [...points.keys()]))].sort((a, b) => a - b);
}

/** Categories may have levels, such as quarters and their years. An outer one is stated only where it changes. */
function pointsOf(axis: string, epoch: number): Points {
  const [inner = new Map(), ...outer] = (axis.includes("<c:lvl>") ? all(axis, "c:lvl") : [axis]).map((level): Points =>
    new Map(
      all(level, "c:pt").map((
        point,
        at,
      ) => [Number(attribute(point, "idx") || at), wordsIn(all(point, "c:v")[0] ?? "")]),
    )
  );
  const isDate = DATE_FORMAT.test(axis), current: string[] = [];
  return new Map(
    indexesOf([inner, ...outer]).map((index) => {
      const groups = outer.map((level, depth) => current[depth] = level.get(index) ?? current[depth] ?? "");
      const value = inner.get(index) ?? "";
      return [index, [...groups.reverse(), isDate ? dateOf(value, epoch) : value].join(" ")];
    }),
  );
}

function dateOf(days: string, epoch: number): string {
  if (!/^\d{1,6}(\.\d+)?$/.test(days)) return days;
  return new Date(epoch + Math.round(Number(days) * 1440) * 60_000).toISOString().replace(/(T00:00)?:00\.000Z/, "");
}

function written(tag: string, values: (string | undefined)[]): string {
  const points = values.map((value = "", at) => `<c:pt idx="${at}"><c:v>${value}</c:v></c:pt>`);
  return `<c:${tag}><c:strLit>${points.join("")}</c:strLit></c:${tag}>`;
}
