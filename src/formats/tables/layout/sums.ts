// How the figures of a row stand to the sums of a run of other rows.
import { type Field, textOf } from "../fields.ts";
import type { Decimal } from "../table.ts";
import type { Evidence } from "../typing/evidence.ts";
import { MARKS } from "../typing/number_evidence.ts";
import { numberIn } from "../typing/numbers.ts";
import { isNumeric } from "../typing/plan.ts";
import { isMissing } from "../typing/words.ts";

/** For each column, from the top of the table to some row: its sum under each decimal mark, its count and its terms. */
export type Sums = Float64Array;
export const SLOTS = 4;

/** By the table's columns. One that is not examined has none. */
export type Examined = (Evidence | undefined)[];

export function sumsSoFar(columns: Examined): Sums {
  const sums = new Float64Array(columns.length * SLOTS);
  columns.forEach((evidence, at) => {
    if (!evidence) return;
    const { sum, count, terms } = evidence.numbers;
    sums.set([sum["."], sum[","], count, terms], at * SLOTS);
  });
  return sums;
}

export function sumsOfRow(fields: Field[]): Sums {
  const sums = new Float64Array(fields.length * SLOTS);
  fields.forEach((field, at) => {
    const { ".": point, ",": comma } = numberIn(field) ?? {}, value = Number(point ?? comma);
    if (Number.isFinite(value)) sums.set([value, Number(comma ?? point), 1, value ? 1 : 0], at * SLOTS);
  });
  return sums;
}

export function combine(left: Sums, right: Sums, sign: 1 | -1): Sums {
  const result = new Float64Array(Math.max(left.length, right.length));
  for (let at = 0; at < result.length; at++) result[at] = (left[at] ?? 0) + sign * (right[at] ?? 0);
  return result;
}

/** Without the zeros at either end. */
export function digitsOf(figure: number): number {
  return figure.toPrecision(12).replace(/e.*|\D/g, "").replace(/^0+|0+$/g, "").length;
}

/**
 * Small whole numbers add up by chance, and a lone value always does. A "rounded" sum is off by what rounding each term
 * could explain, and a "near" one by more. A rate or a weighted mean is "possible", as is text.
 */
type Kind = "sum" | "small sum" | "lone sum" | "rounded" | "near" | "mean" | "count" | "possible" | "contrary";

export class Fit {
  #kinds: Kind[] = [];
  /** Of the sums that match. The more there are, the less they can be chance. */
  digits = 0;
  terms = 0;
  /** For each column that adds up under one decimal mark alone, that mark. */
  marks: [Evidence, Decimal][] = [];

  constructor(fields: Field[], columns: Examined, run: Sums) {
    fields.forEach((field, at) => {
      const evidence = columns[at];
      if (!evidence || isMissing(field)) return;
      if (/^=(?:SUM|SUBTOTAL)\b/i.test(textOf(field))) return this.#kinds.push("sum");
      const readings = isNumeric(evidence) && numberIn(field);
      if (!readings) return this.#kinds.push("possible");
      const [point = 0, comma = 0, count = 0, terms = 0] = run.subarray(at * SLOTS), sums = { ".": point, ",": comma };
      const [, fraction = "", power = 0] = /(?:[.,](\d+))?(?:e-(\d+))?$/i.exec(readings.digits)!;
      const places = fraction.length + Number(power) + (readings.unit === "%" ? 2 : 0);
      const marks = MARKS.filter((mark) => readings[mark] !== undefined);
      const kinds = marks.map((mark) =>
        kindOf(Number(readings[mark]), sums[mark], count, terms, places, evidence, mark)
      );
      const best = Math.max(0, kinds.findIndex((kind) => kind?.endsWith("sum"))), kind = kinds[best];
      if (!kind) return;
      this.#kinds.push(kind);
      if (!kind.endsWith("sum")) return;
      this.digits += digitsOf(Number(readings[marks[best]]));
      this.terms = Math.max(this.terms, terms);
      if (marks.length === 1) this.marks.push([evidence, marks[0]]);
    });
  }

  count(...kinds: Kind[]): number {
    return this.#kinds.filter((kind) => kinds.includes(kind)).length;
  }
}

function kindOf(
  claimed: number,
  sum: number,
  count: number,
  terms: number,
  places: number,
  { numbers: { real, least, most } }: Evidence,
  mark: Decimal,
): Kind | undefined {
  // Such large numbers are ids, whose sums are not exact.
  if (Math.abs(claimed) > Number.MAX_SAFE_INTEGER) return "possible";
  // A figure may be rounded to the places that it shows.
  const step = places || real[mark] ? 10 ** -(places || 2) : 1, off = Math.abs(sum - claimed);
  if (off <= Math.max(real[mark] ? step : 0, Math.abs(sum) * 1e-13)) {
    if (!claimed) return undefined;
    return terms < 2
      ? "lone sum"
      : !places && Number.isInteger(claimed) && Math.abs(claimed) < 10
      ? "small sum"
      : "sum";
  }
  if (terms > 1 && off <= Math.abs(sum) / 50) return off <= terms * step / 2 ? "rounded" : "near";
  if (Math.abs(sum / count - claimed) <= Math.min(step, 0.01) / 2 + (places ? step / 2 : 0)) return "mean";
  if (claimed === count) return "count";
  return claimed >= least && claimed <= most ? "possible" : "contrary";
}
