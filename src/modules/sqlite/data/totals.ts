// A spreadsheet often ends with a row of totals, which would double every sum, and with remarks below that.
import type { DatabaseSync } from "node:sqlite";
import { quote } from "../../../core/json.ts";
import { quoteName } from "../sql_text.ts";
import { type Cell, isEmpty, textOf } from "./table.ts";
import { convert } from "./typing/convert.ts";
import type { ColumnPlan } from "./typing/plan.ts";

const WORD = "(?:grand |sub-?)?totals?|sum|summe|gesamt(?:summe)?|totale|totaal|итого|合计|总计|小计|合計|小計|합계";
const LABEL = new RegExp(`^\\s*(?:${WORD})(?:$|[\\s:：])| (?:sub-?)?totals?$`, "i");
const STATISTIC = /^\s*(?:average|avg|mean|median|min(?:imum)?|max(?:imum)?|count)\s*:?\s*$/i;
const FOOTNOTE = /^\s*(?:\*+ ?\p{L}|(?:sources?|notes?):)/iu;

/** A footer is sought among this many last rows. */
export const TAIL_ROWS = 8;

const isFilled = (cell: Cell) => !isEmpty(cell);

/** The label of a row that calls itself a total. */
export function totalLabel(cells: Cell[]): string | undefined {
  const first = cells.find(isFilled);
  return typeof first === "string" && LABEL.test(first) ? first : undefined;
}

/** The rows from a likely total or a footnote to the end, if only remarks follow it. */
export function footerOf(tail: Cell[][]): Cell[][] {
  const start = tail.findIndex((cells, at) =>
    at >= 2 && (mayBeTotal(cells, tail[at - 1]) || isFootnote(cells, tail.slice(0, at))) &&
    tail.slice(at + 1).every(isRemark)
  );
  return start < 0 ? [] : tail.slice(start);
}

/** It says "total", or it is only numbers, and lacks the first cell of the others. */
function mayBeTotal(cells: Cell[], above: Cell[]): boolean {
  const isIndented = cells.findIndex(isFilled) > above.findIndex(isFilled);
  return Boolean(totalLabel(cells)) || (isIndented && cells.every((cell) => !/\p{L}/u.test(textOf(cell))));
}

function isFootnote(cells: Cell[], above: Cell[][]): boolean {
  return isLoneText(cells) && FOOTNOTE.test(textOf(cells.find(isFilled))) && !above.some(isLoneText);
}

function isRemark(cells: Cell[]): boolean {
  return isLoneText(cells) || STATISTIC.test(textOf(cells.find(isFilled)));
}

function isLoneText(cells: Cell[]): boolean {
  const filled = cells.filter(isFilled);
  return filled.length === 1 && /\p{L}/u.test(textOf(filled[0]));
}

/** The note for a footer that is rightly left out of `table`, or nothing if its rows are data after all. */
export function footerNote(db: DatabaseSync, table: string, plan: ColumnPlan[], footer: Cell[][]): string | undefined {
  const [first, ...rest] = footer;
  const shown = (rows: Cell[][]) => rows.map((cells) => quote(textOf(cells.find(isFilled)), 60)).join(", ");
  if (isLoneText(first) && !totalLabel(first)) return `The remarks below the table were left out: ${shown(footer)}`;
  if (!addsUp(db, table, plan, first)) return undefined;
  return rest.length
    ? `A row that holds the sum of the others was left out, with those below it: ${shown(rest)}`
    : "The last row holds the sum of the others, and was left out";
}

/** Whether one of the row's numbers is the sum of its column. A firm named Total is not. */
function addsUp(db: DatabaseSync, table: string, plan: ColumnPlan[], cells: Cell[]): boolean {
  return plan.some((column) => {
    const claimed = column.type === "TEXT" ? null : convert(cells[column.at], column);
    if (claimed === null || claimed === undefined) return false;
    const name = quoteName(column.name);
    const [{ sum, count }] = db.prepare(`SELECT total(${name}) AS sum, count(${name}) AS count FROM ${table}`).all();
    // A total may be rounded to the places that it shows.
    const places = column.type === "REAL" ? /[.,](\d+)$/.exec(textOf(cells[column.at]))?.[1].length ?? 2 : Infinity;
    const slack = Math.max(10 ** -places, Math.abs(Number(sum)) * 1e-12);
    return Number(count) > 1 && Number(sum) !== 0 && Math.abs(Number(sum) - Number(claimed)) <= slack;
  });
}
