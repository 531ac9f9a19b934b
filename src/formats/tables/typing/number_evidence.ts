import type { Numbers } from "../block.ts";
import { type Field, textOf } from "../fields.ts";
import type { Decimal } from "../table.ts";
import { mayBeCode, type NumberReadings } from "./numbers.ts";
import { unitKey } from "./units.ts";

export const MARKS = [".", ","] as const;
/** 3.9 and 3.10, but not 3.05. */
const VERSION = /^\d{1,3}\.[1-9]?\d$/;
const MAX_VERSIONS = 500;
/** So many first values are examined as they are spelt. */
const SPELT_VALUES = 100;

/** What the numbers of one column have shown so far. Each text holds the first example. */
export class NumberEvidence {
  count = 0;
  /** Those that are not zero. */
  terms = 0;
  sum = { ".": 0, ",": 0 };
  least = Infinity;
  most = -Infinity;
  /** Whether any has a fraction, or is shown with one, under this decimal mark. */
  real = { ".": false, ",": false };

  /** A number that reads with this decimal mark alone, and how many do. */
  only: Partial<Record<Decimal, string>> = {};
  onlyCount = { ".": 0, ",": 0 };
  /** A number such as 1,234, whose value depends on the mark. */
  twoWays?: string;
  twoWaysCount = 0;
  /** Whether such a number ends in 0, which a fraction would drop unless every number kept three places. */
  twoWaysRound = false;
  hasWhole = false;
  /** The mark under which a row of totals adds up. */
  totalsMark?: Decimal;

  units = new Map<string, { unit: string; example: string; count: number }>();
  /** Text with no unit that is not zero. Beside 12%, it may be a percentage or a fraction. */
  bare?: string;
  /** Those that SQLite would misread if they stayed text. */
  decorated = 0;
  /** Plain numbers that JSON or Parquet holds as text, and their lengths. */
  quoted = 0;
  quotedLengths = new Set<number>();
  maybeCodes = 0;
  example?: string;
  /** An integer that a REAL would round. */
  wide?: string;
  /** The numbers with a point, for as long as each could be a version. */
  versions?: Set<string> = new Set();
  /** Whether any is spelt as 22.10 is, with a last zero that a number would lose. */
  endsInZero = false;

  /** Takes a whole column at once, unless its spellings may still tell something. */
  addPlain({ values, mark }: Numbers): boolean {
    if (mark && (!this.only[mark] || (mark === "." && (this.versions || this.count < SPELT_VALUES)))) return false;
    let count = 0, terms = 0, sum = 0, isReal = false, { least, most } = this;
    for (let row = 0; row < values.length; row++) {
      const value = values[row];
      if (Number.isNaN(value)) continue;
      count++;
      sum += value;
      if (value) terms++;
      if (value < least) least = value;
      if (value > most) most = value;
      isReal ||= !Number.isSafeInteger(value);
    }
    if (!count) return true;
    [this.least, this.most] = [least, most];
    this.count += count;
    this.terms += terms;
    if (mark) this.onlyCount[mark] += count;
    for (const either of MARKS) {
      this.sum[either] += sum;
      this.real[either] ||= isReal;
    }
    this.hasWhole ||= terms > 0 && !mark;
    this.bare ??= values.find(Boolean)?.toString();
    this.example ??= this.bare;
    return true;
  }

  add(field: Field, readings: NumberReadings, count: number, isQuoted: boolean): void {
    const { ".": point, ",": comma, digits, unit } = readings, value = Number(point ?? comma);
    this.count += count;
    if (value) this.terms += count;
    if (value < this.least) this.least = value;
    if (value > this.most) this.most = value;
    this.sum["."] += value * count;
    this.sum[","] += Number(comma ?? point) * count;
    this.example ??= textOf(field);
    if (typeof (point ?? comma) === "bigint") this.wide ??= textOf(field);
    if (unit) this.#addUnit(unit, field, count);

    if (typeof field === "string") this.#addText(field, readings, count, isQuoted);
    const isShownReal = unit ||
      (typeof field === "object" ? !/^-?\d+$/.test(textOf(field)) || "value" in field! : false);
    if (
      isShownReal || /e/i.test(digits) || (!Number.isSafeInteger(value) && typeof point === "number" && point === comma)
    ) {
      this.makeReal();
    } else if (point !== comma) this.real[digits.lastIndexOf(".") > digits.lastIndexOf(",") ? "." : ","] = true;
  }

  makeReal(): void {
    this.real["."] = this.real[","] = true;
  }

  #addUnit(unit: string, field: Field, count: number): void {
    const key = unitKey(unit), known = this.units.get(key);
    if (known) known.count += count;
    else this.units.set(key, { unit, example: textOf(field), count });
  }

  #addText(text: string, { ".": point, ",": comma, digits, unit }: NumberReadings, count: number, isQuoted: boolean) {
    if (!unit && (point || comma)) this.bare ??= text;
    if (!/^[-+]?[\d.]+(?:e[-+]?\d+)?$/i.test(text) || point === undefined) {
      this.decorated += count;
      if (mayBeCode(text)) this.maybeCodes += count;
    } else if (isQuoted) {
      this.quoted += count;
      this.quotedLengths.add(/\D/.test(text) ? 0 : text.length);
    }
    if (point === comma) {
      this.hasWhole ||= Boolean(point);
      return;
    }
    this.endsInZero ||= /\.\d+0$/.test(text);
    if (this.versions && (!VERSION.test(text) || this.versions.add(text).size > MAX_VERSIONS)) {
      this.versions = undefined;
    }
    if (point === undefined || comma === undefined) {
      const mark = point === undefined ? "," : ".";
      this.only[mark] ??= text;
      this.onlyCount[mark] += count;
    } else {
      this.twoWays ??= text;
      this.twoWaysCount += count;
      this.twoWaysRound ||= digits.endsWith("0");
    }
  }
}
