// Tells a table's next row from the next line of a wrapped field.
import { type Box, isLevel, overlapX, type Rule, share, splitBefore, widthOf } from "../geometry.ts";
import { BULLET, type Line, NUMBER, type Run } from "./lines.ts";

interface Placed extends Line {
  /** With a hole for each column in which the line has nothing. */
  fields: Run[];
  /** Whether a run lies across several columns. */
  straddles: boolean;
}

const MAX_HEADER_LINES = 6;

/** A number in brackets may belong to the one above it. */
const isValue = (run?: Run) => run !== undefined && NUMBER.test(run.text) && !/^[([]/.test(run.text);
const isRecord = ({ fields }: Placed) => fields[0] && fields.slice(1).some((run) => NUMBER.test(run.text));
const stepsOf = (lines: Line[]) => lines.slice(1).map((line, at) => line.base - lines[at].base);

/** For each row and column, the lines of that field. */
export function rowsOf(lines: Placed[], columns: Box[], rules: Rule[]): Run[][][] {
  const level = rules.filter(isLevel), isGrid = level.length < rules.length;
  const rulesBetween = (a: Run, b: Run) =>
    level.filter(({ top }) => top >= a.base - a.size / 2 && top < b.base - b.size / 2);
  const bands = splitBefore(lines, (line, band) => rulesBetween(band.at(-1)!, line).length);
  const leading = Math.min(...stepsOf(lines).filter((step) => step > 0.9 * lines[0].size));
  const headerEnd = Math.min(Math.max(lines.findIndex(isRecord), bands[0].length), MAX_HEADER_LINES);

  const groups = bands.flatMap((band, at) => {
    if (band.filter(isRecord).length > 1) return unruledRows(band, columns, leading);
    if (isGrid && bands.length < 3 && band.filter(({ runs }) => runs.length > 1).length === 1) return [band];
    if (at < bands.length - 1 && lines.indexOf(band.at(-1)!) < headerEnd) {
      return splitBefore(band, (line, row) => !isGrid && row.at(-1)!.straddles && !line.straddles);
    }
    const holdsGroups = band.length > lines.length / 3 &&
      (stepsOf(band).some((step) => step > 1.3 * leading) || isListOfRows(band, columns));
    return bands.length > (isGrid ? 2 : 3) && !holdsGroups ? [band] : unruledRows(band, columns, leading);
  });

  const rows = groups.map(() => columns.map((): Run[] => []));
  // A field that is merged down the rows lacks the rule that its neighbours have.
  const isMerged = (y: number, run: Run) => {
    const parting = isGrid && y ? rulesBetween(groups[y - 1].at(-1)!, groups[y][0]) : [];
    return parting.length > 0 && parting.every((rule) => overlapX(rule, run) <= 0);
  };
  groups.forEach((group, y) =>
    group.forEach((line) =>
      line.fields.forEach((run, x) => {
        let top = y;
        while (isMerged(top, run)) top--;
        const above = rows[top][x].at(-1),
          isOwn = above && (isValue(run) || (isRecord(line) && !continues(above.text, run.text)));
        rows[isOwn ? y : top][x].push(run);
      })
    )
  );
  return rows;
}

/** Whether most lines have a label, and a field whose first word would have fitted on the line above. */
function isListOfRows(lines: Placed[], columns: Box[]): boolean {
  const isNew = (run: Run, above: Run | undefined, column: Box) =>
    above && !BULLET.test(run.words[0].text) && widthOf(above) + widthOf(run.words[0]) + 2 * run.size < widthOf(column);
  const rows = lines.slice(1).filter(({ fields, runs }, y) =>
    fields[0] && runs.length > 1 && fields.some((run, x) => isNew(run, lines[y].fields[x], columns[x]))
  );
  return rows.length > Math.max(2, lines.length / 2);
}

function unruledRows(lines: Placed[], columns: Box[], leading: number): Placed[][] {
  // Whether rows are set wider apart than the lines of a field.
  const isSpaced = share(stepsOf(lines), (step) => step > 1.2 * leading) > 0.15 && leading < 1.45 * lines[0].size;
  return splitBefore(lines, (line, row) => {
    const step = line.base - row.at(-1)!.base, [label] = line.fields;
    const above = (at: number) => row.findLast(({ fields }) => fields[at])?.fields[at];
    const isFollowed = (at: number) => above(at) && !/[-–±,]$/.test(above(at)!.text);
    if (line.fields.some((run, at) => isValue(run) && isFollowed(at) && (isValue(above(at)) || label))) return true;
    // A field in the middle of its row's height stands between its neighbour's lines.
    if (step < 0.8 * line.size) return false;
    if (step > 1.2 * leading || step > 1.7 * line.size) return true;
    if (!label || !above(0)) return Boolean(label) && !isSpaced;
    const goesOn = (run: Run, at: number) => above(at) && continues(above(at)!.text, run.text);
    const isFull = above(0)!.right + widthOf(label.words[0]) > columns[0].right;
    const isPartial = line.runs.length !== row[0].runs.length || line.runs.length === 1;
    return !(isPartial
      ? isFull && (isSpaced || goesOn(label, 0))
      : line.fields.every(goesOn) || (isSpaced && goesOn(label, 0)));
  });
}

function continues(above: string, text: string): boolean {
  return (/^[\p{Ll}([&]/u.test(text) && /^\P{Ll}.* /u.test(above)) ||
    /[-,/&]$| (and|of|or|the|to|for|in)$/.test(above) ||
    (/^\p{Ll}/u.test(text) && above.split(" ").length > 2);
}
