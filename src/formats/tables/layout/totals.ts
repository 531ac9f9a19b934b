// Decides which likely totals are totals, by whether they add up. One that may be either stays, and is in doubt.
import { type Field, isEmpty, textOf } from "../fields.ts";
import type { Evidence } from "../typing/evidence.ts";
import { numberIn } from "../typing/numbers.ts";
import { isNumeric } from "../typing/plan.ts";
import { combine, Fit, SLOTS, type Sums, sumsOfRow } from "./sums.ts";
import type { Suspect } from "./suspects.ts";

/** A total is compared with the runs that start at so many earlier totals, or end at so many later ones. */
const MAX_RUNS = 32;
/** A label that comes this often and seldom adds up is a value. */
const OFTEN = 4;

/** A place in a file: its ends, a repeated header, or a likely total. */
export interface Stop {
  /** Of the plain rows above it. */
  sums: Sums;
  rowsAbove: number;
  suspect?: Suspect;
  /** The suspect's fields in the order of the table's columns, without its label. */
  figures?: Field[];
  /** Whether its own figures are among the sums of the later stops. */
  isCounted?: boolean;
  verdict?: "total" | "doubt" | "data";
  fit?: Fit;
  /** The stop at the other end of the run that it adds up. */
  covers?: number;
}

type Columns = (Evidence | undefined)[];

/** Gives each suspect its verdict. The first and last stop are the file's ends. */
export function judgeTotals(stops: Stop[], columns: Columns): void {
  const suspects = stops.filter(({ suspect }) => suspect);
  if (!columns.some((evidence) => evidence && isNumeric(evidence))) {
    for (const stop of suspects) stop.verdict = "data";
    return;
  }
  judgeEach(stops, columns);
  const lastRow = stops.at(-1)!.rowsAbove;
  const isLast = (stop: Stop) => stop.rowsAbove === lastRow;
  const labelOf = ({ suspect: { at, fields } = suspects[0].suspect! }: Stop) =>
    `${at} ${textOf(fields[at]).toLowerCase()}`;
  const closing = suspects.findLast((stop) => stop.verdict === "total" && isLast(stop));
  const hasGrandTotal = suspects.some((stop) =>
    stop.verdict === "total" && [0, stops.length - 1].includes(stop.covers!) &&
    (isLast(stop) || stop.rowsAbove === stops[0].rowsAbove)
  );

  for (const group of Map.groupBy(suspects, labelOf).values()) {
    const { kind } = group[0].suspect!, addUp = group.filter(({ verdict }) => verdict === "total").length;
    // "Total" beside "Men" and "Women" is a value to select by, though no sum should hold both.
    const isCategory = group.length > 1 && kind !== "subtotal" && group.every((stop) => isFull(stop) && hasKey(stop));
    const isChance = group.length >= OFTEN && addUp * 2 < group.length &&
      (isCategory || kind === "bare" || kind === "loose");
    for (const stop of group) {
      if (isCategory && (!isChance || mirrorsRest(group, stops, columns))) {
        stop.verdict = addUp || isChance || kind === "total" ? "doubt" : "data";
      } else if (isChance && !(isLast(stop) && stop.verdict === "total" && stop.covers === 0)) stop.verdict = "data";
      else if (
        stop.verdict !== "total" || isLast(stop) || endsSection(stop, stops) || stop.covers === stops.length - 1
      ) continue;
      // "Total revenue" in a statement of profit may be the very figure wanted, and rows below a total may be no data.
      else if (["named", "group", "loose"].includes(kind) ? !hasGrandTotal : kind !== "subtotal" && !closing) {
        stop.verdict = "doubt";
      }
    }
  }
}

const isFull = ({ suspect }: Stop) => !suspect!.isSparse;

/** Whether a row says which total it is, in a field beside its label. */
function hasKey({ figures }: Stop): boolean {
  return figures!.some((field) => !isEmpty(field) && (!numberIn(field) || /^(19|20)\d\d$/.test(textOf(field))));
}

function endsSection(stop: Stop, stops: Stop[]): boolean {
  const next = stops[stops.indexOf(stop) + 1];
  return !next.suspect && next.rowsAbove === stop.rowsAbove;
}

/** Whether the rows of one label, wherever they stand, come to about as much as all the others. */
function mirrorsRest(group: Stop[], stops: Stop[], columns: Columns): boolean {
  const own = group.reduce((sums, { figures }) => combine(sums, sumsOfRow(figures!), 1), new Float64Array() as Sums);
  const figures = columns.map((_, at) => own[at * SLOTS]);
  return new Fit(figures, columns, combine(stops.at(-1)!.sums, stops[0].sums, -1)).count("sum", "rounded", "near") > 0;
}

function judgeEach(stops: Stop[], columns: Columns): void {
  /** The figures of the suspects so far that proved to be data, which later totals include. */
  let carried: Sums = new Float64Array();
  const last = stops.length - 1, starts: { index: number; sums: Sums }[] = [];
  stops.forEach((stop, index) => {
    const sums = combine(stop.sums, carried, 1), { suspect, figures = [] } = stop;
    if (suspect) {
      const above = suspect.kind === "edge" ? [starts[0]] : [starts[0], ...starts.slice(1).slice(-MAX_RUNS).reverse()];
      const runs = above.map((start) => ({ covers: start.index, run: combine(sums, start.sums, -1) }));
      const own = stop.isCounted ? combine(stop.sums, sumsOfRow(figures), 1) : stop.sums;
      const next = index + (stops[index + 1].suspect?.kind === "edge" ? 2 : 1);
      for (const covers of suspect.kind === "edge" ? [last] : [last, next]) {
        runs.push({ covers, run: combine(stops[covers].sums, own, -1) });
      }
      const isEnd = [stops[0], stops[last]].some(({ rowsAbove }) => rowsAbove === stop.rowsAbove);
      const judged = runs.values().map(({ covers, run }) => {
        const fit = new Fit(figures, columns, run);
        return { covers, fit, verdict: verdictOn(suspect, fit, isEnd, covers > index) };
      });
      let best;
      for (const one of judged) {
        if (!best || one.verdict === "total" || (one.verdict === "doubt" && best.verdict === "data")) best = one;
        if (one.verdict === "total") break;
      }
      Object.assign(stop, best);
      if (stop.verdict === "data") {
        if (!stop.isCounted) carried = combine(carried, sumsOfRow(figures), 1);
        return;
      }
      // A total closes the runs inside it.
      while (stop.verdict === "total" && stop.covers! < index && starts.at(-1)!.index > stop.covers!) starts.pop();
    }
    starts.push({ index, sums });
  });
}

function verdictOn(suspect: Suspect, fit: Fit, isEnd: boolean, isAboveRun: boolean): Stop["verdict"] {
  const { kind, isSparse } = suspect, isLead = suspect.fields.slice(0, suspect.at).every(isEmpty);
  const sums = fit.count("sum", "small sum"), contrary = fit.count("contrary");
  const allAgree = !fit.count("possible", "contrary", "near");
  if (kind === "mean") return fit.count("mean") && !contrary ? "total" : "data";
  if (kind === "edge") {
    const isUnlikelyChance = fit.digits >= (fit.terms > 2 ? 3 : 4) && fit.terms > 1;
    return isUnlikelyChance && !contrary && fit.count("possible") <= sums * 3 ? "doubt" : "data";
  }
  if (kind === "loose" || kind === "bare") {
    const isProof = allAgree ? fit.count("sum") > 0 || sums > 1 : fit.count("sum") > 1 && !contrary;
    if (isProof && (!isAboveRun || fit.digits > 2)) return "total";
    const isSign = fit.count("sum") || (allAgree && sums) || (isSparse && fit.count("rounded", "near"));
    return isSign && !contrary ? "doubt" : "data";
  }
  const lone = !isAboveRun && !contrary && !fit.count("near") && fit.count("lone sum") > 0;
  if (sums + fit.count("rounded") > contrary || lone) return "total";
  if (isSparse || sums || fit.count("near", "mean")) return "doubt";
  // A full row that is far from any sum may be a firm named Total, but hardly at an end or under a fuller label.
  return kind !== "group" && isLead && (isEnd || kind !== "total") ? "doubt" : "data";
}
