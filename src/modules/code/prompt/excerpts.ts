// Which lines of a caller or a class a prompt shows. The rest of a long one has little to do with the focus.
import { isConstructor } from "../constructors.ts";
import type { Lines } from "../lines.ts";
import type { CodeSymbol } from "../symbols.ts";
import { someOf } from "../unread.ts";

/** A first and a last line. */
export type Range = [number, number];

export interface Excerpt {
  ranges: Range[];
  /** Says what is left out. */
  rest?: string;
}

const LONGEST_WHOLE_COMMENT = 8;
const COMMENT_LINE = /^\s*(\/\/|\/?\*|#(?!\[))/;
const LINES_AROUND_USE = 2;
const LONGEST_LIST = 12;
const LONGEST_WHOLE_CALLER = 12;
const LONGEST_WHOLE_CLASS = 40;
const LONGEST_CLASS_EXCERPT = 80;

export function rangeOf(lines: Lines, [start, end]: [number, number]): Range {
  return [lines.lineAt(start), lines.lineAt(end - 1)];
}

/** The line on which the parentheses that this one opens are closed, so that no argument or parameter is cut off. */
function endOfList(lines: Lines, first: number): number {
  let open = 0;
  for (let line = first; line < first + LONGEST_LIST && line <= lines.count; line++) {
    for (const [mark] of lines.slice(line, line).matchAll(/[()]/g)) open = Math.max(0, open + (mark === "(" ? 1 : -1));
    if (!open) return line;
  }
  return first;
}

/** The comment above a symbol. It ends at the first decorator or attribute, which is code. */
export function commentOf(lines: Lines, { site }: CodeSymbol): Range | undefined {
  const [first] = rangeOf(lines, site.span);
  let code = first;
  while (code < site.metadata.line && COMMENT_LINE.test(lines.slice(code, code))) code++;
  return code > first ? [first, code - 1] : undefined;
}

/** Of a long comment, which is mostly examples and tags, only the first paragraph stays. */
export function withShortComment(lines: Lines, comment: Range | undefined, excerpt: Excerpt): Excerpt {
  const [[first, last], ...others] = excerpt.ranges;
  if (!comment || comment[1] - first < LONGEST_WHOLE_COMMENT || last <= comment[1]) return excerpt;
  const isProse = (line: number) => /^[^@]*\p{L}/u.test(lines.slice(line, line));
  let end = first;
  while (end < comment[1] && isProse(end + 1)) end++;
  return { ...excerpt, ranges: [[first, end], [comment[1] + 1, last], ...others] };
}

/** The lines on which something is used: those that are shown, and the rest. */
export type Uses = [shown: number[], more: number[]];

export function usesOn(lines: Lines, [shown, more]: Uses): Excerpt {
  return {
    ranges: shown.map((line) => [line, endOfList(lines, line)]),
    rest: more.length ? `; more uses at ${someOf(more.map(String))}` : undefined,
  };
}

/** A short caller whole, and of a long one its name and what surrounds the first few uses. */
export function callerExcerpt(lines: Lines, { site }: CodeSymbol, uses: Uses): Excerpt {
  const [first, last] = rangeOf(lines, site.span), [[named]] = site.tokens.slice(-1);
  if (last - first < LONGEST_WHOLE_CALLER) return { ranges: [[first, last]] };
  const [shown, more] = uses, unseen = more.filter((line) => line > Math.min(last, shown.at(-1)! + LINES_AROUND_USE));
  const { ranges, rest = "" } = usesOn(lines, [shown, unseen]);
  const around = ranges.map(([line, end]): Range => [
    Math.max(Math.min(named, line), line - LINES_AROUND_USE),
    Math.min(last, Math.max(end, line + LINES_AROUND_USE)),
  ]);
  return { ranges: [[named, Math.min(last, endOfList(lines, named))], ...around], rest: ` of ${first}-${last}${rest}` };
}

/** Of a long class, all but its methods, or less if that is long too. What the focus calls is a part of its own. */
export function classExcerpt(lines: Lines, { site, definition }: CodeSymbol, inFile: CodeSymbol[]): Excerpt {
  const [first, last] = rangeOf(lines, site.span);
  const members = inFile.filter((one) => one.definition.parent === definition.key);
  const isMethod = ({ file, definition: one }: CodeSymbol) => one.type === "function" && !isConstructor(one, file);
  const methods = members.filter(isMethod).map((method) => rangeOf(lines, method.site.span));
  if (last - first < LONGEST_WHOLE_CLASS || !methods.length) return { ranges: [[first, last]] };
  const ranges: Range[] = [];
  let from = first;
  for (const [start, end] of [...merged(methods), [last + 1, last]]) {
    // What lies between two methods is most often blank, and after the last one a brace.
    if (from < start && /\w/.test(lines.slice(from, start - 1))) ranges.push([from, start - 1]);
    from = end + 1;
  }
  if (ranges.reduce((sum, [start, end]) => sum + end - start + 1, 0) > LONGEST_CLASS_EXCERPT) {
    const named = [site, ...members.filter((one) => !isMethod(one)).map(({ site }) => site)];
    return {
      ranges: named.map(({ tokens: [[line]] }) => [line, endOfList(lines, line)]),
      rest: ` of ${first}-${last}, only the first lines of its fields and constructor`,
    };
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
