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

/** Takes whole lines, and holds back a row whose quoted field goes on in the next piece. */
export class RowSplitter {
  /** The line on which the next row starts. */
  line = 1;
  held = "";
  /** The first row whose quotes may be strays, which have swallowed the rows between them. */
  swallowing?: { from: number; to: number };
  #padding: RegExp;
  #strayQuotes: RegExp;

  constructor(private delimiter: string, private quotes = true) {
    const mark = RegExp.escape(delimiter);
    const start = `(?<=^|[${mark}\\r\\n])`;
    const spaces = delimiter === " " ? "" : `|${start} +|(?<! ) +(?=[${mark}\\r\\n])`;
    this.#padding = new RegExp(`${start}${spaces && " *"}(${QUOTED})${spaces}|\\r(?=\\n)`, "g");
    this.#strayQuotes = new RegExp(`${start}(?:("[^"${mark}\\n]*"[^"${mark}\\n][^${mark}\\n]*)|${QUOTED})`, "g");
  }

  split(lines: string): Split {
    if (!this.quotes) return { rows: this.#splitPlainly(lines) };
    let text = this.#even(this.held + lines);
    let parsed = this.#parse(text);
    if (parsed.errors.length) {
      // In a field such as `"Big Al" Smith` the quotes are plain text.
      text = text.replace(this.#strayQuotes, (whole, stray) => stray ? `"${stray.replaceAll('"', '""')}"` : whole);
      parsed = this.#parse(text);
    }
    const { data, errors: [error], meta } = parsed;
    this.held = text.slice(meta.cursor);
    const spansLines = countLineEnds(text) !== data.length;
    const rows = (error ? data.slice(0, error.row) : data).map((fields) => {
      const row = { fields, line: this.line++ };
      if (spansLines) this.line += countLineEnds(fields.join(""));
      if (this.line > row.line + 1 && !this.swallowing && this.#holdsRows(fields)) {
        this.swallowing = { from: row.line, to: this.line - 1 };
      }
      return row;
    });
    return { rows, badQuote: error && this.line };
  }

  #splitPlainly(lines: string): Row[] {
    return lines.split(/\r\n?|\n/).slice(0, -1)
      .map((line) => ({ fields: line.split(this.delimiter).map((field) => field.trim()), line: this.line++ }));
  }

  /** Whether each line of a row would be a whole row by itself. Prose has commas, but seldom a tab. */
  #holdsRows(fields: string[]): boolean {
    const { delimiter } = this;
    if (!fields.some((field) => field.includes(delimiter) && field.includes("\n"))) return false;
    const widths = fields.join(delimiter).split("\n").filter(Boolean).map((line) => line.split(delimiter).length);
    return delimiter === "\t" || widths.every((width) => width === widths[0] && width >= fields.length);
  }

  /** Outside quotes, drops the spaces around fields and makes every line end LF. */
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
