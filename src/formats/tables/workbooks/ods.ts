// OpenDocument spreadsheets, whose sheets all lie in one part.
import { quote } from "../../../core/json.ts";
import { type Field, isEmpty, type Row } from "../fields.ts";
import { MAX_COLUMNS, MAX_FILE_BYTES } from "../formats.ts";
import { type Progress, tooWide, unpacksTooLarge } from "../table.ts";
import { duration } from "../typing/serial.ts";
import { unitIn } from "../typing/units.ts";
import type { MergeFiller } from "./merges.ts";
import { damaged, locked, type Workbook } from "./workbook.ts";
import { type Attributes, decode, parsePart, parseWhole, piecesOf } from "./xml.ts";
import type { Zip } from "./zip.ts";

const CONTENT = "content.xml";
/** Comments and drawings hold paragraphs too. */
const ASIDES = new Set(["annotation", "frame", "custom-shape", "shapes", "dde-links", "tracked-changes"]);
/** A repeated field takes no room in the file, so each counts as this many bytes towards the limit. */
const FIELD_BYTES = 16;
const MAX_SPACES = 32_767;
const SHEET = /^<table:table\s[^>]*?table:name=(["'])(.*?)\1/;
const DURATION = /^P(?:(\d+)D)?T(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?$/;

export async function openOds(zip: Zip): Promise<Workbook> {
  let isLocked = false;
  await parseWhole(zip, "META-INF/manifest.xml", { open: (name) => isLocked ||= name === "encryption-data" });
  if (isLocked) throw locked(zip.source);
  return { sheets: () => sheetsOf(zip), rows: (sheet, merges, progress) => rowsOf(zip, sheet, merges, progress) };
}

async function sheetsOf(zip: Zip): ReturnType<Workbook["sheets"]> {
  const all: string[] = [], used = new Set<string>();
  for await (const text of piecesOf(zip, CONTENT, "<")) {
    for (const piece of text.split(/(?=<table:table\s)/)) {
      const name = SHEET.exec(piece)?.[2];
      if (name) all.push(decode(name));
      if (all.length && /<text:p[ >]|office:value-type=/.test(piece)) used.add(all.at(-1)!);
    }
  }
  return { all, used: [...used] };
}

async function* rowsOf(zip: Zip, sheet: string, merges: MergeFiller, progress: Progress): AsyncGenerator<Row[]> {
  const ready: [Row, number][] = [];
  let state: "before" | "inside" | "after" = "before", asides = 0, size = 0;
  let fields: Field[] = [], line = 1, repeats = 1, column = 0, attributes: Attributes = {};
  let paragraphs: string[] = [], inParagraph = false;
  const write = (text: string) => inParagraph && !asides && (paragraphs[paragraphs.length - 1] += text);
  const count = (written = "1") => {
    if (!/^\d+$/.test(written)) throw damaged(zip.source, `it repeats something ${quote(written, 20)} times`);
    return Number(written);
  };

  const open = (name: string, attributesOf: () => Attributes) => {
    if (ASIDES.has(name)) asides++;
    if (asides) return;
    if (name === "table" && state === "before" && decode(attributesOf()["table:name"]) === sheet) state = "inside";
    if (state !== "inside") return;
    if (name === "table-row") {
      [fields, column, repeats] = [[], 0, count(attributesOf()["table:number-rows-repeated"])];
    } else if (name === "table-cell" || name === "covered-table-cell") [attributes, paragraphs] = [attributesOf(), []];
    else if (name === "p") inParagraph = paragraphs.push("") > 0;
    else if (name === "s") write(" ".repeat(Math.min(count(attributesOf()["text:c"]), MAX_SPACES)));
    else if (name === "tab" || name === "line-break") write(name === "tab" ? "\t" : "\n");
  };
  const close = (name: string) => {
    if (ASIDES.has(name)) return asides--;
    if (asides || state !== "inside") return;
    if (name === "p") inParagraph = false;
    else if (name === "table") state = "after";
    else if (name === "table-row") {
      if ((size += fields.length * repeats * FIELD_BYTES) > MAX_FILE_BYTES) throw unpacksTooLarge(zip.source);
      if (fields.length) ready.push([{ fields, line }, repeats]);
      line += repeats;
    } else if (name.endsWith("table-cell")) {
      const from = column, field = name === "table-cell" ? toField(attributes, decode(paragraphs.join("\n"))) : null;
      column += count(attributes["table:number-columns-repeated"]);
      if (isEmpty(field)) return;
      if (column > MAX_COLUMNS) throw tooWide(zip.source);
      for (let at = from; at < column; at++) fields[at] = field;
      merges.add(from, line, line + count(attributes["table:number-rows-spanned"]) - 1);
    }
  };
  for await (const _ of parsePart(zip, CONTENT, { open, close, text: write }, progress)) {
    for (const [{ fields, line }, repeats] of ready.splice(0)) {
      for (let at = 0; at < repeats; at++) yield [{ fields: at ? [...fields] : fields, line: line + at }];
    }
    if (state as string === "after") return;
  }
}

/** `shown` is the text on the screen, which alone has the zeros of a code and the decimals of a whole amount. */
function toField(attributes: Attributes, shown: string): Field {
  const { "office:value-type": type, "office:value": saved = "", "table:formula": formula } = attributes;
  if (attributes["calcext:value-type"] === "error") return "#N/A";
  if (formula && !type && !shown) return decode(formula).replace(/^\w*:?=?/, "=");
  if (type === "boolean") return attributes["office:boolean-value"] === "true";
  if (type === "date") {
    const [day, time = "00:00:00"] = (attributes["office:date-value"] ?? shown).split("T");
    return time === "00:00:00" && !shown.includes(":") ? day : `${day} ${time}`;
  }
  if (type === "time") {
    const [found, days = 0, hours = 0, minutes = 0, seconds = 0] =
      DURATION.exec(attributes["office:time-value"] ?? "") ?? [];
    return found ? duration(Math.round((((+days * 24 + +hours) * 60 + +minutes) * 60 + +seconds) * 1000)) : shown;
  }
  const value = saved ? Number(saved) : NaN;
  if (type === "string" || Number.isNaN(value)) return shown || decode(attributes["office:string-value"]);
  if (/^0\d[\d-]*$/.test(shown)) return shown;
  if (/^-?\d{16,19}$/.test(saved)) return { rawJSON: saved };
  const unit = type === "percentage" ? "%" : unitIn(shown.replace("%", "")) ?? attributes["office:currency"];
  return unit || /[.,]0{1,2}(?!\d)/.test(shown) ? { value, unit } : value;
}
