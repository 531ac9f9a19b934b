// The converter makes a table of a chart: the first series' categories, and each series' values as they come. That
// drops scatter charts, and shifts the values after a gap. So each series is written again, whole and in that form.
import { checkTextLength } from "../document.ts";
import { all, attribute, innermost, wordsIn } from "./xml.ts";

const SUFFIXES = { "cat": " (x)", "xVal": " (x)", "val": "", "yVal": " (y)", "bubbleSize": " (size)" };
const DATE_FORMAT = /<c:formatCode>[^<]*(yy|mmm|m[/.-]d|d[/.-]m)/i;

export function asPlainChart(xml: string): string {
  const epoch = /<c:date1904 val="(1|true)"/.test(xml) ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30);
  const valuesOf = (axis: string) =>
    pointsOf(axis).map((value) => DATE_FORMAT.test(axis) ? dateOf(value, epoch) : value);
  const [first, ...others] = all(xml, "c:(?:cat|xVal)").map(valuesOf);
  const shared = others.every((other) => other.join("\n") === first.join("\n")) ? first : undefined;
  const length = all(xml, "c:(?:val|yVal)").reduce(
    (most, axis) => Math.max(most, pointsOf(axis).length),
    shared?.length ?? 0,
  );
  const labels = written("cat", Array.from({ length }, (_, at) => shared?.[at] ?? `${at + 1}`));
  return xml.replace(innermost("c:ser"), (series) => {
    const name = all(all(series, "c:tx")[0], "c:v").map(wordsIn).join(" ");
    return Object.entries(SUFFIXES).slice(shared ? 2 : 0).flatMap(([tag, suffix]) =>
      all(series, `c:${tag}`).map((axis) =>
        `<c:ser><c:tx><c:v>${name}${suffix}</c:v></c:tx>${labels}${written("val", valuesOf(axis))}</c:ser>`
      )
    ).join("");
  });
}

/** Categories may have levels, such as quarters and their years. An outer one is stated only where it changes. */
function pointsOf(axis: string): string[] {
  const [inner, ...outer] = (axis.includes("<c:lvl>") ? all(axis, "c:lvl") : [axis]).map((level) => {
    const values: string[] = [];
    for (const point of all(level, "c:pt")) {
      values[Number(attribute(point, "idx"))] = wordsIn(all(point, "c:v")[0] ?? "");
    }
    // Each point takes some 40 characters of markup.
    checkTextLength(values.length * 40);
    return values;
  });
  const current: string[] = [];
  return Array.from(
    inner,
    (value = "", at) =>
      outer.reduce((label, level, depth) => `${current[depth] = level[at] ?? current[depth] ?? ""} ${label}`, value),
  );
}

function dateOf(days: string, epoch: number): string {
  if (!/^\d{1,6}(\.\d+)?$/.test(days)) return days;
  return new Date(epoch + Math.round(Number(days) * 1440) * 60_000).toISOString().replace(/(T00:00)?:00\.000Z/, "");
}

function written(tag: string, values: string[]): string {
  const points = values.map((value, at) => `<c:pt idx="${at}"><c:v>${value}</c:v></c:pt>`);
  return `<c:${tag}><c:strLit>${points.join("")}</c:strLit></c:${tag}>`;
}
