// Text and numbers as a chart shows them.
import { textWidth } from "./fonts.ts";
import type { Plot } from "./points.ts";

export const LABEL_SIZE = 12;
/** More than fits in the widest label. */
export const MAX_LABEL = 400;
/** A line may end after a space or a joining mark, and after any Chinese or Japanese character. */
const PIECE =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]\p{P}*|[^\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}_/-]*[\s_/-]?/gu;
const graphemes = new Intl.Segmenter();

/** XML can hold no control character. */
function clean(text: string): string {
  return text.slice(0, MAX_LABEL).toWellFormed().normalize().replace(/[\s\p{Cc}\ufffe\uffff]+/gu, " ").trim();
}

export function widest(labels: string[]): number {
  return labels.reduce((most, label) => Math.max(most, textWidth(clean(label), LABEL_SIZE)), 0);
}

/** Breaks text into lines of `width` pixels. What needs more lines than it may have ends in an ellipsis, with a note. */
export function wrap(text: string, width: number, { note }: Plot, maxLines = 2, size = LABEL_SIZE): string[] {
  const fits = (line: string) => textWidth(line.trimEnd(), size) <= width;
  const lines = [""];
  for (const piece of clean(text).match(PIECE)!) {
    for (const part of fits(piece) ? [piece] : Array.from(graphemes.segment(piece), ({ segment }) => segment)) {
      if (fits(lines.at(-1) + part)) lines[lines.length - 1] += part;
      else lines.push(part);
    }
  }
  const kept = lines.slice(0, maxLines).map((line) => line.trim());
  if (lines.length <= maxLines) return kept;
  note("Some labels are too long, and end in an ellipsis");
  return kept.with(-1, `${kept.at(-1)}…`);
}

/** Writes these values with thousands separators, and as many decimals as show the smallest, the same for all. */
export function numberWriter(values: number[]): (value: number) => string {
  const sizes = values.map(Math.abs).filter(Boolean);
  const [least, most] = [Math.min(...sizes), Math.max(...sizes)];
  const exactAt = [0, 1, 2].find((places) =>
    sizes.every((size) => Math.abs(Number(size.toFixed(places)) - size) < size * 1e-9)
  );
  const enough = Math.max(
    most >= 10_000 ? 0 : 1,
    Math.min(2 - Math.floor(Math.log10(least)), 4 - Math.floor(Math.log10(most))),
    0,
  );
  const places = exactAt !== undefined && most < 10_000 ? exactAt : Math.min(exactAt ?? 8, enough);
  const { format } = new Intl.NumberFormat(
    "en-US",
    most >= 1e15 || (most < 1e-6 && sizes.length > 0)
      ? { notation: "scientific", maximumSignificantDigits: 3 }
      : { minimumFractionDigits: places, maximumFractionDigits: places },
  );
  // A small value beside large ones must not pass for 0.
  const write = (value: number) =>
    value && !/[1-9]/.test(format(value)) ? String(Number(value.toPrecision(2))) : format(value);
  return (value) => write(value).replace(/E(-?)/, (_, minus) => `e${minus || "+"}`).replaceAll("-", "−");
}
