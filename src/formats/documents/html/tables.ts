// Tells tables of data from tables that lay out a page, and writes the former.
import { checkTextLength } from "../../../modules/documents/web/page.ts";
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

/** A table that holds other tables is written cell by cell, since a Markdown cell is one line. */
export function isDataTable(table: Element): boolean {
  if (table.attrs.role === "presentation" || contains(table, ({ tag }) => tag === "table")) return false;
  const rows = rowsOf(table).map(cellsOf), cells = rows.flat();
  if (isNotice(cells) || isListing(cells)) return false;
  if (cells.some(({ tag }) => tag === "th")) return cells.length > 1;
  return rows.length > 1 && rows.some((row) => row.length > 1) &&
    !contains(table, isHeading) &&
    cells.every((cell) => squeeze(textOf(cell)).length <= MAX_PLAIN_CELL_CHARS);
}

/** Code with at most its line numbers beside it. */
function isListing(cells: Element[]): boolean {
  const others = cells.filter((cell) => !contains(cell, ({ tag }) => tag === "pre"));
  return others.length < cells.length && others.every((cell) => !/[^\d\s]/.test(textOf(cell)));
}

/** An icon beside a label and its text. */
function isNotice(cells: Element[]): boolean {
  return cells.length === 3 && cells[0].attrs.rowspan === "2" && !textOf(cells[0]).trim();
}

/** The text of each cell, in its true column. A cell that spans rows or columns is repeated, so that each stands alone. */
export function gridOf(table: Element, cellText: (cell: Element) => string): string[][] {
  const grid: string[][] = [];
  let carried: { text: string; rowsLeft: number }[] = [], group: Element | undefined, chars = 0, width = 0;
  for (const row of rowsOf(table)) {
    if (row.parent !== group) [carried, group] = [[], row.parent];
    const line: string[] = [];
    const carryDown = (column: number) => {
      line[column] = carried[column].text;
      carried[column].rowsLeft--;
    };
    const cells = cellsOf(row);
    for (const cell of cells) {
      while (carried[line.length]?.rowsLeft > 0) carryDown(line.length);
      const text = cellText(cell);
      const { rowspan, colspan } = cell.attrs;
      const rowsLeft = rowspan === "0" ? Infinity : (parseInt(rowspan ?? "") || 1) - 1;
      const columns = Math.min(Math.max(parseInt(colspan ?? "") || 1, 1), MAX_COLUMN_SPAN);
      // A cell that has its row to itself is a heading or a remark, and no column's value.
      const repeated = line.length || cells.length > 1 ? text : "";
      if (text) width = Math.max(width, line.length + 1);
      for (let n = 0; n < columns; n++) {
        carried[line.length] = { text: n ? repeated : text, rowsLeft };
        line.push(n ? repeated : text);
      }
    }
    for (let column = line.length; column < carried.length; column++) {
      if (carried[column].rowsLeft > 0) carryDown(column);
    }
    checkTextLength(chars += line.reduce((sum, text) => sum + text.length, carried.length * 3));
    if (line.some(Boolean)) grid.push(line);
  }
  checkTextLength(width * grid.length * 3);
  return grid.map((line) => Array.from({ length: width }, (_, column) => line[column] ?? ""));
}

export function writeTable(grid: string[][], markdown: boolean): string {
  if (!grid.length) return "";
  if (!markdown) return grid.map((row) => row.map((cell) => cell.replace(/\n+/g, " ")).join("\t")).join("\n");
  const line = (cells: string[]) => `| ${cells.join(" | ")} |`;
  const [head, ...rest] = grid.map((row) =>
    line(row.map((cell) => cell.replaceAll("|", "\\|").replace(/\n+/g, "<br>")))
  );
  return [head, line(Array(grid[0].length).fill("---")), ...rest].join("\n");
}
