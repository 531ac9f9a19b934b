// An open PDF: its title, its bookmarks, and what is drawn on each page.
import { ToolError } from "../../../core/errors.ts";
import { damaged, needsPassword } from "../document.ts";
import { type Annotations, annotationsOf } from "./annotations.ts";
import { type Drawings, drawingsOf } from "./drawings.ts";
import { type Glyphs, glyphsOf } from "./glyphs.ts";
import { Pdfium } from "./pdfium.ts";
import { hasBrokenStream } from "./streams.ts";

export interface Sheet extends Annotations, Drawings, Glyphs {
  /** In square points. */
  area: number;
}

export interface Bookmark {
  level: number;
  title: string;
  /** From 0, or -1 where it leads nowhere. */
  page: number;
  /** The point on the page that it leads to, if it names one. */
  x?: number;
  y?: number;
}

const WRONG_PASSWORD = 4, UNKNOWN_SECURITY = 5;
const FULL_XFA = 2;
const MAX_BOOKMARKS = 20_000, MAX_PAGES = 20_000;
const MAX_COPIED_BYTES = 8 << 20;
/** What programs write where the author gave no title. */
const NO_TITLE =
  /^(untitled|\(anonymous\)|Microsoft (Word|PowerPoint) - .*|.*\.(docx?|pptx?|xlsx?|odt|rtf|dvi|indd|pdf))$/i;

export class PdfFile {
  readonly pageCount: number;
  readonly title: string;
  #file: number;
  #form: number;

  static async open(bytes: Uint8Array): Promise<PdfFile> {
    return new PdfFile(await Pdfium.start(), bytes);
  }

  private constructor(private pdfium: Pdfium, private bytes: Uint8Array) {
    const { c } = pdfium;
    this.#file = c.FPDF_LoadMemDocument(pdfium.copyIn(bytes), bytes.length, 0);
    if (!this.#file && [WRONG_PASSWORD, UNKNOWN_SECURITY].includes(c.FPDF_GetLastError())) throw needsPassword("PDF");
    this.pageCount = c.FPDF_GetPageCount(this.#file);
    if (!this.pageCount) throw damaged("PDF", "no page can be found in it");
    if (this.pageCount > MAX_PAGES) {
      throw new ToolError("too_large", `The PDF has more than ${MAX_PAGES} pages`, { hint: "Split it first" });
    }
    this.title = pdfium.string("FPDF_GetMetaText", [this.#file, pdfium.key("Title")]).replace(NO_TITLE, "");
    this.#form = c.PDFiumExt_InitFormFillEnvironment(this.#file, c.PDFiumExt_OpenFormFillInfo());
  }

  /** Undefined for a page that is damaged. */
  sheet(index: number): Sheet | undefined {
    try {
      return this.#sheet(index);
    } catch (error) {
      if (error instanceof WebAssembly.RuntimeError) return undefined;
      throw error;
    }
  }

  #sheet(index: number): Sheet | undefined {
    const { pdfium, pdfium: { c } } = this;
    let page = c.FPDF_LoadPage(this.#file, index);
    if (!page) return undefined;
    c.FORM_OnAfterLoadPage(page, this.#form);
    const annotations = annotationsOf(pdfium, { file: this.#file, form: this.#form, page });
    c.FORM_OnBeforeClosePage(page, this.#form);
    if (annotations.hasDrawn) {
      c.FPDFPage_Flatten(page, 0);
      c.FPDF_ClosePage(page);
      page = c.FPDF_LoadPage(this.#file, index);
    }
    const area = c.FPDF_GetPageWidth(page) * c.FPDF_GetPageHeight(page);
    const sheet = { ...annotations, ...drawingsOf(pdfium, page), ...glyphsOf(pdfium, page), area };
    c.FPDF_ClosePage(page);
    return sheet;
  }

  /** The pages, from 0, that draw on a broken stream. To be asked before any is read, since that may change it. */
  brokenPages(): Set<number> {
    const search = (first: number, count: number): number[] => {
      const fits = count === 1 || this.bytes.length * count / this.pageCount < MAX_COPIED_BYTES;
      if (fits && this.#isSound(first, count)) return [];
      const half = count >> 1;
      return half ? [...search(first, half), ...search(first + half, count - half)] : [first];
    };
    return new Set(hasBrokenStream(this.bytes) ? search(0, this.pageCount) : []);
  }

  /** A copy of some pages holds only the streams that they use, and is not encrypted. */
  #isSound(first: number, count: number): boolean {
    const { pdfium, pdfium: { c } } = this, copy = c.FPDF_CreateNewDocument(), writer = c.PDFiumExt_OpenFileWriter();
    const isCopied = c.FPDF_ImportPages(copy, this.#file, pdfium.key(`${first + 1}-${first + count}`), 0);
    c.PDFiumExt_SaveAsCopy(copy, writer);
    c.FPDF_CloseDocument(copy);
    const size = c.PDFiumExt_GetFileWriterSize(writer), at = c.malloc(size);
    c.PDFiumExt_GetFileWriterData(writer, at, size);
    const isSound = isCopied > 0 && !hasBrokenStream(new Uint8Array(c.memory.buffer, at, size));
    c.PDFiumExt_CloseFileWriter(writer);
    c.free(at);
    return isSound;
  }

  /** What the file holds besides its pages. */
  notes(): string[] {
    const { c } = this.pdfium, attached = c.FPDFDoc_GetAttachmentCount(this.#file);
    return [
      ...c.FPDF_GetFormType(this.#file) === FULL_XFA
        ? ["This is an XFA form, whose fields and values are not read"]
        : [],
      ...attached > 0 ? [`Files attached to the PDF are not read: it has ${attached}`] : [],
    ];
  }

  bookmarks(): Bookmark[] {
    const { pdfium, pdfium: { c } } = this, file = this.#file;
    // A damaged outline may lead back to itself.
    const found = new Map<number, Bookmark>();
    const visit = (parent: number, level: number) => {
      let mark = c.FPDFBookmark_GetFirstChild(file, parent);
      for (; mark && !found.has(mark) && found.size < MAX_BOOKMARKS; mark = c.FPDFBookmark_GetNextSibling(file, mark)) {
        const title = pdfium.string("FPDFBookmark_GetTitle", [mark]).replace(/\s+/g, " ");
        found.set(mark, { level, title, ...this.#placeOf(c.FPDFBookmark_GetDest(file, mark)) });
        if (level < 6) visit(mark, level + 1);
      }
    };
    visit(0, 1);
    return [...found.values()].filter(({ title }) => title);
  }

  #placeOf(destination: number): Pick<Bookmark, "page" | "x" | "y"> {
    const { pdfium, pdfium: { c, out } } = this, page = c.FPDFDest_GetDestPageIndex(this.#file, destination);
    const hasPoint = c.FPDFDest_GetLocationInPage(destination, ...[0, 4, 8, 12, 16, 20].map((at) => out + at));
    const [hasX, hasY, , x, y] = hasPoint ? pdfium.floats(5) : [];
    return { page, x: hasX ? x : undefined, y: hasY ? -y : undefined };
  }
}
