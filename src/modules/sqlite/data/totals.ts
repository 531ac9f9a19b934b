// A spreadsheet often ends with a row of totals, which would double every sum.
import type { DatabaseSync } from "node:sqlite";
import { quoteName } from "../sql_text.ts";
import { type Cell, isEmpty, textOf } from "./table.ts";
import { convert } from "./typing/convert.ts";
import type { ColumnPlan } from "./typing/plan.ts";

const WORD = "(?:grand |sub-?)?totals?|sum|summe|gesamt(?:summe)?|totale|totaal|итого|合计|总计|小计|合計|小計|합계";
const LABEL = new RegExp(`^\\s*(?:${WORD})\\s*[:：]?\\s*$`, "i");
const LONGER_LABEL = new RegExp(`^\\s*(?:${WORD})[ :]| totals?$`, "i");

/** The label of a row that calls itself a total. */
export function totalLabel(cells: Cell[]): string | undefined {
  const first = cells.find((cell) => !isEmpty(cell));
  return typeof first === "string" && LABEL.test(first) ? first : undefined;
}

/** Whether a last row is worth adding up: it says "total", or it is only numbers, and lacks the first cell of the others. */
export function mayBeTotal(cells: Cell[], above: Cell[]): boolean {
  const at = cells.findIndex((cell) => !isEmpty(cell));
  if (totalLabel(cells) || LONGER_LABEL.test(textOf(cells[at]))) return true;
  const isIndented = at > above.findIndex((cell) => !isEmpty(cell));
  return isIndented && cells.every((cell) => !/\p{L}/u.test(textOf(cell)));
}

/** Whether one of the row's numbers is the sum of its column. A firm named Total is not. */
export function addsUp(db: DatabaseSync, table: string, plan: ColumnPlan[], cells: Cell[]): boolean {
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
