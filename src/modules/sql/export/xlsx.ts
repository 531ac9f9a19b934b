// The smallest workbook that spreadsheets open: one sheet, with its text in the cells. Such text is never a formula.
import { Zip, ZipDeflate } from "fflate/browser";
import { ToolError } from "../../../core/errors.ts";
import type { SqlValue } from "../values.ts";
import { checkSize, type StartWriter, TextBuffer } from "./output.ts";

const MAX_ROWS = 1_048_576;
const MAX_CELL_CHARACTERS = 32_767;
/** A spreadsheet keeps 15 digits, so a longer integer is written as text. */
const MAX_INTEGER = 10n ** 15n;

const PROLOG = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SCHEMAS = "http://schemas.openxmlformats.org";
const MAIN = `${SCHEMAS}/spreadsheetml/2006/main`;
const LINKS = `${SCHEMAS}/officeDocument/2006/relationships`;
const TYPES = "application/vnd.openxmlformats";

const link = (type: string, target: string) =>
  `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">` +
  `<Relationship Id="rId1" Type="${LINKS}/${type}" Target="${target}"/></Relationships>`;
const override = (part: string, type: string) =>
  `<Override PartName="${part}" ContentType="${TYPES}-officedocument.spreadsheetml.${type}+xml"/>`;

const FIXED_PARTS = {
  "[Content_Types].xml": `<Types xmlns="${SCHEMAS}/package/2006/content-types">` +
    `<Default Extension="rels" ContentType="${TYPES}-package.relationships+xml"/>` +
    `<Default Extension="xml" ContentType="application/xml"/>` +
    `${override("/xl/workbook.xml", "sheet.main")}${override("/xl/worksheets/sheet1.xml", "worksheet")}</Types>`,
  "_rels/.rels": link("officeDocument", "xl/workbook.xml"),
  "xl/_rels/workbook.xml.rels": link("worksheet", "worksheets/sheet1.xml"),
  "xl/workbook.xml": `<workbook xmlns="${MAIN}" xmlns:r="${LINKS}">` +
    `<sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets></workbook>`,
};

export const xlsx: StartWriter = (columns, output) => {
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    output.write(bytes);
  });
  const addPart = (name: string) => {
    const part = new ZipDeflate(name, { level: 2 });
    zip.add(part);
    return part;
  };
  for (const [name, xml] of Object.entries(FIXED_PARTS)) {
    addPart(name).push(new TextEncoder().encode(PROLOG + xml), true);
  }

  const sheet = addPart("xl/worksheets/sheet1.xml");
  const letters = columns.map((_, at) => columnLetters(at));
  let rows = 0, size = 0;
  const text = new TextBuffer((bytes) => (checkSize(size += bytes.length), sheet.push(bytes)));
  const add = (row: SqlValue[]) => {
    if (++rows > MAX_ROWS) throw tooLarge("1,048,576 rows, with its header");
    text.add(`<row r="${rows}">${row.map((value, at) => cell(value, letters[at] + rows)).join("")}</row>`);
  };
  text.add(`${PROLOG}<worksheet xmlns="${MAIN}"><sheetData>`);
  add(columns);
  return {
    add,
    end() {
      text.add("</sheetData></worksheet>");
      text.flush();
      sheet.push(new Uint8Array(), true);
      zip.end();
    },
  };
};

function cell(value: SqlValue, place: string): string {
  if (value === null) return "";
  const isNumber = typeof value === "bigint" ? value < MAX_INTEGER && value > -MAX_INTEGER : Number.isFinite(value);
  if (isNumber) {
    return `<c r="${place}"><v>${Math.abs(Number(value)) < 1e15 ? value : Number(value).toExponential()}</v></c>`;
  }
  const text = value instanceof Uint8Array ? value.toBase64() : String(value);
  if (text.length > MAX_CELL_CHARACTERS) throw tooLarge(`32,767 characters in a cell, and ${place} has more`);
  return `<c r="${place}" t="inlineStr"><is><t xml:space="preserve">${escape(text)}</t></is></c>`;
}

function escape(text: string): string {
  const code = (character: string) => character.charCodeAt(0);
  return text.replace(/[&<>]/g, (mark) => `&#${code(mark)};`)
    .replace(
      /_(?=x[\da-f]{4})|[^\t\n -\ufffd]/gi,
      (odd) => `_x${code(odd).toString(16).toUpperCase().padStart(4, "0")}_`,
    );
}

function columnLetters(index: number): string {
  return (index >= 26 ? columnLetters(Math.floor(index / 26) - 1) : "") + String.fromCharCode(65 + index % 26);
}

function tooLarge(limit: string): ToolError {
  return new ToolError("too_large", `A sheet holds at most ${limit}`, { hint: "Export to .csv or .jsonl" });
}
