import { MAX_COLUMNS } from "../formats.ts";
import { readGrid } from "../read/grid.ts";
import type { Row } from "../read/header.ts";
import { type Cell, isEmpty, type Note, type Progress, type Reader, type TableSpec, unreadable } from "../table.ts";
import { columnOf, MergeFiller, readMerges } from "./merges.ts";
import { numberCell } from "./number_formats.ts";
import { CellText, Workbook } from "./workbook.ts";
import { type Attributes, decode, parsePart } from "./xml.ts";

export function open(spec: TableSpec, progress: Progress): Reader {
  const workbook = new Workbook(spec);
  const [strings, looks] = [workbook.strings(), workbook.looks()];
  const part = workbook.sheets.get(spec.options.sheet!) ?? "";
  const merges = readMerges(spec, workbook.zip, part);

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
    let unsaved: string | undefined;
    const filler = new MergeFiller(merges);
    const open = (name: string, attributes: () => Attributes) => {
      if (name === "c") {
        cell = attributes();
        column = cell.r ? columnOf(cell.r) : column + 1;
        isFormula = false;
      } else if (name === "row") [row, column] = [{ cells: [], line: Number(attributes().r ?? row.line + 1) }, -1];
      else if (name === "f") isFormula = true;
      else text.open(name);
    };
    const close = (name: string) => {
      if (name === "row") {
        filler.fill(row);
        return ready.push(row);
      }
      if (name !== "c") return text.close(name);
      const value = toCell(text.take(), cell);
      if (isFormula && value === null && cell.t !== "str") unsaved ??= cell.r;
      if (isEmpty(value)) return;
      if (column >= MAX_COLUMNS) throw unreadable(spec, `it has over ${MAX_COLUMNS} columns`, { code: "too_large" });
      row.cells[column] = value;
    };
    for (const _ of parsePart(workbook.zip, part, { open, close, text: (piece) => text.add(piece) }, progress)) {
      yield ready.splice(0);
    }
    if (unsaved) {
      notes.push({ text: `Formulas such as ${unsaved} have no saved value and are NULL. Open and save the file` });
    }
    if (filler.hasLoneNumber) notes.push({ text: "A number merged over several rows is in the first, and NULL below" });
  }

  return () => {
    const notes: Note[] = [];
    return readGrid(spec, rows(notes), notes);
  };
}
