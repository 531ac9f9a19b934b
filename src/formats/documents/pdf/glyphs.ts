// The characters of a page, each with its place and font.
import { between, type Font, standingOn, turned, widthOf, type Word } from "./geometry.ts";
import type { Pdfium } from "./pdfium.ts";

/** The direction of text that is neither level nor upright, such as a watermark. The others are quarter turns. */
export const SLANTED = 4;

export interface Glyphs {
  /** By their direction, each as a reader of that direction sees it. */
  byTurns: Word[][];
  /** The share of them whose font does not say which character they are. */
  unknown: number;
}

type Setting = { font: Font; size: number; turns: number };

const BOLD = /bold|black|heavy|demi|-medi$|\.B$|^(\w{6}\+)?(CM|SF)BX/i;
const MONO = /courier|mono(?!type)|consol|menlo|MonL|CM\w?TT/i;
/** PDFium's stand-ins for a hyphen at the end of a line. */
const LINE_END_HYPHENS = [2, 0xfffe];
const UPRIGHT_SCRIPT = /[\u3000-\u9fff\uff00-\uffef]/;
/** Ligatures, Arabic's joined forms, and the radicals that some fonts give for Chinese characters. */
const VARIANT = /[\u2f00-\u2fdf\ufb00-\ufdff\ufe70-\ufefc]/;

export function glyphsOf(pdfium: Pdfium, page: number): Glyphs {
  const { c, out } = pdfium, text = c.FPDFText_LoadPage(page), count = c.FPDFText_CountChars(text);
  c.FPDF_GetPageBoundingBox(page, out);
  const sheet = between(pdfium.float(0), pdfium.float(1), pdfium.float(2), pdfium.float(3));
  const byTurns: Word[][] = [[], [], [], [], []], fonts = new Map<number, Font>();
  let object = 0, setting: Setting | undefined, last: Word | undefined, unknown = 0;
  for (let order = 0; order < count; order++) {
    const code = c.FPDFText_GetUnicode(text, order), char = spell(code);
    if (char === " ") {
      // PDFium guesses at the ends of lines, and takes a raised digit for one.
      if (last && code !== 10 && code !== 13) last.spaced = true;
      continue;
    }
    const owner = c.FPDFText_GetTextObject(text, order);
    if (owner !== object || !setting) setting = settingOf(pdfium, text, order, object = owner, fonts);
    if (char > "~" && c.FPDFText_HasUnicodeMapError(text, order) > 0) unknown++;
    c.FPDFText_GetLooseCharBox(text, order, out + 16);
    c.FPDFText_GetCharOrigin(text, order, out, out + 8);
    const box = between(pdfium.float(4), pdfium.float(5), pdfium.float(6), pdfium.float(7));
    if (box.right < sheet.left || box.left > sheet.right || box.bottom < sheet.top || box.top > sheet.bottom) continue;
    const { turns, font } = setting, x = pdfium.double(0), y = pdfium.double(1);
    const { left, right } = turned(box, turns), base = [-y, x, y, -x, -y][turns];
    // A font of bitmaps has a scale of its own, so its stated size may be anything.
    const size = right - left > 3 * setting.size && setting.size < 2 ? 10 : setting.size;
    // Only a typewriter gives these letters so much room, unless they share it in a ligature.
    const isAlone = last && left > last.left + 1 && turns !== SLANTED;
    if ((char === "i" || char === "l") && isAlone && right - left > 0.51 * size) font.mono = true;
    const { top, bottom } = standingOn(base, size);
    byTurns[turns].push(last = { text: char, left, right, top, bottom, base, size, order, spaced: false, font });
  }
  c.FPDFText_ClosePage(text);
  moveVertical(byTurns);
  return { byTurns, unknown: unknown / (count || 1) };
}

function spell(code: number): string {
  if (code > 32 && code < 127) return String.fromCharCode(code);
  if (LINE_END_HYPHENS.includes(code)) return "-";
  const char = code > 0x10ffff ? "\ufffd" : String.fromCodePoint(code);
  if (/[\s\u200b]/.test(char)) return " ";
  return /\p{Cc}/u.test(char) ? "\ufffd" : VARIANT.test(char) ? char.normalize("NFKC") : char;
}

function settingOf(pdfium: Pdfium, text: number, index: number, object: number, fonts: Map<number, Font>): Setting {
  const { c, out } = pdfium, stated = c.FPDFText_GetFontSize(text, index);
  c.FPDFText_GetMatrix(text, index, out);
  const [xx, xy, yx, yy] = pdfium.floats(4).map((value) => value * stated);
  const quarters = Math.atan2(xy, xx) / (Math.PI / 2), nearest = Math.round(quarters);
  const font = fonts.getOrInsertComputed(c.FPDFTextObj_GetFont(object), (font) => {
    const name = pdfium.string("FPDFFont_GetBaseFontName", [font], "utf-8");
    return { bold: BOLD.test(name), mono: MONO.test(name) };
  });
  const size = Math.abs(xx * yy - xy * yx) / Math.hypot(xx, xy) || 1;
  return { font, size, turns: Math.abs(quarters - nearest) < 0.1 ? (nearest + 4) % 4 : SLANTED };
}

/** Chinese and Japanese may run down the page while each character stands upright. */
function moveVertical(byTurns: Word[][]): void {
  const level = byTurns[0];
  const stacked = level.filter((glyph, at) => {
    const drop = glyph.base - level[at - 1]?.base;
    return drop > 0.8 * glyph.size && drop < 1.2 * glyph.size && UPRIGHT_SCRIPT.test(glyph.text) &&
      Math.abs(glyph.left - level[at - 1].left) < widthOf(glyph) / 2;
  });
  if (stacked.length < 4 || stacked.length < level.length / 2) return;
  for (const glyph of level.splice(0)) {
    const box = turned(glyph, 3);
    byTurns[3].push({ ...glyph, ...box, base: box.bottom, spaced: false });
  }
  byTurns[3].sort((a, b) => a.order - b.order);
}
