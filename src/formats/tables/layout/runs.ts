// Tries each likely total against the runs of rows that it might add up.
import { type Field, isEmpty, textOf } from "../fields.ts";
import { isResult } from "./footer.ts";
import { combine, type Examined, Fit, type Sums, sumsOfRow } from "./sums.ts";
import { isUnprovable, type Suspect } from "./suspects.ts";

/** A total is compared with the runs that start at so many earlier totals. */
const MAX_RUNS = 32;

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

interface Start {
  index: number;
  sums: Sums;
}

/** Gives each suspect that has no verdict yet that of its own figures. The first and last stop are the file's ends. */
export function tryRuns(stops: Stop[], columns: Examined): void {
  /** The figures of the suspects so far that proved to be data, which later totals include. */
  let carried: Sums = new Float64Array();
  const starts: Start[] = [];
  for (const [index, stop] of stops.entries()) {
    const sums = combine(stop.sums, carried, 1);
    if (stop.suspect && !stop.verdict) {
      const isEnd = !stop.rowsAbove || stop.rowsAbove + (stop.isCounted ? 1 : 0) === stops.at(-1)!.rowsAbove;
      for (const [covers, run] of runsAround(stops, { index, sums }, starts)) {
        const fit = new Fit(stop.figures!, columns, run), verdict = verdictOn(stop.suspect, fit, isEnd, covers > index);
        if (!stop.verdict || verdict === "total" || (verdict === "doubt" && stop.verdict === "data")) {
          Object.assign(stop, { verdict, fit, covers });
        }
        if (verdict === "total" || isUnprovable(stop.suspect)) break;
      }
    }
    // A total closes the runs inside it.
    while (stop.verdict === "total" && starts.at(-1)!.index > stop.covers!) starts.pop();
    if (stop.verdict !== "data") starts.push({ index, sums });
    else if (!stop.isCounted) carried = combine(carried, sumsOfRow(stop.figures!), 1);
  }
}

/** Each run's other end and its sums: from the top, from earlier totals, to the bottom, and to the next stop. */
function* runsAround(stops: Stop[], { index, sums }: Start, starts: Start[]): Generator<[number, Sums]> {
  const stop = stops[index], last = stops.length - 1;
  const earlier = stop.isCounted ? [] : starts.slice(Math.max(1, starts.length - MAX_RUNS)).reverse();
  for (const start of [starts[0], ...earlier]) yield [start.index, combine(sums, start.sums, -1)];
  const own = stop.isCounted ? combine(stop.sums, sumsOfRow(stop.figures!), 1) : stop.sums;
  let next = index + 1;
  while (stops[next].isCounted) next++;
  for (const end of stop.isCounted ? [last] : [last, next]) yield [end, combine(stops[end].sums, own, -1)];
}

function verdictOn(suspect: Suspect, fit: Fit, isEnd: boolean, isAboveRun: boolean): Stop["verdict"] {
  const { kind, isSparse } = suspect, isLead = suspect.fields.slice(0, suspect.at).every(isEmpty);
  const sums = fit.count("sum", "small sum"), contrary = fit.count("contrary");
  const allAgree = !fit.count("possible", "contrary", "near");
  // A count of different people is no sum, though the figures beside it are.
  const mayAddUp = !contrary || fit.count("sum") > contrary;
  if (kind === "charge") return "data";
  if (isUnprovable(suspect)) return "doubt";
  if (kind === "mean" || kind === "count") {
    // "Class average" is such, but "Mean Girls" may have the mean figure by chance, and any small figure be the count.
    const isPlain = kind === "mean" && !textOf(suspect.fields[suspect.at]).includes(" ");
    return !fit.count(kind) || contrary ? "data" : isPlain ? "total" : "doubt";
  }
  if (kind === "edge") {
    // 10, 20 and 30 add up by chance, and so do 100, 50, 30 and 20. A sum below three figures seldom does.
    const isUnlikelyChance = isEnd || isResult(suspect)
      ? (fit.digits >= (isSparse ? 2 : fit.terms > 2 ? 3 : 4) && fit.terms > 1) ||
        (!isAboveRun && fit.terms > 2 && fit.count("sum") > 0)
      : !isAboveRun && fit.terms > 2 && fit.digits >= 4;
    return isUnlikelyChance && mayAddUp && fit.count("possible") <= sums * 3 ? "doubt" : "data";
  }
  if (kind === "loose" || kind === "bare") {
    const isProof = allAgree ? fit.count("sum") > 0 || sums > 1 : fit.count("sum") > 1 && !contrary;
    if (isProof && (!isAboveRun || fit.digits > 2)) return "total";
    // Among many runs and columns, some figure is near some sum.
    const isNear = isSparse && fit.count("rounded", "near") && (isEnd || !(isAboveRun || fit.count("possible")));
    const isSign = fit.count("sum") || (allAgree && sums) || isNear ||
      (isEnd && allAgree && fit.count("mean", "count") > 1);
    return isSign && mayAddUp ? "doubt" : "data";
  }
  const lone = !isAboveRun && !contrary && !fit.count("near") && fit.count("lone sum") > 0;
  // The third row's number is the sum of the two before it, whatever word follows.
  const isThird = !isSparse && suspect.fields.slice(0, suspect.at).some((field) => textOf(field) === "3");
  if (isThird && sums === 1 && fit.count("small sum")) return "doubt";
  if (sums + fit.count("rounded") > contrary || lone) return "total";
  if (isSparse || sums || fit.count("near", "mean", "count")) return "doubt";
  // A full row that is far from any sum may be a firm named Total, but hardly at an end or under a fuller label.
  return kind !== "group" && isLead && (isEnd || kind !== "total") ? "doubt" : "data";
}
