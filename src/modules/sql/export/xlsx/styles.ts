import { invalid } from "../../../../core/errors.ts";
import { quote } from "../../../../core/json.ts";
import { escape, MAIN } from "./xml.ts";

export const HEADER = 1;
export const HEADER_ON_RIGHT = 2;
const FIRST_FREE_STYLE = 3;
/** Lower numbers are Excel's own formats. */
const FIRST_FREE_FORMAT = 164;
/** Excel takes a whole workbook for damaged if a format leaves a quote or a bracket open, or has five sections. */
const FORMAT_CODE = /^(?:(?:"[^"]*"|\[[^\]]*\]|[\\_*].|[^"[\]\\_*;])*(?:;|$)){1,4}$/u;

export function checkFormat(column: string, code: string): void {
  if (code && code.length <= 255 && !/\p{Cc}/u.test(code) && FORMAT_CODE.test(code)) return;
  throw invalid(
    `The format for ${quote(column)}, ${quote(code)}, is not an Excel number format`,
    'Use one such as "#,##0.00", "0.0%" or "d mmm yyyy"',
  );
}

/** A workbook's styles: plain, the header's, and one for each number format. */
export class Styles {
  #byFormat = new Map<string, number>();

  for(format: string): number {
    if (!this.#byFormat.has(format)) this.#byFormat.set(format, FIRST_FREE_STYLE + this.#byFormat.size);
    return this.#byFormat.get(format)!;
  }

  xml(): string {
    const codes = [...this.#byFormat.keys()];
    const formats = codes.map((code, at) =>
      `<numFmt numFmtId="${FIRST_FREE_FORMAT + at}" formatCode="${escape(code)}"/>`
    );
    const plain = (format: number, more = "") => `<xf numFmtId="${format}" fontId="0" fillId="0" borderId="0"${more}/>`;
    const header = (alignment: string) =>
      `<xf numFmtId="0" fontId="1" fillId="2" borderId="0" xfId="0" applyFont="1" applyFill="1" applyAlignment="1">` +
      `<alignment ${alignment}/></xf>`;
    const font = (bold: string) => `<font>${bold}<sz val="11"/><name val="Calibri"/><family val="2"/></font>`;
    const fill = (type: string, colour = "") =>
      `<fill><patternFill patternType="${type}">${colour}</patternFill></fill>`;
    const parts = [
      formats.length ? list("numFmts", formats) : "",
      list("fonts", [font(""), font("<b/>")]),
      list("fills", [fill("none"), fill("gray125"), fill("solid", '<fgColor rgb="FFE8EDF3"/>')]),
      list("borders", ["<border><left/><right/><top/><bottom/><diagonal/></border>"]),
      list("cellStyleXfs", [plain(0)]),
      list("cellXfs", [
        plain(0, ' xfId="0"'),
        header('horizontal="left"'),
        // The indent keeps the name clear of its filter button.
        header('horizontal="right" indent="2"'),
        ...codes.map((_, at) => plain(FIRST_FREE_FORMAT + at, ' xfId="0" applyNumberFormat="1"')),
      ]),
      list("cellStyles", ['<cellStyle name="Normal" xfId="0" builtinId="0"/>']),
    ];
    return `<styleSheet xmlns="${MAIN}">${parts.join("")}</styleSheet>`;
  }
}

function list(tag: string, items: string[]): string {
  return `<${tag} count="${items.length}">${items.join("")}</${tag}>`;
}
