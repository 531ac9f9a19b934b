// Finds the columns of a page, and puts them in the order that they are read.
import { around, heightOf, median, overlapY, share, splitBefore, widthOf } from "../geometry.ts";
import { charsOf, isProse, NUMBER, type Run } from "./lines.ts";
import type { Table } from "./table.ts";

export type Item = Run | Table;

/** What stands side by side across the page, from the left. */
type Strip = Item[];

/** White space that runs down through the strips from `first` up to `end`. */
interface Gutter {
  left: number;
  right: number;
  first: number;
  end: number;
}

const MIN_GUTTER = 6;
const MAX_TRIED = 40;

export const isRun = (item: Item): item is Run => "words" in item;

const isNumber = ({ text }: Run) => NUMBER.test(text);
/** A narrow column has room for few words, but its lines start in the midst of sentences. */
const isRunning = (run: Run) => isProse(run) || /^\p{Ll}\S* \S+ \S*\p{L}{2}/u.test(run.text);

/** Parts the page at its tallest gutter between columns, and each part likewise. */
export function columnsOf(items: Item[], rightToLeft: boolean): Item[][] {
  const strips = stripsOf(items);
  const height = ({ first, end }: Gutter) => strips[end - 1][0].bottom - strips[first][0].top;
  for (const gutter of guttersOf(strips).sort((a, b) => height(b) - height(a)).slice(0, MAX_TRIED)) {
    const [first, end] = trimmed(gutter, strips), beside = strips.slice(first, end).flat();
    const sides = [beside.filter(({ left }) => left < gutter.left), beside.filter(({ left }) => left >= gutter.left)];
    if (!areColumns(sides[0], sides[1])) continue;
    return [strips.slice(0, first).flat(), ...rightToLeft ? sides.reverse() : sides, strips.slice(end).flat()]
      .flatMap((part) => columnsOf(part, rightToLeft));
  }
  return items.length ? [items] : [];
}

function stripsOf(items: Item[]): Strip[] {
  let bottom = -Infinity;
  return splitBefore(items.toSorted((a, b) => a.top - b.top), (item, strip) => {
    bottom = Math.max(bottom, strip.at(-1)!.bottom);
    // The lines of two columns may each overlap the next, all the way down, so a little overlap does not count.
    return item.top > bottom - (isRun(item) ? 0.6 * item.size : 0);
  }).map((strip) => strip.sort((a, b) => a.left - b.left));
}

function guttersOf(strips: Strip[]): Gutter[] {
  const page = around(strips.flat()), closed: Gutter[] = [];
  const isInner = ({ left, right }: Gutter) => left > page.left && right < page.right;
  let open: Gutter[] = [];
  strips.forEach((strip, at) => {
    let edge = -Infinity;
    const gaps = strip.map(({ left, right }) => [edge, left, edge = Math.max(edge, right)]).concat([[edge, Infinity]]);
    const next = new Map<string, Gutter>();
    for (const gutter of [...open, { left: -Infinity, right: Infinity, first: at, end: at }]) {
      const narrowed = gaps.map(([left, right]) => (
        { ...gutter, left: Math.max(left, gutter.left), right: Math.min(right, gutter.right), end: at + 1 }
      )).filter(({ left, right }) => right - left >= MIN_GUTTER);
      if (!narrowed.some(isInner)) closed.push(gutter);
      // Of two in one place the older comes first, and is the taller.
      for (const one of narrowed) next.getOrInsert(`${one.left} ${one.right}`, one);
    }
    open = [...next.values()];
  });
  return [...closed, ...open].filter(isInner);
}

/** A running head, or a table across the columns, may happen to have a gap where they have. */
function trimmed({ first, end, left }: Gutter, strips: Strip[]): [first: number, end: number] {
  const isRow = (at: number) => {
    const runs = strips[at]?.filter(isRun) ?? [];
    // Lines of text fill their columns, unless they end a sentence.
    const isText = runs.reduce((sum, run) => sum + widthOf(run), 0) > 0.7 * widthOf(around(runs)) ||
      share(runs, ({ text }) => /\p{Ll}{2}[.?!]$/u.test(text)) > 0.5;
    return runs[0]?.left < left && runs.at(-1)!.left >= left && share(runs, isRunning) < 0.4 &&
      ((runs.length > 2 && !isText) || runs.slice(1).some(isNumber)) &&
      runs.every((run, n) => !n || Math.abs(run.order - runs[n - 1].order) < 60);
  };
  const isAloof = (at: number, neighbour: number) => {
    const own = around(strips[at]), other = around(strips[neighbour]);
    return heightOf(own) < 20 && Math.max(own.top - other.bottom, other.top - own.bottom) > 1.5 * heightOf(own);
  };
  while (first < end - 1 && (isRow(first) || (first === 0 && isAloof(0, 1)))) first++;
  for (let at = first + 1; at < end; at++) if (isRow(at) && (isRow(at + 1) || at === end - 1)) end = at;
  return [first, end === strips.length && end - 1 > first && isAloof(end - 1, end - 2) ? end - 1 : end];
}

/** Whether two sides are read one after the other, and not across as a table is. */
function areColumns(leftSide: Item[], rightSide: Item[]): boolean {
  if (!leftSide.length || !rightSide.length) return false;
  const [few, many] = [leftSide.filter(isRun), rightSide.filter(isRun)].sort((a, b) => a.length - b.length);
  if (!few.length) return leftSide.some((one) => rightSide.some((other) => overlapY(one, other) > 0));
  // The wrapped labels of a table are narrow too, but stand beside numbers.
  const isText = share([...few, ...many], isNumber) < 0.2 ? isRunning : isProse;
  const flowing = [few, many].filter((side) => flows(side, isText)).length;
  if (flowing === 2) return true;
  const own = new Set(few), drawn = [...few, ...many].sort((a, b) => a.order - b.order);
  const turns = splitBefore(drawn, (run, [first]) => own.has(run) !== own.has(first)).length;
  if (turns > 3 + few.length / 8) return false;
  // A table may be drawn a column at a time too, but then its sides share their lines.
  const inRows = share(few, (run) => many.some(({ base }) => Math.abs(base - run.base) < 1));
  if (!flowing) return inRows < 0.5 && few.length > 3;
  return inRows < 0.9 || few.some(isProse) || (few.length > 2 && few.length < many.length / 2);
}

/** Whether they are mostly running text: full lines, many of which go on from the one before. */
function flows(runs: Run[], isText: typeof isProse): boolean {
  const prose = runs.filter(isText), width = median(prose.map(widthOf));
  const full = prose.filter((run) => widthOf(run) > 0.75 * width);
  return full.length > 2 && charsOf(full) > 0.4 * charsOf(runs) &&
    share(full, ({ text }) => !/^[\p{Lu}\d]/u.test(text)) > 0.3;
}
