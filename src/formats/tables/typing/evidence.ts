// Sorts the values of one column into numbers, dates and the rest, and keeps what will decide its type.
import type { Block } from "../block.ts";
import { type Field, isEmpty, textOf } from "../fields.ts";
import { DateEvidence } from "./date_evidence.ts";
import { ISO_DATE, looksLikeDate, readDate } from "./dates.ts";
import { namedFor } from "./named.ts";
import { NumberEvidence } from "./number_evidence.ts";
import { isCode, isQuantity, numberIn } from "./numbers.ts";
import { readTime } from "./times.ts";
import { isFormula, isMissing, isPlaceholder, readBoolean } from "./words.ts";

/** Past this many different words, a column is plainly text, and what starts with a letter is not examined. */
const MANY_WORDS = 200;

/** How many values are of one kind, and the first of them. */
class Kind {
  count = 0;
  example?: string;

  add(text: string, count: number): void {
    this.count += count;
    this.example ??= text;
  }
}

export class Evidence {
  numbers = new NumberEvidence();
  dates = new DateEvidence();
  missing = new Kind();
  booleans = new Kind();
  blobs = new Kind();
  times = new Kind();
  /** A time that is not ISO already. */
  respeltTime?: string;
  codes = new Kind();
  quantities = new Kind();
  formulas = new Kind();
  /** What only looks like a date. */
  unreadDates = new Kind();
  /** Values that are none of the above. */
  words = new Kind();
  differentWords = new Set<string>();
  /** Words such as "Pending". */
  placeholders = 0;
  /** Words with a digit, such as "1h 30m". */
  wordsWithDigits = 0;
  /** Words with spaces around them. */
  padded = new Kind();
  /** Whether even plain numbers are examined as they are spelt. */
  #spellingCounts: boolean;

  /** `isMarked` says that an export has marked the column as text. */
  constructor(name: string, readonly isMarked = false) {
    this.#spellingCounts = isMarked || namedFor(name) === "version";
  }

  /** All but the empty and the missing. */
  get count(): number {
    const { numbers, dates, booleans, blobs, times, codes, quantities, formulas, unreadDates, words } = this;
    return [numbers, dates, booleans, blobs, times, codes, quantities, formulas, unreadDates, words]
      .reduce((sum, { count }) => sum + count, 0);
  }

  /** `isTyped` says that the file tells text from other values, as JSON does. */
  addColumn(block: Block, at: number, isTyped: boolean): void {
    const plain = !this.#spellingCounts && block.numbers(at);
    if (plain && this.numbers.addPlain(plain)) return;
    const { values, codes } = block.coded(at), counts = new Int32Array(values.length);
    for (let row = 0; row < codes.length; row++) counts[codes[row]]++;
    for (let code = 0; code < values.length; code++) this.add(values[code], counts[code], isTyped);
  }

  add(field: Field, count = 1, isTyped = false): void {
    if (isEmpty(field)) return;
    isTyped ||= this.isMarked;
    if (typeof field === "string") {
      if (this.differentWords.size > MANY_WORDS && field.charCodeAt(0) > 64) return this.words.add(field, count);
      if (ISO_DATE.test(field)) return this.dates.addIso(field, count);
    }
    const readings = numberIn(field);
    if (readings) this.numbers.add(field, readings, count, isTyped);
    else if (field instanceof Uint8Array) this.blobs.add("bytes", count);
    else if (typeof field === "boolean") this.booleans.add(String(field), count);
    else this.#addText(textOf(field), count, isTyped);
  }

  #addText(text: string, count: number, isTyped: boolean): void {
    if (isMissing(text)) return this.missing.add(text, count);
    if (!isTyped && readBoolean(text) !== undefined) return this.booleans.add(text, count);
    if (!isTyped && isFormula(text)) return this.formulas.add(text, count);
    if (/\d/.test(text)) {
      const date = readDate(text);
      if (date) return this.dates.add(text, date, count);
      if (readTime(text)) {
        if (!/^\d\d:[\d:.]+$/.test(text)) this.respeltTime ??= text;
        return this.times.add(text, count);
      }
      if (isCode(text)) return this.codes.add(text, count);
      if (looksLikeDate(text)) return this.unreadDates.add(text, count);
      if (isQuantity(text)) return this.quantities.add(text, count);
      this.wordsWithDigits += count;
    }
    this.words.add(text, count);
    if (isPlaceholder(text)) this.placeholders += count;
    if (this.differentWords.size <= MANY_WORDS) this.differentWords.add(text);
    if (!isTyped && text !== text.trim()) this.padded.add(text, count);
  }
}
