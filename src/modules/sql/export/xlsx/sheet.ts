// One worksheet, written as its rows come. Text is in the cells themselves, where it is never a formula.
import { ToolError } from "../../../../core/errors.ts";
import { remembering } from "../../../../formats/tables/typing/remember.ts";
import type { SqlValue } from "../../values.ts";
import type { TextBuffer } from "../output.ts";
import { asDate } from "./dates.ts";
import { HEADER, HEADER_ON_RIGHT, type Styles } from "./styles.ts";
import { columnWidth } from "./widths.ts";
import { escape, MAIN, PROLOG } from "./xml.ts";

const MAX_ROWS = 1_048_576;
const MAX_CELL_CHARACTERS = 32_767;
/** A spreadsheet keeps 15 digits, so a longer integer is written as text. */
const MAX_INTEGER = 10n ** 15n;
/** Widths come before the rows in the file, so the first rows decide them. */
const [SAMPLE_ROWS, SAMPLE_CHARACTERS] = [1000, 4_000_000];
const FROZEN_HEADER = '<sheetViews><sheetView workbookViewId="0">' +
  '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>';

interface Column {
  name: string;
  letters: string;
  /** The caller's number format. */
  format?: string;
  /** Whether its sample has text that is no date. A date among words stays as it is written. */
  hasWords?: boolean;
  /** Whether its sample has a number with a fraction, which tells a reader that its whole numbers are reals too. */
  hasFractions?: boolean;
}

export class Sheet {
  #columns: Column[];
  #sample?: SqlValue[][] = [];
  #sampled = 0;
  #rows = 1;
  #asDate = remembering(asDate);

  constructor(names: string[], formats: (string | undefined)[], private styles: Styles, private text: TextBuffer) {
    this.#columns = names.map((name, at) => ({ name, letters: columnLetters(at), format: formats[at] }));
  }

  add(row: SqlValue[]): void {
    if (this.#sample) {
      for (const value of row) {
        this.#sampled += typeof value === "object" || typeof value === "string" ? value?.length ?? 1 : 8;
      }
      if (this.#sample.push(row) === SAMPLE_ROWS || this.#sampled > SAMPLE_CHARACTERS) this.#begin(true);
      return;
    }
    if (++this.#rows > MAX_ROWS) throw tooLarge("1,048,576 rows, with its header");
    let cells = "";
    for (let at = 0; at < row.length; at++) cells += this.#cell(row[at], this.#columns[at]);
    this.text.add(`<row r="${this.#rows}">${cells}</row>`);
  }

  /** Gives the range that it fills, as `$A$1:$C$9`. */
  end(): string {
    if (this.#sample) this.#begin(false);
    const range = `$A$1:$${this.#columns.at(-1)!.letters}$${this.#rows}`;
    this.text.add(`</sheetData><autoFilter ref="${range.replaceAll("$", "")}"/></worksheet>`);
    return range;
  }

  #begin(moreFollow: boolean): void {
    const sample = this.#sample!;
    let widths = "", header = "";
    this.#columns.forEach((column, at) => {
      const values = sample.map((row) => row[at]).filter((value) => value !== null && value !== "");
      column.hasWords = values.some((value) => typeof value === "string" && !readsAsTime(value));
      column.hasFractions = values.some((value) => typeof value === "number" && value % 1);
      const isFigures = !column.hasWords && values.length > 0;
      const width = columnWidth(column, values, moreFollow);
      widths += `<col min="${at + 1}" max="${at + 1}" width="${width}" customWidth="1"/>`;
      header += textCell(column.name, `${column.letters}1`, ` s="${isFigures ? HEADER_ON_RIGHT : HEADER}"`);
    });
    this.text.add(`${PROLOG}<worksheet xmlns="${MAIN}">${FROZEN_HEADER}<cols>${widths}</cols>`);
    this.text.add(`<sheetData><row r="1">${header}</row>`);
    this.#sample = undefined;
    for (const row of sample) this.add(row);
  }

  #cell(value: SqlValue, { letters, format, hasWords, hasFractions }: Column): string {
    if (value === null) return "";
    const place = letters + this.#rows;
    const date = typeof value === "string" && (format || !hasWords) ? this.#asDate(value) : undefined;
    format ??= date?.format ?? formatOfWhole(value, hasFractions);
    const style = format ? ` s="${this.styles.for(format)}"` : "";
    const figure = date?.days ?? figureOf(value);
    if (figure !== undefined) return `<c r="${place}"${style}><v>${figure}</v></c>`;
    return textCell(value instanceof Uint8Array ? value.toBase64() : String(value), place, style);
  }
}

function formatOfWhole(value: SqlValue, hasFractions = false): string | undefined {
  if (typeof value !== "number" && typeof value !== "bigint") return undefined;
  // Left alone, an integer of twelve digits is shown as 1.23457E+11, and 5.0 reads back as an integer.
  if (typeof value === "bigint" || !Number.isFinite(value)) return value >= 1e11 || value <= -1e11 ? "0" : undefined;
  return !hasFractions && Number.isSafeInteger(value) ? "0.0" : undefined;
}

/** Nothing for what a spreadsheet cannot hold as a number. */
function figureOf(value: SqlValue): string | undefined {
  if (typeof value === "bigint") return value < MAX_INTEGER && value > -MAX_INTEGER ? String(value) : undefined;
  if (typeof value !== "number" || !Number.isFinite(value)) return undefined;
  return Math.abs(value) < MAX_INTEGER ? String(value) : value.toExponential();
}

/** A day that no spreadsheet can hold, such as one in 1850, does not make its neighbours text. */
function readsAsTime(text: string): boolean {
  return /^\d{4}-\d\d-\d\d$/.test(text) || asDate(text) !== undefined;
}

function textCell(text: string, place: string, style: string): string {
  if (text.length > MAX_CELL_CHARACTERS) throw tooLarge(`32,767 characters in a cell, and ${place} has more`);
  const spaces = text.trim() === text ? "" : ' xml:space="preserve"';
  return `<c r="${place}"${style} t="inlineStr"><is><t${spaces}>${escape(text)}</t></is></c>`;
}

function columnLetters(index: number): string {
  return (index >= 26 ? columnLetters(Math.floor(index / 26) - 1) : "") + String.fromCharCode(65 + index % 26);
}

function tooLarge(limit: string): ToolError {
  return new ToolError("too_large", `A sheet holds at most ${limit}`, { hint: "Export to .csv or .parquet" });
}
