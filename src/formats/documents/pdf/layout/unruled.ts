// Finds the tables that only white space marks out, among the lines of one column.
import { overlapX, share, widthOf } from "../geometry.ts";
import { BULLET, isProse, isTypewritten, LEADER, type Line, MARKER, NUMBER } from "./lines.ts";
import { type Table, tableOf } from "./table.ts";

/** The most lines between two rows: those of a wrapped field, or the label of a group. */
const MAX_PLAIN_LINES = 4;

export function withTables(lines: Line[]): (Line | Table)[] {
  const parts: (Line | Table)[] = [];
  for (let at = 0, rows; at < lines.length; at += rows.length) {
    rows = isRow(lines[at]) ? rowsFrom(lines, at) : [lines[at]];
    const table = isTabular(rows) && tableOf(rows, []);
    parts.push(...table ? [table] : rows);
  }
  return parts;
}

/** A number and its clause are no row, and nor is a justified line, whose gaps are all narrow. */
function isRow({ runs, size }: Line): boolean {
  if (runs.length < 2 || BULLET.test(runs[0].words[0].text)) return false;
  if (runs.length === 2 && MARKER.test(runs[0].text) && !NUMBER.test(runs[1].text)) return false;
  return runs.some((run, at) => run.left - runs[at - 1]?.right > 1.6 * size) ||
    share(runs, ({ text }) => NUMBER.test(text)) >= 0.5;
}

function rowsFrom(lines: Line[], first: number): Line[] {
  let last = first, fullest = lines[first];
  for (let at = first + 1; at < lines.length && at - last <= MAX_PLAIN_LINES + 1; at++) {
    const line = lines[at], step = (line.base - lines[at - 1].base) / line.size;
    const straddling = line.runs.filter((run) => fullest.runs.filter((other) => overlapX(run, other) > 0).length > 1);
    if (step > 3.2 || line.size > 1.25 * fullest.size) break;
    if (straddling.some((run) => isProse(run) && widthOf(run) > widthOf(fullest) / 2)) break;
    const isWrapped = at === last + 1 && step < 1.35 &&
      (line.left > fullest.runs[0].right || /^\p{Ll}/u.test(line.text));
    if (isRow(line) || (!straddling.length && (isWrapped || line.runs.length > 2))) last = at;
    if (isRow(line) && line.runs.length >= fullest.runs.length) fullest = line;
  }
  return lines.slice(first, last + 1);
}

function isTabular(lines: Line[]): boolean {
  const rows = lines.filter(isRow), endsInNumber = ({ runs }: Line) => NUMBER.test(runs.at(-1)!.text);
  if (rows.length < 3) {
    const [a, b] = rows.map(({ runs }) => runs);
    return lines.length === 2 && a.length === b?.length && a.every((run, at) => overlapX(run, b[at]) > 0) &&
      (a.length > 2 || Boolean(b[0].words[0].typed)) && !lines.every(isTypewritten);
  }
  // A table of contents reads well as it is, and a listing must keep its spaces.
  if (share(rows, ({ runs, text }) => LEADER.test(text) && /^\d+$/.test(runs.at(-1)!.text) && runs.length < 4) > 0.4) {
    return false;
  }
  if (share(lines, isTypewritten) > 0.9) {
    return share(rows, endsInNumber) > 0.6 && !lines.some(({ text }) => /[={};]|^[$>#] /.test(text));
  }
  // Nor are entries a table that each have a tag at the margin, and sentences under them.
  const sentences = lines.filter((line) =>
    !isRow(line) && line.left < rows[0].runs[0].right && line.text.endsWith(".")
  );
  return sentences.length < rows.length / 4;
}
