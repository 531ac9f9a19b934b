import { type Document, documentOf, listOfPages, type Progress } from "../document.ts";
import { linksIn } from "../links.ts";
import { Writer } from "../markdown/writer.ts";
import { PdfFile, type Sheet } from "./file.ts";
import { bodySize, bookmarked, prominent, TITLE, type Titles } from "./headings.ts";
import { charsOf } from "./layout/lines.ts";
import { type Block, blocksOf } from "./layout/page.ts";
import { mendBrokenWords, repeatHeaders, withoutRunningHeads } from "./tidy.ts";

const FAULTS = {
  damaged: "Damaged, and left out",
  broken: "Partly damaged, so text may be missing or wrong",
  scanned: "Scanned or only pictures, whose words are not read",
  blank: "No text can be read, so blank, drawn as shapes or damaged",
  garbled: "Set in a font that does not say which characters it draws, so partly garbled",
};
type Fault = keyof typeof FAULTS;

/** A scan often has a stamp or a page number added as text. */
const MAX_STAMP_CHARS = 60;

export async function readPdf(bytes: Uint8Array, progress?: Progress): Promise<Document> {
  const file = await PdfFile.open(bytes), broken = file.brokenPages();
  const faults = new Map<Fault, number[]>(), links = new Set<string>();
  let reported = performance.now();
  const drawn = Array.from({ length: file.pageCount }, (_, index) => {
    if (performance.now() - reported > 1000) {
      progress?.(index, file.pageCount);
      reported = performance.now();
    }
    const sheet = file.sheet(index), blocks = sheet ? blocksOf(sheet) : [];
    const fault = broken.has(index) ? blocks.length ? "broken" : "damaged" : faultOf(sheet, blocks);
    if (fault) faults.getOrInsert(fault, []).push(index + 1);
    for (const { link } of sheet?.marks ?? []) if (link) links.add(link.href);
    return blocks;
  });
  const body = bodySize(drawn), pages = withoutRunningHeads(drawn, body), bookmarks = file.bookmarks();
  repeatHeaders(pages);
  mendBrokenWords(pages.flat());
  const titles = bookmarked(pages, bookmarks);
  // Some files have one bookmark for the whole, or one that only numbers each page.
  const isOutlined = [...titles.keys()].filter(({ text }) => text).length > 1;
  const out = write(pages, isOutlined ? titles : new Map([...prominent(pages, body), ...titles]));
  // A paper's bookmarks start at "Abstract", below its title.
  const candidates = [...prominent(pages.slice(0, 1), body, TITLE).values(), ...out.headings];
  return documentOf(out.text, {
    title: file.title || (candidates.find(({ level }) => level === 1)?.title ?? ""),
    headings: out.headings,
    pages: out.pages,
    links: [...links.union(new Set(linksIn(out.text)))],
    notes: [...faults].map(([fault, numbers]) => `${FAULTS[fault]}: ${listOfPages(numbers)}`).concat(file.notes()),
    unreadable: drawn.flat().length
      ? undefined
      : faults.has("scanned")
      ? "is a scan: its pages are images, with no text"
      : "has no text: its pages are blank, drawn as shapes or damaged",
  });
}

function faultOf(sheet: Sheet | undefined, blocks: Block[]): Fault | undefined {
  if (!sheet) return "damaged";
  const chars = charsOf(blocks);
  if (chars ? chars < MAX_STAMP_CHARS && sheet.pictured > 0.7 * sheet.area : sheet.pictured) return "scanned";
  return !chars ? "blank" : sheet.unknown > 0.2 ? "garbled" : undefined;
}

function write(pages: Block[][], titles: Titles): Writer {
  const out = new Writer();
  for (const blocks of pages) {
    out.startPage();
    for (const block of blocks) {
      const { isItem, text } = block, heading = titles.get(block);
      if (heading) {
        out.heading(heading.level, heading.title, text && `${"#".repeat(heading.level)} ${text.replaceAll("\n", " ")}`);
      } else if (isItem) out.indented("- ", "  ", () => out.add(text, true));
      else out.add(text);
    }
  }
  return out;
}
