// Finds the tables that rules mark out: in a grid, or between level rules of one width.
import {
  around,
  type Box,
  heightOf,
  holds,
  isLevel,
  overlapX,
  overlapY,
  type Rule,
  share,
  splitBefore,
  widthOf,
} from "../geometry.ts";
import { charsOf, isProse, type Line, linesOf, NUMBER, type Run } from "./lines.ts";
import { type Table, tableOf } from "./table.ts";

/** What lies between two level rules. */
type Band = Box & { lines: Line[] };

/** Rules that come this near each other meet. */
const SLACK = 3;
const MIN_WIDTH = 60;
const CAPTION = /^(table|tab\.|figure|fig\.|exhibit) ?[A-Z]?[\dIVX]/i;

const meet = (a: Box, b: Box) => overlapX(a, b) > -SLACK && overlapY(a, b) > -SLACK;
const isParted = ({ runs }: Line) => runs.length > 1;
const hasFigures = ({ runs }: Line) => runs.filter(({ text }) => NUMBER.test(text)).length > 2;

/** Takes their runs out of `runs`. `sideways` is text that runs another way, as a header in a grid may. */
export function takeRuledTables(runs: Set<Run>, sideways: Set<Run>, rules: Rule[]): Table[] {
  const tables: Table[] = [];
  const take = (lines: Line[], area: Box, walls: Rule[] = []) => {
    const table = lines.length > 0 &&
      tableOf(lines, [...walls, ...rules.filter((one) => isLevel(one) && meet(one, area))]);
    if (!table) return;
    const words = new Set(lines.flatMap((line) => line.words));
    for (const set of [runs, sideways]) {
      for (const run of set) if (run.words.some((word) => words.has(word))) set.delete(run);
    }
    tables.push(table);
  };
  for (const grid of gridsOf(rules)) {
    const area = around(grid);
    const walls = grid.filter((rule) =>
      !isLevel(rule) && rule.left > area.left + SLACK && rule.left < area.right - SLACK
    );
    if (!walls.length || grid.filter(isLevel).length < 2) continue;
    const lines = linesOf([...runs, ...sideways].filter((run) => holds(area, run)), walls);
    // A frame may hold the table's title and notes too.
    const isRow = (line: Line) =>
      walls.some((wall) => overlapY(wall, line) > 0) || (isParted(line) && !line.runs.some(isProse));
    take(lines.slice(lines.findIndex(isRow), lines.findLastIndex(isRow) + 1), area, walls);
  }
  for (const stack of stacksOf(rules)) {
    const bands = stack.slice(1).map((rule, at) => around([stack[at], rule]))
      .map((area) => ({ ...area, lines: linesOf([...runs].filter((run) => holds(area, run))) }));
    const fitting = new Set(
      bands.filter((band, at) => !tables.some((table) => holds(band, table)) && isTabular(band, bands[at - 1])),
    );
    for (const group of splitBefore(bands, (band, [first]) => !fitting.has(band) || !fitting.has(first))) {
      const parted = group.filter((band) => fitting.has(band) && band.lines.some(isParted)), area = around(parted);
      const lines = group.filter((band) => holds(area, band)).flatMap((band) => band.lines);
      if (lines.length) take(withNeighbours(lines, area, [...runs]), area);
    }
  }
  return tables;
}

/** Sets of rules that meet, the smallest first. */
function gridsOf(rules: Rule[]): Rule[][] {
  const free = new Set(rules), grids: Rule[][] = [];
  for (const start of free) {
    if (isLevel(start)) continue;
    const grid = [start];
    free.delete(start);
    for (const rule of grid) for (const other of free) if (meet(rule, other) && free.delete(other)) grid.push(other);
    grids.push(grid);
  }
  return grids.sort((a, b) => heightOf(around(a)) - heightOf(around(b)));
}

/** Sets of level rules with the same ends, each from the top. The widest come first, before a table's inner ones. */
function stacksOf(rules: Rule[]): Rule[][] {
  const stacks: Rule[][] = [];
  for (const rule of rules.filter((one) => isLevel(one) && widthOf(one) > MIN_WIDTH).sort((a, b) => a.top - b.top)) {
    const stack = stacks.find(([{ left, right }]) =>
      Math.abs(left - rule.left) + Math.abs(right - rule.right) < 4 * SLACK
    );
    if (stack) stack.push(rule);
    else stacks.push([rule]);
  }
  return stacks.sort(([a], [b]) => widthOf(b) - widthOf(a));
}

/** Whether it could be rows of a table, rather than a page's text, a caption or a picture. */
function isTabular(band: Band, above?: Band): boolean {
  const { lines } = band, bases = [band.top, ...lines.map(({ base }) => base), band.bottom];
  if (bases.some((y, at) => y - bases[at - 1] > (lines.length ? 5 * lines[0].size : 25))) return false;
  if (lines.some((line) => CAPTION.test(line.text) || sticksOut(line, band))) return false;
  if (lines.length && startsWithSentence(lines)) return false;
  const runs = lines.flatMap((line) => line.runs);
  const proseWiderThan = (part: number) =>
    charsOf(runs.filter((run) => widthOf(run) > part * widthOf(band) && isProse(run))) / charsOf(runs);
  if (lines.length < 2) return true;
  if (proseWiderThan(0.8) > 0.3 || (lines.length > 6 && share(lines, isParted) < 0.2)) return false;
  // Columns of sentences are a table only beside figures, or under a header or a row like them.
  return proseWiderThan(0.28) < 0.5 || share(lines, hasFigures) > 0.25 ||
    (above !== undefined && above.lines.length < 12 && above.lines.some(isParted) && lines.some(isParted));
}

/** A sentence that stands apart lies between two tables. Within one, the label of a group has no full stop. */
function startsWithSentence([first, next]: Line[]): boolean {
  return !isParted(first) && /\p{Ll}{3}\.$/u.test(first.text) && (!next || next.top - first.bottom > first.size / 2);
}

function sticksOut(line: Box, area: Box): boolean {
  return line.left < area.left - 10 || line.right > area.right + 10;
}

/** A header may stand above the first rule, and rows or a total below the last. */
function withNeighbours(lines: Line[], area: Box, runs: Run[]): Line[] {
  const outside = linesOf(runs.filter((run) => overlapX(run, area) > 0 && !holds(area, run)));
  const columns = lines.reduce((a, b) => b.runs.length >= a.runs.length ? b : a).runs;
  const isRow = (line: Line) =>
    isParted(line) && !sticksOut(line, area) && !CAPTION.test(line.text) && !isProse(line.runs.at(-1)!) &&
    line.runs.every((run) => columns.filter((column) => overlapX(column, run) > 0).length < 2);
  const adjoining = (edge: Line, further: Line[]) =>
    splitBefore(
      [edge, ...further],
      (line, near) => !isRow(line) || Math.abs(line.base - near.at(-1)!.base) > 2.6 * line.size,
    )[0].slice(1);
  return [
    ...adjoining(lines[0], outside.filter(({ base }) => base < lines[0].base).reverse()).reverse(),
    ...lines,
    ...adjoining(lines.at(-1)!, outside.filter(({ base }) => base > lines.at(-1)!.base)),
  ];
}
