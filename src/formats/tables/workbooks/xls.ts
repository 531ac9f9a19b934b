// Excel 97-2003 workbooks, and the HTML and XML that web sites export under their name. SheetJS holds one whole.
import type { Buffer } from "node:buffer";
import { type CellObject, read, set_cptable, type WorkBook, type WorkSheet } from "@e965/xlsx";
import * as codePages from "@e965/xlsx/dist/cpexcel.full.mjs";
import { messageOf } from "../../../core/errors.ts";
import { type Field, isEmpty, type Row } from "../fields.ts";
import { SAVE_AGAIN } from "../formats.ts";
import { readAt } from "../read/bytes.ts";
import { type DataFile, tooLarge } from "../table.ts";
import { streamsOf } from "./compound.ts";
import type { MergeFiller } from "./merges.ts";
import { type Look, lookOf, numberField } from "./number_formats.ts";
import { damaged, locked, type Workbook } from "./workbook.ts";

/** Reading one takes some forty times its size in memory. */
const MAX_BYTES = 12 << 20;
/** Types of record, from MS-XLS. Names, arrays and shared formulas hold a formula and no value. */
const RECORDS = {
  start: 0x809,
  end: 0xa,
  oldText: 0x4,
  computedCells: [0x6, 0x206, 0x406],
  formulas: [0x18, 0x218, 0x21, 0x221, 0x4bc],
  ignored: 0x5b,
};
/** Where a cell gives its formula's length, and the length for which SheetJS reads none. */
const [FORMULA_AT, NO_FORMULA] = [20, 0xffff];
const TEXT_AT = 8;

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
function sheetsIn(bytes: Buffer): Buffer {
  if (bytes.toString("hex", 0, 4) !== "d0cf11e0") return bytes;
  const streams = streamsOf(bytes), sheets = streams.get("workbook") ?? streams.get("book");
  if (!sheets) throw new Error(streams.has("encryptedpackage") ? "it is encrypted" : "it holds no sheets");
  return withoutFormulas(sheets());
}

/** Only a formula's saved value is wanted, and SheetJS never finds the end of one that is damaged. */
function withoutFormulas(records: Buffer): Buffer {
  let depth = 0;
  for (let at = 0; at + 4 <= records.length; at += 4 + records.readUInt16LE(at + 2)) {
    const type = records.readUInt16LE(at);
    if (!type && !depth) break;
    depth += type === RECORDS.start ? 1 : type === RECORDS.end ? -1 : 0;
    if (RECORDS.formulas.includes(type)) records.writeUInt16LE(RECORDS.ignored, at);
    const isComputed = RECORDS.computedCells.includes(type);
    const least = isComputed ? FORMULA_AT + 2 : type === RECORDS.oldText ? TEXT_AT : 0;
    if (records.readUInt16LE(at + 2) < least) throw new Error("a cell ends early");
    if (isComputed) records.writeUInt16LE(NO_FORMULA, at + 4 + FORMULA_AT);
  }
  if (depth > 0) throw new Error("a sheet has no end");
  return records;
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
