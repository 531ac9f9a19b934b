// Which lines of a caller or a class a prompt shows. The rest of a long one has little to do with the focus.
import { isConstructor } from "../constructors.ts";
import type { Lines } from "../lines.ts";
import type { CodeSymbol } from "../symbols.ts";

/** A first and a last line. */
export type Range = [number, number];

export interface Excerpt {
  ranges: Range[];
  /** Says what is left out. */
  rest?: string;
}

export const SHOWN_USES = 3;
const LINES_AROUND_USE = 2;
const LONGEST_WHOLE_CALLER = 12;
const LONGEST_WHOLE_CLASS = 40;

export function rangeOf(lines: Lines, [start, end]: [number, number]): Range {
  return [lines.lineAt(start), lines.lineAt(end - 1)];
}

/** The first few of the lines on which something is used. */
export function usesOn(lines: number[]): Excerpt {
  const more = lines.length - SHOWN_USES;
  return {
    ranges: lines.slice(0, SHOWN_USES).map((line) => [line, line]),
    rest: more > 0 ? `; more uses on ${more} ${more > 1 ? "lines" : "line"}` : undefined,
  };
}

/** A short caller whole, and of a long one its name and what surrounds the first few uses. */
export function callerExcerpt(lines: Lines, { site }: CodeSymbol, useLines: number[]): Excerpt {
  const [first, last] = rangeOf(lines, site.span), [[named]] = site.tokens.slice(-1);
  if (last - first < LONGEST_WHOLE_CALLER) return { ranges: [[first, last]] };
  const { ranges, rest = "" } = usesOn(useLines);
  const around = ranges.map(([line]): Range => [
    Math.max(first, line - LINES_AROUND_USE),
    Math.min(last, line + LINES_AROUND_USE),
  ]);
  return { ranges: [[named, named], ...around], rest: ` of ${first}-${last}${rest}` };
}

/** Of a long class, all but its methods. Those that the focus calls are parts of their own. */
export function classExcerpt(lines: Lines, { site, definition }: CodeSymbol, inFile: CodeSymbol[]): Excerpt {
  const [first, last] = rangeOf(lines, site.span);
  const methods = inFile.filter(({ file, definition: one }) =>
    one.parent === definition.key && one.type === "function" && !isConstructor(one, file)
  ).map((method) => rangeOf(lines, method.site.span));
  if (last - first < LONGEST_WHOLE_CLASS || !methods.length) return { ranges: [[first, last]] };
  const ranges: Range[] = [];
  let from = first;
  for (const [start, end] of [...merged(methods), [last + 1, last]]) {
    // What lies between two methods is most often blank, and after the last one a brace.
    if (from < start && /\w/.test(lines.slice(from, start - 1))) ranges.push([from, start - 1]);
    from = end + 1;
  }
  return ranges.length ? { ranges, rest: ` of ${first}-${last}, without its methods` } : { ranges: [[first, last]] };
}

/** In order, with those that touch made one. */
export function merged(ranges: Range[]): Range[] {
  const all: Range[] = [];
  for (const [first, last] of ranges.toSorted(([a], [b]) => a - b)) {
    const before = all.at(-1);
    if (before && first <= before[1] + 1) before[1] = Math.max(before[1], last);
    else all.push([first, last]);
  }
  return all;
}
