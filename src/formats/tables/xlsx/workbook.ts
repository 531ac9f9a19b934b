// What a workbook's sheets share: their names, the calendar, the number formats and the table of strings.
import { posix } from "node:path";
import { unreadable } from "../table.ts";
import { type Look, lookOf } from "./number_formats.ts";
import { type Attributes, decode, parsePart, parseWhole } from "./xml.ts";
import { type Source, Zip } from "./zip.ts";

/** The strings are held in memory while a sheet is read. */
const MAX_STRINGS_BYTES = 128 << 20;

export class Workbook {
  readonly zip: Zip;
  /** The part that holds each worksheet, by name. */
  readonly sheets = new Map<string, string>();
  /** Old Mac workbooks count days from 1904. */
  from1904 = false;
  #links: Link[];

  constructor(private source: Source) {
    const zip = this.zip = new Zip(source);
    const main = linksOf(zip, "").find(({ type }) => type === "officeDocument")?.part ?? "xl/workbook.xml";
    this.#links = linksOf(zip, main);
    parseWhole(zip, main, {
      open: (name, attributes) => {
        if (name === "workbookPr") this.from1904 ||= /^(1|true)$/.test(attributes().date1904 ?? "");
        if (name !== "sheet") return;
        const id = Object.entries(attributes()).find(([key]) => key.endsWith(":id"))?.[1];
        const link = this.#links.find((link) => link.id === id && link.type === "worksheet");
        if (link) this.sheets.set(decode(attributes().name), link.part);
      },
    });
  }

  /** Leaves out the empty sheets that spreadsheets add unasked. */
  usedSheets(): string[] {
    return [...this.sheets].filter(([, part]) => {
      let used = false;
      const open = (name: string) => used ||= name === "v" || name === "is";
      return parsePart(this.zip, part, { open }).some(() => used);
    }).map(([name]) => name);
  }

  strings(): string[] {
    const part = this.#part("sharedStrings");
    if (!part) return [];
    if (this.zip.sizeOf(part)! > MAX_STRINGS_BYTES) {
      const hint = "Save the sheet as .csv";
      throw unreadable(this.source, `it holds over ${MAX_STRINGS_BYTES >> 20} MB of text`, { code: "too_large", hint });
    }
    const strings: string[] = [];
    const text = new CellText();
    parseWhole(this.zip, part, {
      open: (name) => text.open(name),
      text: (piece) => text.add(piece),
      close: (name) => name === "si" ? strings.push(decode(text.take())) : text.close(name),
    });
    return strings;
  }

  /** How each cell style shows a number. */
  looks(): Look[] {
    const part = this.#part("styles");
    const codes = new Map<number, string>();
    const ids: number[] = [];
    let inCellStyles = false;
    const open = (name: string, attributes: () => Attributes) => {
      if (name === "cellXfs") inCellStyles = true;
      else if (name === "xf" && inCellStyles) ids.push(Number(attributes().numFmtId));
      else if (name === "numFmt" && !ids.length) {
        codes.set(Number(attributes().numFmtId), decode(attributes().formatCode));
      }
    };
    if (part) parseWhole(this.zip, part, { open, close: (name) => inCellStyles &&= name !== "cellXfs" });
    return ids.map((id) => lookOf(id, codes.get(id)));
  }

  #part(type: string): string | undefined {
    return this.#links.find((link) => link.type === type && this.zip.sizeOf(link.part))?.part;
  }
}

/** Gathers the text of a cell or a shared string, without the pronunciation guides that Japanese ones carry. */
export class CellText {
  #text = "";
  #inText = false;
  #inGuide = false;

  open(name: string): void {
    if (name === "rPh") this.#inGuide = true;
    this.#inText = (name === "t" || name === "v") && !this.#inGuide;
  }

  add(piece: string): void {
    if (this.#inText) this.#text += piece;
  }

  close(name: string): void {
    if (name === "rPh") this.#inGuide = false;
    this.#inText = false;
  }

  take(): string {
    const text = this.#text;
    this.#text = "";
    return text;
  }
}

interface Link {
  id?: string;
  type: string;
  part: string;
}

function linksOf(zip: Zip, owner: string): Link[] {
  const folder = posix.dirname(owner);
  const list = posix.join(folder, "_rels", `${posix.basename(owner)}.rels`);
  const links: Link[] = [];
  const open = (name: string, attributes: () => Attributes) => {
    if (name !== "Relationship") return;
    const { Id, Type = "", Target } = attributes();
    const target = decode(Target);
    links.push({
      id: Id,
      type: posix.basename(Type),
      part: target[0] === "/" ? target.slice(1) : posix.join(folder, target),
    });
  };
  if (zip.sizeOf(list)) parseWhole(zip, list, { open });
  return links;
}
