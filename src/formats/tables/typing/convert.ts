// Turns fields into the values that their column holds.
import type { Block } from "../block.ts";
import { type Field, textOf } from "../fields.ts";
import type { DateOrder, Decimal, Value, Vector } from "../table.ts";
import { ISO_DATE, lacksCentury, readDate } from "./dates.ts";
import { numberIn } from "./numbers.ts";
import { isoMoment, serialDate } from "./serial.ts";
import { offsetOf, readTime } from "./times.ts";
import { unitKey } from "./units.ts";
import { readBoolean } from "./words.ts";

/** How a column's fields are read. What does not fit becomes NULL. */
export type Rule = NumberRule | DateRule | { as: "text" | "trimmed" | "time" | "blob" };

export interface NumberRule {
  as: "number";
  /** Without it, a number fits only if it reads one way. */
  decimal?: Decimal;
  /** Set where the column has several units, of which one fits. */
  unit?: string;
}

export interface DateRule {
  as: "date";
  /** Without it, a date fits only if it reads one way. */
  order?: DateOrder;
  knowsCentury: boolean;
  /** Whether the `T` of an ISO time must go, to sort beside times that have a space. */
  spaced?: boolean;
  dropsMidnight?: boolean;
  toUtc?: boolean;
}

export function convertColumn(block: Block, at: number, rule: Rule): Vector {
  const plain = rule.as === "number" && rule.unit !== "%" && block.numbers(at);
  if (plain && (!plain.mark || plain.mark === rule.decimal)) return plain.values;
  const { values, codes } = block.coded(at);
  return { values: values.map((field) => convert(field, rule) ?? null), codes };
}

function convert(field: Field, rule: Rule): Value | undefined {
  if (field === null || field === undefined) return null;
  if (rule.as === "number") return toNumber(field, rule);
  if (rule.as === "date") return toDate(field, rule);
  if (rule.as === "blob") return field instanceof Uint8Array ? field : null;
  if (rule.as === "trimmed") return textOf(field).trim() || null;
  return rule.as === "time" ? readTime(textOf(field)) : textOf(field);
}

/** The one reading of a field, unless it has several. */
function only<T>(readings: (T | undefined)[]): T | undefined {
  const [first, other] = new Set(readings.filter((reading) => reading !== undefined));
  return other === undefined ? first : undefined;
}

function toNumber(field: Field, { decimal, unit }: NumberRule): Value | undefined {
  const readings = numberIn(field, true);
  if (!readings) return readBoolean(field);
  const figure = decimal ? readings[decimal] : only([readings["."], readings[","]]);
  if (!unit) return figure;
  const fits = readings.unit ? unitKey(readings.unit) === unit : unit !== "%" || !figure || typeof field !== "string";
  return fits ? figure : null;
}

function toDate(field: Field, { order, knowsCentury, spaced, dropsMidnight, toUtc }: DateRule): Value | undefined {
  const text = textOf(field);
  let iso = ISO_DATE.test(text) ? text : undefined;
  if (!iso) {
    const readings = readDate(text, true) ?? readDate(text.replace(/^(\d{4})(\d\d)(\d\d)$/, "$1/$2/$3"));
    if (!readings) return /^\d{1,5}(?:\.\d+)?$/.test(text) ? serialDate(Number(text), false) : readTime(text);
    if (!knowsCentury && lacksCentury(readings)) return null;
    iso = order ? readings[order] : only([readings.dmy, readings.mdy, readings.ymd]);
  }
  if (dropsMidnight) return iso?.slice(0, "2025-01-15".length);
  const moment = iso && toUtc && offsetOf(iso) && Date.parse(iso);
  if (moment) return isoMoment(moment);
  return spaced ? iso?.replace("T", " ") : iso;
}
