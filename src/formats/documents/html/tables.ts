// Tells tables of data from tables that lay out a page, and writes the former.
import { checkTextLength } from "../document.ts";
import { childElements, contains, type Element, isHeading, squeeze, textOf } from "./tree.ts";

const MAX_COLUMN_SPAN = 100;
/** Without a header, a field this long is a column of the page. */
const MAX_PLAIN_FIELD_CHARS = 600;

/** Older pages write the foot before the body, and browsers still draw it last. */
function rowsOf(table: Element): Element[] {
  const parts = childElements(table).sort((a, b) => Number(a.tag === "tfoot") - Number(b.tag === "tfoot"));
  return parts.flatMap((child) =>
    child.tag === "tr" ? [child] : /^t(head|body|foot)$/.test(child.tag) ? rowsOf(child) : []
  );
}

function fieldsOf(row: Element): Element[] {
  return childElements(row).filter(({ tag }) => tag === "td" || tag === "th");
}

/** Within a table of data, even one row is data. */
export function isDataTable(table: Element, isInner = false): boolean {
  if (table.attrs.role === "presentation") return false;
  const rows = rowsOf(table).map(fieldsOf), fields = rows.flat(), hasHeader = fields.some(({ tag }) => tag === "th");
  if (isNotice(fields) || isListing(fields)) return false;
  const arePlain = () =>
    !contains(table, isHeading) && fields.every((field) => squeeze(textOf(field)).length <= MAX_PLAIN_FIELD_CHARS);
  if (contains(table, ({ tag }) => tag === "table")) {
    // Tables that lay out a page nest too, but have no even rows.
    const isEven = rows.length > 1 && rows[0].length > 1 &&
      (hasHeader || rows.every(({ length }) => length === rows[0].length));
    return isEven && arePlain();
  }
  if (hasHeader || isInner) return fields.length > 1;
  return rows.length > 1 && rows.some((row) => row.length > 1) && arePlain();
}

/** Code with at most its line numbers beside it. */
function isListing(fields: Element[]): boolean {
  const others = fields.filter((field) => !contains(field, ({ tag }) => tag === "pre"));
  return others.length < fields.length && others.every((field) => !/[^\d\s]/.test(textOf(field)));
}

/** An icon beside a label and its text. */
function isNotice(fields: Element[]): boolean {
  return fields.length === 3 && fields[0].attrs.rowspan === "2" && !textOf(fields[0]).trim();
}

/** The text of each field, in its true column. A field that spans rows or columns is repeated, so that each stands alone. */
export function gridOf(table: Element, fieldText: (field: Element) => string): string[][] {
  const grid: string[][] = [];
  let carried: { text: string; rowsLeft: number }[] = [], group: Element | undefined, chars = 0, width = 0;
  for (const row of rowsOf(table)) {
    if (row.parent !== group) [carried, group] = [[], row.parent];
    const line: string[] = [];
    const carryDown = (column: number) => {
      line[column] = carried[column].text;
      carried[column].rowsLeft--;
    };
    const fields = fieldsOf(row);
    for (const field of fields) {
      while (carried[line.length]?.rowsLeft > 0) carryDown(line.length);
      const text = fieldText(field);
      const { rowspan, colspan } = field.attrs;
      const rowsLeft = rowspan === "0" ? Infinity : (parseInt(rowspan ?? "") || 1) - 1;
      const columns = Math.min(Math.max(parseInt(colspan ?? "") || 1, 1), MAX_COLUMN_SPAN);
      // A field that has its row to itself is a heading or a remark, and no column's value.
      const repeated = line.length || fields.length > 1 ? text : "";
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
