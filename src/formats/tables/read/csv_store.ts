// The fields of delimited text, which stay bytes until they are asked for.
import type { Buffer } from "node:buffer";
import type { Coded, Numbers, Store } from "../block.ts";
import type { Field } from "../fields.ts";
import { unguardFormula } from "./formula_guard.ts";

const [MINUS, POINT, COMMA, ZERO, EQUALS, SPACE] = [..."-.,0= "].map((character) => character.charCodeAt(0));
/** Fifteen digits are exact, and so is the division by a power of ten. */
const MAX_DIGITS = 15;
const POWERS_OF_TEN = Float64Array.from({ length: MAX_DIGITS }, (_, power) => Number(`1e${power}`));

const isDigit = (byte: number) => byte >= ZERO && byte <= ZERO + 9;

export interface Dialect {
  /** Whether a quote inside a field is written `\"`. */
  backslashes: boolean;
  /** Whether an apostrophe may stand before text that looks like a formula. */
  isGuarded: boolean;
}

export class CsvStore implements Store {
  /**
   * `spans` has the start and the end of each field, the start inverted where the field has escapes. `firsts` has the
   * place in `spans` at which each row starts.
   */
  constructor(
    private bytes: Buffer,
    private spans: Int32Array,
    private firsts: number[],
    private lines: number[],
    private dialect: Dialect,
  ) {}

  width(row: number): number {
    return (this.firsts[row + 1] - this.firsts[row]) >> 1;
  }

  line(row: number): number {
    return this.lines[row];
  }

  field(row: number, at: number): Field {
    const span = this.firsts[row] + at * 2;
    return span < this.firsts[row + 1] ? this.#text(this.spans[span], this.spans[span + 1]) : null;
  }

  coded(rows: Int32Array, at: number): Coded {
    const { bytes, spans, firsts } = this;
    const values: Field[] = [null], codes = new Int32Array(rows.length);
    // An open hash table of codes, and for each code the span where it was first seen.
    const shift = Math.clz32(rows.length * 2), slots = new Int32Array(2 ** (32 - shift));
    const seenAt = new Int32Array(rows.length + 1);
    for (let index = 0; index < rows.length; index++) {
      const span = firsts[rows[index]] + at * 2, start = spans[span], end = spans[span + 1];
      if (span >= firsts[rows[index] + 1] || start === end) continue;
      if (start < 0) {
        codes[index] = values.push(this.#text(start, end)) - 1;
        continue;
      }
      let hash = 0;
      for (let place = start; place < end; place++) hash = Math.imul(hash ^ bytes[place], 0x9e3779b1);
      for (let slot = hash >>> shift;; slot = (slot + 1) & (slots.length - 1)) {
        const code = slots[slot];
        if (!code) {
          seenAt[codes[index] = slots[slot] = values.length] = span;
          values.push(this.#text(start, end));
          break;
        }
        let place = start, other = spans[seenAt[code]];
        if (spans[seenAt[code] + 1] - other !== end - start) continue;
        while (place < end && bytes[place] === bytes[other++]) place++;
        if (place < end) continue;
        codes[index] = code;
        break;
      }
    }
    return { values, codes };
  }

  /** Reads numbers such as `-12` and `3.25`, and gives up at any field that takes more thought. */
  numbers(rows: Int32Array, at: number): Numbers | undefined {
    const { bytes, spans, firsts } = this;
    const values = new Float64Array(rows.length);
    let mark = 0;
    for (let index = 0; index < rows.length; index++) {
      const span = firsts[rows[index]] + at * 2, start = spans[span], end = spans[span + 1];
      if (span >= firsts[rows[index] + 1] || start === end) {
        values[index] = NaN;
        continue;
      }
      const first = bytes[start] === MINUS ? start + 1 : start;
      if (start < 0 || first === end || end - first > MAX_DIGITS) return undefined;
      let digits = 0, point = end;
      for (let place = first; place < end; place++) {
        const byte = bytes[place];
        if (isDigit(byte)) digits = digits * 10 + (byte - ZERO);
        else if (point < end || place === first || place === end - 1) return undefined;
        else if (byte !== (mark ||= byte === COMMA ? COMMA : POINT)) return undefined;
        else point = place;
      }
      // 007 is a code.
      if (bytes[first] === ZERO && point - first > 1) return undefined;
      values[index] = (first > start ? -digits : digits) / POWERS_OF_TEN[point < end ? end - point - 1 : 0];
    }
    return { values, mark: mark === POINT ? "." : mark === COMMA ? "," : undefined };
  }

  lacksWords(rows: Int32Array, at: number): boolean {
    const { bytes, spans, firsts } = this;
    for (let index = 0; index < rows.length; index++) {
      const span = firsts[rows[index]] + at * 2, start = spans[span], end = spans[span + 1];
      if (span >= firsts[rows[index] + 1] || start < 0 || start === end) return false;
      if (isDigit(bytes[start]) && isDigit(bytes[end - 1])) continue;
      let hasDigit = false;
      for (let place = start; place < end; place++) {
        if (bytes[place] === SPACE || bytes[place] > 0x7f) return false;
        hasDigit ||= isDigit(bytes[place]);
      }
      if (!hasDigit) return false;
    }
    return true;
  }

  #text(start: number, end: number): Field {
    if (start === end) return null;
    const text = start >= 0 ? this.bytes.toString("utf8", start, end) : this.#unescape(~start, end);
    return (this.dialect.isGuarded ? unguardFormula(text) : text) || null;
  }

  #unescape(start: number, end: number): string {
    const text = this.bytes.toString("utf8", start, end).replace(
      this.dialect.backslashes ? /["\\](["\\])/g : /"(")/g,
      "$1",
    );
    // ="007" makes a spreadsheet keep the zeros.
    return this.bytes[start] === EQUALS ? text.replace(/^="([^"]*)"$/, "$1") : text;
  }
}
