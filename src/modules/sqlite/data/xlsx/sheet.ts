import { MAX_COLUMNS } from "../formats.ts";
import { readGrid } from "../read/grid.ts";
import type { Row } from "../read/header.ts";
import { type Cell, isEmpty, type Note, type Progress, type Reader, type TableSpec, unreadable } from "../table.ts";
import { numberCell } from "./number_formats.ts";
import { CellText, Workbook } from "./workbook.ts";
import { type Attributes, decode, parsePart } from "./xml.ts";

export function open(spec: TableSpec, progress: Progress): Reader {
  const workbook = new Workbook(spec);
  const [strings, looks] = [workbook.strings(), workbook.looks()];

  function toCell(text: string, { t: type = "n", s: style }: Attributes): Cell {
    if (text === "") return null;
    if (type === "n") return numberCell(text, looks[Number(style ?? 0)] ?? "number", workbook.from1904);
    if (type === "b") return text === "1" || text === "true" ? 1 : 0;
    const value = type === "s" ? strings[Number(text)] : decode(text);
    if (value === undefined) throw workbook.zip.damaged("a cell refers to text that is not there");
    return type === "d" ? value.replace(/T00:00:00(\.0+)?Z?$/, "").replace("T", " ") : value;
  }

  function* rows(notes: Note[]): Generator<Row[]> {
    const ready: Row[] = [];
    const text = new CellText();
    let row: Row = { cells: [], line: 0 }, cell: Attributes = {}, column = -1, isFormula = false;
    let unsaved: string | undefined, merged: string | undefined;
    const open = (name: string, attributes: () => Attributes) => {
      if (name === "c") {
        cell = attributes();
        column = cell.r ? columnOf(cell.r) : column + 1;
        isFormula = false;
      } else if (name === "row") [row, column] = [{ cells: [], line: Number(attributes().r ?? row.line + 1) }, -1];
      else if (name === "f") isFormula = true;
      else if (name === "mergeCell" && !/^\D+(\d+):\D+\1$/.test(attributes().ref ?? "")) merged ??= attributes().ref;
      else text.open(name);
    };
    const close = (name: string) => {
      if (name === "row") return ready.push(row);
      if (name !== "c") return text.close(name);
      const value = toCell(text.take(), cell);
      if (isFormula && value === null && cell.t !== "str") unsaved ??= cell.r;
      if (isEmpty(value)) return;
      if (column >= MAX_COLUMNS) throw unreadable(spec, `it has over ${MAX_COLUMNS} columns`, { code: "too_large" });
      row.cells[column] = value;
    };
    const part = workbook.sheets.get(spec.options.sheet!) ?? "";
    for (const _ of parsePart(workbook.zip, part, { open, close, text: (piece) => text.add(piece) }, progress)) {
      yield ready.splice(0);
    }
    if (unsaved) {
      notes.push({ text: `Formulas such as ${unsaved} have no saved value and are NULL. Open and save the file` });
    }
    if (merged) {
      notes.push({ text: `Merged cells such as ${merged} have their value in the first row, and NULL below` });
    }
  }

  return () => {
    const notes: Note[] = [];
    return readGrid(spec, rows(notes), notes);
  };
}

/** "C7" is in column 2. */
function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) > 64; at++) column = column * 26 + (reference.charCodeAt(at) & 31);
  return column - 1;
}
