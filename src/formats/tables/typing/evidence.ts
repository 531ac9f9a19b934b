import type { DateOrder, Decimal, Field } from "../table.ts";
import { ISO_DATE, looksLikeDate, readDate } from "./dates.ts";
import { canonicalNumber, isDoubtful, isWhole, plainNumber, valueOf } from "./numbers.ts";
import { offsetOf } from "./times.ts";

/** What stands for no value in a column of numbers. */
export const MISSING = /^\s*(?:NA|N\/A|#N\/A|NaN|null|-|)\s*$/i;
const WITH_UNIT =
  /^[-−(]?\p{Sc} ?-?\d[\d.,\s]*\)?$|^[-−]?\d[\d.,\s]*(?:\p{Sc}|%|\s[\p{L}°]{1,3})$|^[A-Z]{3} -?\d[\d.,]*$/u;
/** 3.9 and 3.10, but not 3.05. */
const VERSION = /^\d{1,3}\.[1-9]?\d$/;
const MAX_VERSIONS = 500;
const EXAMPLES = 3;
/** After this many words, and few other values, a column is plainly text and is no longer examined. */
const PLAINLY_TEXT = 1000;

/** What the values of one column have shown so far. Each text field holds the first example. */
export class Evidence {
  values = 0;
  missing = 0;
  numbers = 0;
  /** Numbers that the file itself types as such. */
  typedNumbers = 0;
  doubtful = 0;
  withUnit = 0;
  dates = 0;
  /** Values that are none of the above. */
  words = 0;
  /** Words that came after the column was plainly text. */
  unexamined = 0;
  examples = new Set<string>();
  padded?: string;

  /** A number that reads with this decimal mark alone. */
  only: Partial<Record<Decimal, string>> = {};
  /** Whether any number has a fraction under this decimal mark. */
  real = { ".": false, ",": false };
  /** A number such as 1,234, whose value depends on the mark. */
  twoWays?: string;
  /** Whether such a number ends in 0, which a fraction would drop unless every number kept three places. */
  twoWaysRound = false;
  hasPlainInteger = false;
  /** An integer that a REAL would round. */
  wide?: string;
  firstNumber?: number;
  /** The numbers with a point, for as long as each could be a version. */
  versions?: Set<string> = new Set();

  /** A date that cannot be read in this order. */
  misfit: Partial<Record<DateOrder, string>> = {};
  twoDays?: string;
  shortYear?: string;
  /** Whether any date is not ISO already. */
  respelt = false;
  /** Words that look like dates. */
  unreadDates = 0;
  unreadDate?: string;
  offset?: string;
  otherOffset?: string;

  /** Takes the short way for text that is a plain number, and gives its value. For any other field it gives NaN. */
  see(field: Field): number {
    const plain = typeof field === "string" ? plainNumber(field) : NaN;
    if (Number.isNaN(plain)) this.#seeOther(field);
    else this.#seePlain(field as string, plain);
    return plain;
  }

  #seePlain(text: string, value: number): void {
    this.values++;
    this.numbers++;
    if (Number.isInteger(value) && !text.includes(".")) {
      this.hasPlainInteger = true;
      this.firstNumber ??= value;
    } else {
      this.only["."] ??= text;
      this.real["."] = true;
      if (this.versions && (!VERSION.test(text) || this.versions.add(text).size > MAX_VERSIONS)) {
        this.versions = undefined;
      }
    }
  }

  #seeOther(field: Field): void {
    if (field === null || field === undefined || field === "") return;
    this.values++;
    if (typeof field === "string") return this.#seeText(field);
    const canonical = typeof field === "number" ? undefined : canonicalNumber(field.rawJSON, ".");
    if (typeof field === "object" && canonical === undefined) return this.#seeWord(field.rawJSON);
    this.numbers++;
    this.typedNumbers++;
    if (typeof field === "number") this.firstNumber ??= field;
    else if (typeof valueOf(canonical!) === "bigint") this.wide ??= canonical;
    if (canonical ? !isWhole(canonical) : !Number.isSafeInteger(field)) this.real["."] = this.real[","] = true;
  }

  #seeText(text: string): void {
    if (this.words > PLAINLY_TEXT && this.words > this.values * 0.9) {
      this.words++;
      this.unexamined++;
    } else if (ISO_DATE.test(text)) this.#countDate(text);
    else if (MISSING.test(text)) this.missing++;
    else if (!this.#seeNumber(text) && !this.#seeDate(text)) this.#seeWord(text);
  }

  #seeNumber(text: string): boolean {
    const point = canonicalNumber(text, "."), comma = canonicalNumber(text, ",");
    if (!point && !comma) return false;
    this.numbers++;
    this.versions = undefined;
    if (isDoubtful(text)) this.doubtful++;
    if (!point || !comma) this.only[point ? "." : ","] ??= text;
    else if (point !== comma) {
      this.twoWays ??= text;
      this.twoWaysRound ||= text.endsWith("0");
    }
    if (point && !isWhole(point)) this.real["."] = true;
    if (comma && !isWhole(comma)) this.real[","] = true;
    if (typeof valueOf((point ?? comma)!) === "bigint") this.wide ??= text;
    return true;
  }

  #seeDate(text: string): boolean {
    const readings = readDate(text);
    if (!readings) return false;
    const { dmy, mdy, shortYear } = readings;
    this.#countDate(dmy ?? mdy ?? "");
    this.respelt = true;
    if (shortYear) this.shortYear ??= text;
    if (!dmy) this.misfit.dmy ??= text;
    if (!mdy) this.misfit.mdy ??= text;
    if (dmy !== mdy) this.twoDays ??= text;
    return true;
  }

  #countDate(iso: string): void {
    this.dates++;
    const offset = offsetOf(iso);
    if (offset && offset !== (this.offset ??= offset)) this.otherOffset ??= offset;
  }

  #seeWord(text: string): void {
    this.words++;
    if (text.length < 40 && WITH_UNIT.test(text)) this.withUnit++;
    else if (looksLikeDate(text) && !this.unreadDates++) this.unreadDate = text;
    if (this.examples.size < EXAMPLES) this.examples.add(text);
    if (text.startsWith(" ") || text.endsWith(" ")) this.padded ??= text;
  }
}
