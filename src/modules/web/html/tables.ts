// Tells tables of data from tables that lay out a page, and writes the former.
import { checkTextLength } from "../page.ts";
import { codeOf } from "./code.ts";
import { childElements, contains, type Element, isHeading, squeeze, textOf } from "./tree.ts";

const MAX_COLUMN_SPAN = 100;
/** Without a header, a cell this long is a column of the page. */
const MAX_PLAIN_CELL_CHARS = 600;

/** Older pages write the foot before the body, and browsers still draw it last. */
function rowsOf(table: Element): Element[] {
  const parts = childElements(table).sort((a, b) => Number(a.tag === "tfoot") - Number(b.tag === "tfoot"));
  return parts.flatMap((child) =>
    child.tag === "tr" ? [child] : /^t(head|body|foot)$/.test(child.tag) ? rowsOf(child) : []
  );
}

function cellsOf(row: Element): Element[] {
  return childElements(row).filter(({ tag }) => tag === "td" || tag === "th");
}

/** A table that holds other tables or listings of several lines is written cell by cell, since a Markdown cell is one line. */
export function isDataTable(table: Element): boolean {
  if (table.attrs.role === "presentation" || contains(table, needsLines)) return false;
  const rows = rowsOf(table).map(cellsOf), cells = rows.flat();
  if (isNotice(cells)) return false;
  if (cells.some(({ tag }) => tag === "th")) return cells.length > 1;
  return rows.length > 1 && rows.some((row) => row.length > 1) &&
    !contains(table, (inner) => isHeading(inner) || inner.tag === "pre") &&
    cells.every((cell) => squeeze(textOf(cell)).length <= MAX_PLAIN_CELL_CHARS);
}

function needsLines(element: Element): boolean {
  return element.tag === "table" || (element.tag === "pre" && codeOf(element).includes("\n"));
}

/** An icon beside a label and its text. */
function isNotice(cells: Element[]): boolean {
  return cells.length === 3 && cells[0].attrs.rowspan === "2" && !textOf(cells[0]).trim();
}

/** The text of each cell, in its true column. A cell that spans rows is repeated, so that each row stands alone. */
export function gridOf(table: Element, cellText: (cell: Element) => string): string[][] {
  const grid: string[][] = [];
  let carried: { text: string; rowsLeft: number }[] = [], group: Element | undefined, chars = 0;
  for (const row of rowsOf(table)) {
    if (row.parent !== group) [carried, group] = [[], row.parent];
    const line: string[] = [];
    const carryDown = (column: number) => {
      line[column] = carried[column].text;
      carried[column].rowsLeft--;
    };
    for (const cell of cellsOf(row)) {
      while (carried[line.length]?.rowsLeft > 0) carryDown(line.length);
      const text = cellText(cell);
      const { rowspan, colspan } = cell.attrs;
      const rowsLeft = rowspan === "0" ? Infinity : (parseInt(rowspan ?? "") || 1) - 1;
      const columns = Math.min(Math.max(parseInt(colspan ?? "") || 1, 1), MAX_COLUMN_SPAN);
      for (let n = 0; n < columns; n++) {
        carried[line.length] = { text: n ? "" : text, rowsLeft };
        line.push(n ? "" : text);
      }
    }
    for (let column = line.length; column < carried.length; column++) {
      if (carried[column].rowsLeft > 0) carryDown(column);
    }
    checkTextLength(chars += line.reduce((sum, text) => sum + text.length, carried.length * 3));
    if (line.some(Boolean)) grid.push(line);
  }
  return grid;
}

export function writeTable(grid: string[][], markdown: boolean): string {
  if (!grid.length) return "";
  const width = grid.reduce((most, row) => Math.max(most, row.findLastIndex(Boolean) + 1), 0);
  checkTextLength(width * grid.length * 3);
  const filled = grid.map((row) => Array.from({ length: width }, (_, column) => row[column] ?? ""));
  if (!markdown) return filled.map((row) => row.map((cell) => cell.replace(/\n+/g, " ")).join("\t")).join("\n");
  const line = (cells: string[]) => `| ${cells.join(" | ")} |`;
  const [head, ...rest] = filled.map((row) =>
    line(row.map((cell) => cell.replaceAll("|", "\\|").replace(/\n+/g, "<br>")))
  );
  return [head, line(Array(width).fill("---")), ...rest].join("\n");
}
