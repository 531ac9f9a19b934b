// Excel 97-2003 workbooks, and the HTML and XML that web sites export under their name. SheetJS holds one whole.
import { type CellObject, CFB, read, set_cptable, type WorkBook, type WorkSheet } from "@e965/xlsx";
import * as codePages from "@e965/xlsx/dist/cpexcel.full.mjs";
import { messageOf } from "../../../core/errors.ts";
import { type Field, isEmpty, type Row } from "../fields.ts";
import { SAVE_AGAIN } from "../formats.ts";
import { readAt } from "../read/bytes.ts";
import { type DataFile, tooLarge } from "../table.ts";
import type { MergeFiller } from "./merges.ts";
import { type Look, lookOf, numberField } from "./number_formats.ts";
import { damaged, locked, type Workbook } from "./workbook.ts";

/** Reading one takes some forty times its size in memory. */
const MAX_BYTES = 12 << 20;

// Before Excel 97, text was in the code page of the system that saved it.
set_cptable(codePages);

/** `textOf` is given for HTML and XML, whose encoding SheetJS would guess. */
export function openXls(file: DataFile, textOf?: (bytes: Uint8Array) => string): Workbook {
  if (file.bytes > MAX_BYTES) {
    throw tooLarge(file, `it is over the limit of ${MAX_BYTES >> 20} MB for .xls, or has a password`, SAVE_AGAIN);
  }
  const bytes = readAt(file, 0, file.bytes), text = textOf?.(bytes);
  let book: WorkBook;
  try {
    // `raw` leaves the text of an HTML table for our own rules to read.
    const options = { dense: true, raw: true, cellNF: true, cellText: false, cellHTML: false, cellFormula: false };
    book = text === undefined ? read(sheetsIn(bytes), options) : read(text, { ...options, type: "string" });
  } catch (error) {
    throw /password|encrypt/i.test(messageOf(error)) ? locked(file) : damaged(file, messageOf(error).slice(0, 100));
  }
  const all = book.SheetNames, from1904 = Boolean(book.Workbook?.WBProps?.date1904);
  const isUsed = (name: string) =>
    book.Sheets[name]?.["!data"]?.some((row) => row?.some((one) => !isEmpty(one?.v as Field)));
  return {
    sheets: () => Promise.resolve({ all, used: all.filter(isUsed) }),
    rows: (sheet, merges) => rowsOf(book.Sheets[sheet] ?? {}, from1904, merges),
  };
}

/** Leaves out the properties, such as the author: one damaged count among them keeps SheetJS busy for minutes. */
function sheetsIn(bytes: Uint8Array): Uint8Array {
  const parts = bytes.subarray(0, 4).toHex() === "d0cf11e0" && CFB.read(bytes, { type: "buffer" });
  return (parts && (CFB.find(parts, "/Workbook") ?? CFB.find(parts, "/Book"))?.content) || bytes;
}

function* rowsOf(sheet: WorkSheet, from1904: boolean, merges: MergeFiller): Generator<Row[]> {
  for (const { s: first, e: last } of sheet["!merges"] ?? []) merges.add(first.c, first.r + 1, last.r + 1);
  const looks = new Map<string, Look>();
  const toField = ({ t: type, v: value, z: format = "General" }: CellObject): Field => {
    if (type === "e") return "#N/A";
    if (type !== "n") return value instanceof Date ? value.toJSON() : value;
    if (!looks.has(String(format))) looks.set(String(format), lookOf(0, String(format)));
    return numberField(String(value), looks.get(String(format))!, from1904);
  };
  for (const [at, saved] of (sheet["!data"] ?? []).entries()) {
    const fields: Field[] = [];
    saved?.forEach((one, column) => {
      const field = one && toField(one);
      if (!isEmpty(field)) fields[column] = field;
    });
    yield [{ fields, line: at + 1 }];
  }
}
