// The rows of a worksheet's XML. Nearly all are spelt in one way, which a pattern reads several times faster than a parser.
import { type Field, isEmpty, type Row } from "../fields.ts";
import { MAX_COLUMNS } from "../formats.ts";
import { columnOf } from "../names.ts";
import { type Progress, tooWide } from "../table.ts";
import { FieldText } from "./xlsx_parts.ts";
import { type Attributes, parsePart } from "./xml.ts";
import type { Zip } from "./zip.ts";

/** `saved` and `formula` are as written. */
export type ToField = (saved: string, column: number, type?: string, style?: string, formula?: string) => Field;

const ATTRIBUTES = '(?: [\\w:]+="[^"<>]*")*';
const ROW = new RegExp(`<row r="(\\d+)"${ATTRIBUTES}>`, "y");
const CELL = new RegExp(
  '<c r="([A-Z]+)\\d+"(?: s="(\\d+)")?(?: t="(\\w+)")?(?:/>|>' +
    `(?:<f${ATTRIBUTES}(?:(/)>|>([^<]*)</f>))?(?:<v>([^<]*)</v>|<is><t${ATTRIBUTES}>([^<]*)</t></is>)?</c>)`,
  "y",
);
const ROW_END = "</row>";

export async function* rowsIn(zip: Zip, part: string, toField: ToField, progress: Progress): AsyncGenerator<Row[]> {
  const ready: Row[] = [], text = new FieldText();
  let row: Row = { fields: [], line: 0 }, attributes: Attributes = {}, column = -1;
  let formula: string | undefined, inFormula = false;
  const rowAt = (number?: string): Row => ({ fields: [], line: Math.max(Number(number) || 0, row.line + 1) });
  const put = ({ fields }: Row, field: Field) => {
    if (isEmpty(field)) return;
    if (column >= MAX_COLUMNS) throw tooWide(zip.source);
    fields[column] = field;
  };

  const readUsual = (xml: string, start: number) => {
    ROW.lastIndex = start;
    const found = ROW.exec(xml);
    if (!found) return start;
    const usual = rowAt(found[1]);
    let at = CELL.lastIndex = ROW.lastIndex;
    for (let cell; (cell = CELL.exec(xml)); at = CELL.lastIndex) {
      column = columnOf(cell[1]);
      put(usual, toField(cell[6] ?? cell[7] ?? "", column, cell[3], cell[2], cell[4] ? "" : cell[5]));
    }
    if (!xml.startsWith(ROW_END, at)) return start;
    ready.push(row = usual);
    return at + ROW_END.length;
  };
  const open = (name: string, attributesOf: () => Attributes) => {
    if (name === "c") {
      attributes = attributesOf();
      column = attributes.r ? columnOf(attributes.r) : column + 1;
      formula = undefined;
    } else if (name === "row") [row, column] = [rowAt(attributesOf().r), -1];
    else if (name === "f") [formula, inFormula] = ["", true];
    else text.open(name);
  };
  const close = (name: string) => {
    inFormula = false;
    if (name === "row") ready.push(row);
    else if (name === "c") put(row, toField(text.take(), column, attributes.t, attributes.s, formula));
    else text.close(name);
  };
  const add = (piece: string) => inFormula ? formula += piece : text.add(piece);
  const handlers = { open, close, text: add, usual: { start: "<row ", read: readUsual } };
  for await (const _ of parsePart(zip, part, handlers, progress)) yield ready.splice(0);
  yield ready;
}
