// Sets the lines of a table in columns: by its upright rules, the walls, where it has them, and by white space where not.
import { joinSpans, type Span } from "../../markdown/inline.ts";
import {
  around,
  type Box,
  extend,
  isLevel,
  overlapX,
  type Rule,
  share,
  splitBefore,
  widthOf,
  type Word,
} from "../geometry.ts";
import { type Line, NUMBER, type Run, runOf } from "./lines.ts";
import { rowsOf } from "./rows.ts";
import { spansOf, wrapOnto } from "./spans.ts";

export interface Table extends Box {
  rows: string[][];
}

/** With the lines that have a run in it, by their index. */
type Column = Box & { lines: number[] };

/** Undefined where the lines make no table. A chart has rules and labels too, but little in the places between. */
export function tableOf(given: Line[], rules: Rule[]): Table | undefined {
  const walls = rules.filter((rule) => !isLevel(rule)), lines = walls.length ? given : partedUnder(given[0], given);
  const columns = walls.length ? walledColumns(lines, walls) : spacedColumns(lines.map(({ runs }) => runs));
  const under = (run: Run) => columns.filter((column) => overlapX(column, run) > Math.min(2, widthOf(run) / 2));
  const placed = lines.map((line) => {
    const fields: Run[] = [];
    for (const run of line.runs) {
      const at = columns.indexOf(under(run)[0] ?? nearest(columns, run));
      fields[at] = fields[at] ? runOf([...fields[at].words, ...run.words]) : run;
    }
    return { ...line, fields, straddles: line.runs.some((run) => under(run).length > 1) };
  });
  if (!rules.length && share(placed, ({ straddles }) => straddles) > 0.35) return undefined;
  const all = rowsOf(placed, columns, rules).map((row) => row.map(textOf)).filter((row) => row.some(Boolean));
  const isUsed = columns.map((_, at) => all.some((row) => row[at]));
  const rows = all.map((row) => row.filter((_, at) => isUsed[at]));
  if (
    rows.filter((row) => row.filter(Boolean).length > 1).length <
      (walls.length && (lines.length < 3 || rows.length === 1 && lines.length < 8) ? 1 : 2)
  ) {
    return undefined;
  }
  const isLabelled = share(rows[0], Boolean) > 0.6 && share(rows, ([label]) => label) > 0.8;
  return isLabelled || share(rows.flat(), Boolean) > 0.4 ? { ...around(lines), rows } : undefined;
}

/** A number at the right of its column all but touches a text at the left of the next. The header shows the edge. */
function partedUnder(header: Line, lines: Line[]): Line[] {
  const startsField = (word: Word, before: Word[]) =>
    before.length === 1 && NUMBER.test(before[0].text) &&
    header.runs.some(({ left }) => Math.abs(left - word.left) < 0.5);
  return lines.map((line) => ({
    ...line,
    runs: line.runs.flatMap(({ words }) => splitBefore(words, startsField).map(runOf)),
  }));
}

function textOf(lines: Run[]): string {
  const text = joinSpans(lines.map(spansOf).reduce<Span[]>(wrapOnto, []), true).replace(/ ?…$/, "");
  // A field starts no line, so a > or # there needs no escape.
  return lines[0]?.text.startsWith("\\") ? text : text.replace(/^\\/, "");
}

function nearest<T extends Box>(columns: T[], box: Box): T {
  return columns.reduce((a, b) => overlapX(b, box) > overlapX(a, box) ? b : a);
}

/** Between two walls there may still be several columns of numbers. */
function walledColumns(lines: Line[], walls: Rule[]): Box[] {
  const box = around([...lines, ...walls]), places = walls.map(({ left }) => left).sort((a, b) => a - b);
  const edges = [box.left, ...splitBefore(places, (x, [first]) => x - first > 3).map(([x]) => x), box.right];
  return edges.slice(1).flatMap((right, at) => {
    const left = edges[at];
    const inside = lines.map(({ runs }) => runs.filter((run) => run.left > left - 2 && run.right < right + 2))
      .filter((runs) => runs.length);
    const parted = inside.filter((runs) => runs.slice(1).some(({ text }) => NUMBER.test(text)));
    return parted.length > 1 && parted.length >= inside.length / 2 ? spacedColumns(inside) : { ...box, left, right };
  });
}

/** The fullest lines show the columns. A run of another line widens the one that it touches, or adds one. */
function spacedColumns(lines: Run[][]): Box[] {
  const columns: Column[] = [], alike = Map.groupBy(lines, (runs) => runs.length);
  // Justified text can part one line into more runs than the table has columns.
  const rank = ({ length }: Run[]) =>
    alike.get(length)!.length > 1 || lines.length < 4 ? length : Math.min(length, 1.5);
  for (const [at, runs] of [...lines.entries()].sort(([i, a], [j, b]) => rank(b) - rank(a) || j - i)) {
    for (const run of runs) {
      const touched = columns.filter((column) => overlapX(column, run) > 0);
      if (!touched.length) columns.push({ ...around([run]), lines: [at] });
      if (touched.length !== 1) continue;
      if (runs.length > 1) extend(touched[0], run);
      touched[0].lines.push(at);
    }
  }
  columns.sort((a, b) => a.left - b.left);
  // A header, or the label of a group, may miss the rest of its column.
  for (let at = columns.length - 1; at >= 0; at--) {
    const stray = columns[at];
    const free = [columns[at - 1], columns[at + 1]].filter((other) =>
      other?.lines.every((n) => !stray.lines.includes(n))
    );
    if (!free.length || !stray.lines.every((n) => n < 2 || lines[n].length === 1)) continue;
    // A spreadsheet sets a header at the left of its column, and so nearer to the numbers of the one before.
    const home = free.length === 1 || stray.lines[0] > 0 ? nearest(free, stray) : free[1];
    extend(home, stray);
    home.lines.push(...columns.splice(at, 1)[0].lines);
  }
  return columns;
}
