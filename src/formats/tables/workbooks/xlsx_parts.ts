// What a workbook's sheets share: their names, the calendar, the number formats and the table of strings.
import { posix } from "node:path";
import { EXPORTER } from "../formats.ts";
import { tooLarge } from "../table.ts";
import { type Look, lookOf } from "./number_formats.ts";
import { type Attributes, decode, parsePart, parseWhole } from "./xml.ts";
import type { Zip } from "./zip.ts";

/** The strings are held in memory while a sheet is read. */
const MAX_STRINGS_BYTES = 128 << 20;
const PLAIN_STRING = /<si><t(?: xml:space="preserve")?>([^<]*)<\/t><\/si>/y;

export class XlsxParts {
  /** The part that holds each worksheet, by name. */
  readonly sheets = new Map<string, string>();
  /** Old Mac workbooks count days from 1904. */
  from1904 = false;
  /** Whether the program that wrote it asks for its formulas to be computed. */
  awaitsComputing = false;
  /** Whether Holdall was the last to save it. */
  isExport = false;

  private constructor(readonly zip: Zip, private links: Link[]) {}

  static async open(zip: Zip): Promise<XlsxParts> {
    const main = (await linksOf(zip, "")).find(({ type }) => type === "officeDocument")?.part ?? "xl/workbook.xml";
    const book = new XlsxParts(zip, await linksOf(zip, main));
    await parseWhole(zip, main, {
      open: (name, attributes) => {
        if (name === "fileVersion") book.isExport = attributes().appName === EXPORTER;
        if (name === "workbookPr") book.from1904 ||= /^(1|true)$/.test(attributes().date1904 ?? "");
        if (name === "calcPr") book.awaitsComputing = /^(1|true)$/.test(attributes().fullCalcOnLoad ?? "");
        if (name !== "sheet") return;
        const id = Object.entries(attributes()).find(([key]) => key.endsWith(":id"))?.[1];
        const link = book.links.find((link) => link.id === id && link.type === "worksheet");
        if (link) book.sheets.set(decode(attributes().name), link.part);
      },
    });
    return book;
  }

  /** Leaves out the empty sheets that spreadsheets add unasked. */
  async usedSheets(): Promise<string[]> {
    const used = new Set<string>();
    for (const [sheet, part] of this.sheets) {
      const open = (name: string) => (name === "v" || name === "is") && used.add(sheet);
      for await (const _ of parsePart(this.zip, part, { open })) if (used.has(sheet)) break;
    }
    return [...used];
  }

  async strings(): Promise<string[]> {
    const part = this.#part("sharedStrings");
    if (!part) return [];
    if (this.zip.sizeOf(part)! > MAX_STRINGS_BYTES) {
      const hint = "Save the sheet as .csv";
      throw tooLarge(this.zip.source, `it holds over ${MAX_STRINGS_BYTES >> 20} MB of text`, hint);
    }
    const strings: string[] = [];
    const text = new FieldText();
    await parseWhole(this.zip, part, {
      open: (name) => text.open(name),
      text: (piece) => text.add(piece),
      close: (name) => name === "si" ? strings.push(decode(text.take())) : text.close(name),
      usual: {
        start: "<si>",
        read(xml, at) {
          PLAIN_STRING.lastIndex = at;
          const found = PLAIN_STRING.exec(xml);
          if (found) strings.push(decode(found[1]));
          return found ? PLAIN_STRING.lastIndex : at;
        },
      },
    });
    return strings;
  }

  /** How each field style shows a number. */
  async looks(): Promise<Look[]> {
    const part = this.#part("styles");
    const codes = new Map<number, string>();
    const ids: number[] = [];
    let inStyles = false;
    const open = (name: string, attributes: () => Attributes) => {
      if (name === "cellXfs") inStyles = true;
      else if (name === "xf" && inStyles) ids.push(Number(attributes().numFmtId));
      else if (name === "numFmt" && !ids.length) {
        codes.set(Number(attributes().numFmtId), decode(attributes().formatCode));
      }
    };
    if (part) await parseWhole(this.zip, part, { open, close: (name) => inStyles &&= name !== "cellXfs" });
    return ids.map((id) => lookOf(id, codes.get(id)));
  }

  #part(type: string): string | undefined {
    return this.links.find((link) => link.type === type && this.zip.sizeOf(link.part))?.part;
  }
}

/** Gathers the text of a field or a shared string, without the pronunciation guides that Japanese ones carry. */
export class FieldText {
  #text = "";
  #inText = false;
  #inGuide = false;

  open(name: string): void {
    if (name === "rPh") this.#inGuide = true;
    // Some programs write a value, and then the same as inline text.
    if (name === "is") this.#text = "";
    if (name === "v" && this.#text) return;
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

async function linksOf(zip: Zip, owner: string): Promise<Link[]> {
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
  if (zip.sizeOf(list)) await parseWhole(zip, list, { open });
  return links;
}
