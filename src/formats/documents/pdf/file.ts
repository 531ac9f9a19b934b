// An open PDF: its title, its bookmarks, and what is drawn on each page.
import { ToolError } from "../../../core/errors.ts";
import { damaged, needsPassword } from "../document.ts";
import { type Annotations, annotationsOf } from "./annotations.ts";
import { type Drawings, drawingsOf } from "./drawings.ts";
import { type Glyphs, glyphsOf } from "./glyphs.ts";
import { Pdfium } from "./pdfium.ts";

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

export class PdfFile {
  readonly pageCount: number;
  readonly title: string;
  #file: number;
  #form: number;

  static async open(bytes: Uint8Array): Promise<PdfFile> {
    return new PdfFile(await Pdfium.start(), bytes);
  }

  private constructor(private pdfium: Pdfium, bytes: Uint8Array) {
    const { c } = pdfium;
    this.#file = c.FPDF_LoadMemDocument(pdfium.copyIn(bytes), bytes.length, 0);
    if (!this.#file && [WRONG_PASSWORD, UNKNOWN_SECURITY].includes(c.FPDF_GetLastError())) throw needsPassword("PDF");
    this.pageCount = c.FPDF_GetPageCount(this.#file);
    if (!this.pageCount) throw damaged("PDF", "no page can be found in it");
    if (this.pageCount > MAX_PAGES) {
      throw new ToolError("too_large", `The PDF has more than ${MAX_PAGES} pages`, { hint: "Split it first" });
    }
    this.title = pdfium.string("FPDF_GetMetaText", [this.#file, pdfium.key("Title")]);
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
