import { MAX_COLUMNS } from "../formats.ts";
import { readGrid } from "../read/grid.ts";
import type { Row } from "../read/header.ts";
import { type Field, isEmpty, type Note, type Progress, type Reader, type TableSpec, tooLarge } from "../table.ts";
import { columnOf, MergeFiller, readMerges } from "./merges.ts";
import { numberField } from "./number_formats.ts";
import { FieldText, Workbook } from "./workbook.ts";
import { type Attributes, decode, parsePart } from "./xml.ts";

export async function open(spec: TableSpec, progress: Progress): Promise<Reader> {
  const workbook = await Workbook.open(spec);
  const [strings, looks] = [await workbook.strings(), await workbook.looks()];
  const part = workbook.sheets.get(spec.options.sheet!) ?? "";
  const merges = await readMerges(spec, workbook.zip, part);

  function toField(text: string, { t: type = "n", s: style }: Attributes): Field {
    if (text === "") return null;
    if (type === "n") return numberField(text, looks[Number(style ?? 0)] ?? "number", workbook.from1904);
    if (type === "b") return text === "1" || text === "true" ? 1 : 0;
    const value = type === "s" ? strings[Number(text)] : decode(text);
    if (value === undefined) throw workbook.zip.damaged("a cell refers to text that is not there");
    return type === "d" ? value.replace(/T00:00:00(\.0+)?Z?$/, "").replace("T", " ") : value;
  }

  async function* rows(notes: Note[]): AsyncGenerator<Row[]> {
    const ready: Row[] = [];
    const text = new FieldText();
    let row: Row = { fields: [], line: 0 }, field: Attributes = {}, column = -1, isFormula = false;
    let unsaved: string | undefined;
    const filler = new MergeFiller(merges);
    const open = (name: string, attributes: () => Attributes) => {
      if (name === "c") {
        field = attributes();
        column = field.r ? columnOf(field.r) : column + 1;
        isFormula = false;
      } else if (name === "row") [row, column] = [{ fields: [], line: Number(attributes().r ?? row.line + 1) }, -1];
      else if (name === "f") isFormula = true;
      else text.open(name);
    };
    const close = (name: string) => {
      if (name === "row") {
        filler.fill(row);
        return ready.push(row);
      }
      if (name !== "c") return text.close(name);
      const value = toField(text.take(), field);
      if (isFormula && value === null && field.t !== "str") unsaved ??= field.r;
      if (isEmpty(value)) return;
      if (column >= MAX_COLUMNS) throw tooLarge(spec, `it has over ${MAX_COLUMNS} columns`);
      row.fields[column] = value;
    };
    const handlers = { open, close, text: (piece: string) => text.add(piece) };
    for await (const _ of parsePart(workbook.zip, part, handlers, progress)) yield ready.splice(0);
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
