// What lies over a page and is no part of its own text: links, a form's values, typed words, strokes and comments.
import { decodeXML } from "entities/decode";
import { absoluteLink } from "../links.ts";
import type { Link } from "../markdown/inline.ts";
import { between, type Box } from "./geometry.ts";
import type { Pdfium } from "./pdfium.ts";

export interface Typed extends Box {
  text: string;
  /** What a form calls this value. */
  name?: string;
}

export interface Annotations {
  /** Each area is a link, or else is struck. */
  marks: (Box & { link?: Link })[];
  typed: Typed[];
  comments: string[];
  /** Whether some have only a drawing of their words, which is read once they are flattened into the page. */
  hasDrawn?: boolean;
}

export interface Handles {
  file: number;
  form: number;
  page: number;
}

const LINK = 2, FREE_TEXT = 3, STRIKE_OUT = 12, STAMP = 13, POPUP = 16, WIDGET = 20;
const PUSH_BUTTON = 1, CHECK_BOX = 2, RADIO_BUTTON = 3;
const HIDDEN = 2 | 32, PASSWORD = 1 << 13;

/** Each is hidden once it is read, so that flattening the page cannot repeat it. */
export function annotationsOf(pdfium: Pdfium, { file, form, page }: Handles): Annotations {
  const { c, out } = pdfium, found: Annotations = { marks: [], typed: [], comments: [] };
  for (let n = 0; n < c.FPDFPage_GetAnnotCount(page); n++) {
    const one = c.FPDFPage_GetAnnot(page, n), type = c.FPDFAnnot_GetSubtype(one);
    if (c.FPDFAnnot_GetFlags(one) & HIDDEN || type === POPUP) continue;
    c.FPDFAnnot_SetFlags(one, HIDDEN);
    if (type === LINK) {
      const action = c.FPDFLink_GetAction(c.FPDFAnnot_GetLink(one));
      const href = absoluteLink(
        pdfium.string("FPDFAction_GetURIPath", [file, action], "utf-8").replace(/^(?=www\.)/, "http://"),
      );
      // A link that runs over two lines may be two in the file.
      const link = href && found.marks.at(-1)?.link?.href === href ? found.marks.at(-1)!.link : href && { href };
      if (link) found.marks.push(...areasOf(pdfium, one).map((box) => ({ ...box, link })));
    } else if (type === WIDGET || type === FREE_TEXT || type === STAMP) {
      const text = type === WIDGET ? valueOf(pdfium, form, one) : type === FREE_TEXT ? wordsOf(pdfium, one) : "";
      const name = pdfium.string("FPDFAnnot_GetFormFieldAlternateName", [form, one]) ||
        pdfium.string("FPDFAnnot_GetFormFieldName", [form, one]);
      c.FPDFAnnot_GetRect(one, out);
      if (text) found.typed.push({ ...boxAt(pdfium, 0, 2), text, name });
      else if (text === "") found.hasDrawn = Boolean(c.FPDFAnnot_SetFlags(one, 0));
    } else {
      if (type === STRIKE_OUT) found.marks.push(...areasOf(pdfium, one));
      const comment = wordsOf(pdfium, one);
      if (comment) found.comments.push(comment);
    }
    c.FPDFPage_CloseAnnot(one);
  }
  return found;
}

/** Some programs store them only as XHTML. */
function wordsOf(pdfium: Pdfium, annotation: number): string {
  const stored = (key: string) => pdfium.string("FPDFAnnot_GetStringValue", [annotation, pdfium.key(key)]);
  return stored("Contents") || decodeXML(stored("RC").replace(/<(\/p|br)\b/g, " $&").replace(/<[^<>]*>/g, "")).trim();
}

function boxAt(pdfium: Pdfium, first: number, second: number): Box {
  return between(pdfium.float(first), pdfium.float(first + 1), pdfium.float(second), pdfium.float(second + 1));
}

/** One that runs over several lines has an area on each. */
function areasOf(pdfium: Pdfium, annotation: number): Box[] {
  const { c, out } = pdfium;
  const areas = Array.from({ length: c.FPDFAnnot_CountAttachmentPoints(annotation) }, (_, n) => {
    c.FPDFAnnot_GetAttachmentPoints(annotation, n, out);
    const [x1, y1, x2, y2, x3, y3] = pdfium.floats(6);
    return between(Math.min(x1, x2, x3), Math.min(y1, y2, y3), Math.max(x1, x2, x3), Math.max(y1, y2, y3));
  });
  c.FPDFAnnot_GetRect(annotation, out);
  return areas.length ? areas : [boxAt(pdfium, 0, 2)];
}

/** Undefined for what must not be shown. */
function valueOf(pdfium: Pdfium, form: number, widget: number): string | undefined {
  const { c } = pdfium, type = c.FPDFAnnot_GetFormFieldType(form, widget);
  if (type === PUSH_BUTTON || c.FPDFAnnot_GetFormFieldFlags(form, widget) & PASSWORD) return undefined;
  if (type === CHECK_BOX || type === RADIO_BUTTON) {
    const state = pdfium.string("FPDFAnnot_GetStringValue", [widget, pdfium.key("AS")]);
    return (state ? state !== "Off" : c.FPDFAnnot_IsChecked(form, widget)) ? "[x]" : "[ ]";
  }
  const options = Array.from({ length: Math.max(c.FPDFAnnot_GetOptionCount(form, widget), 0) }, (_, n) => n);
  return options.filter((n) => c.FPDFAnnot_IsOptionSelected(form, widget, n))
    .map((n) => pdfium.string("FPDFAnnot_GetOptionLabel", [form, widget, n])).join(", ") ||
    pdfium.string("FPDFAnnot_GetFormFieldValue", [form, widget]);
}
