// How wide a sheet's column must be, in characters.
import stringWidth from "string-width";
import type { SqlValue } from "../../values.ts";
import { asDate } from "./dates.ts";

const MAX_WIDTH = 60;
/** A number that outgrows its column shows as ###, so rows past the sample get this many more digits. */
const SPARE_DIGITS = 4;
const FILTER_BUTTON_WIDTH = 3;

export function columnWidth(
  { name, format }: { name: string; format?: string },
  sample: SqlValue[],
  moreFollow: boolean,
): number {
  const header = textWidth(name) + FILTER_BUTTON_WIDTH;
  const widths = sample.map((value) => widthOf(value, format, moreFollow ? SPARE_DIGITS : 0));
  return Math.ceil(Math.min(Math.max(header, ...widths), MAX_WIDTH)) + 2;
}

function textWidth(text: string): number {
  return stringWidth(text.slice(0, MAX_WIDTH)) * 1.1;
}

function widthOf(value: SqlValue, format: string | undefined, spareDigits: number): number {
  // Names of months and days are the widest parts of a format.
  const shown = (format ?? "").split(";")[0].replace(/mmmm|dddd/gi, "September").replace(/\[[^\]]*\]|["\\]/g, "");
  if (typeof value === "string") {
    const width = textWidth(value);
    return format && asDate(value) ? Math.max(width, shown.length + 3) : width;
  }
  if (value instanceof Uint8Array) return value.length * 4 / 3;
  const digits = String(Math.trunc(Number(value))).length + spareDigits;
  if (format) return digits * 4 / 3 + shown.replace(/[#0,]*0/, "").length + (format.includes("%") ? 3 : 1);
  return typeof value === "bigint" ? digits : Math.max(digits + 3, Math.min(String(value).length, 12));
}
