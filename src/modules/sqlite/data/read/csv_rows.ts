// Splits text into rows with Papa Parse, after evening out what people's files hold and the format does not allow.
// @ts-types="@types/papaparse"
import Papa from "papaparse";
import type { Row } from "./header.ts";
import { countLineEnds } from "./text.ts";

const QUOTED = `"[^"]*(?:""[^"]*)*(?:"|$)`;

export interface Split {
  rows: Row[];
  /** The line of the first row whose quotes do not pair up. `rows` ends before it. */
  badQuote?: number;
}

/** Takes whole lines, and holds back a row whose quoted cell goes on in the next piece. */
export class RowSplitter {
  /** The line on which the next row starts. */
  line = 1;
  held = "";
  #padding: RegExp;
  #strayQuotes: RegExp;

  constructor(private delimiter: string) {
    const mark = RegExp.escape(delimiter);
    const start = `(?<=^|[${mark}\\r\\n])`;
    const spaces = delimiter === " " ? "" : `|${start} +|(?<! ) +(?=[${mark}\\r\\n])`;
    this.#padding = new RegExp(`${start}${spaces && " *"}(${QUOTED})${spaces}|\\r(?=\\n)`, "g");
    this.#strayQuotes = new RegExp(`${start}(?:("[^"${mark}\\n]*"[^"${mark}\\n][^${mark}\\n]*)|${QUOTED})`, "g");
  }

  split(lines: string): Split {
    let text = this.#even(this.held + lines);
    let parsed = this.#parse(text);
    if (parsed.errors.length) {
      // In a cell such as `"Big Al" Smith` the quotes are plain text.
      text = text.replace(this.#strayQuotes, (whole, stray) => stray ? `"${stray.replaceAll('"', '""')}"` : whole);
      parsed = this.#parse(text);
    }
    const { data, errors: [error], meta } = parsed;
    this.held = text.slice(meta.cursor);
    const spansLines = countLineEnds(text) !== data.length;
    const rows = (error ? data.slice(0, error.row) : data).map((cells) => {
      const row = { cells, line: this.line++ };
      if (spansLines) this.line += countLineEnds(cells.join(""));
      return row;
    });
    return { rows, badQuote: error && this.line };
  }

  /** Outside quotes, drops the spaces around cells and makes every line end LF. */
  #even(text: string): string {
    const { delimiter } = this;
    const marks = ["\r", ` ${delimiter}`, `${delimiter} `, " \n", "\n "];
    if (text[0] !== " " && !marks.some((mark) => text.includes(mark))) return text;
    text = text.replace(this.#padding, "$1");
    if (!text.includes("\r")) return text;
    const loneReturn = new RegExp(`(?<=^|[${RegExp.escape(delimiter)}\\r\\n])${QUOTED}|\\r`, "g");
    return text.replace(loneReturn, (found) => found === "\r" ? "\n" : found);
  }

  #parse(text: string): Papa.ParseResult<string[]> {
    // The parser's own loop makes fewer strings than its "fast" mode does.
    return new Papa.Parser({ delimiter: this.delimiter, newline: "\n", fastMode: false }).parse(text, 0, true);
  }
}
