// Finds where each field of delimited text starts and ends. It makes no strings, which is most of a parser's time.
import { Buffer } from "node:buffer";
import { Block } from "../block.ts";
import { CR, LF } from "./bytes.ts";
import { CsvStore } from "./csv_store.ts";
import { skipTo } from "./skip.ts";

const [SPACE, QUOTE, EQUALS, BACKSLASH] = [...' "=\\'].map((character) => character.charCodeAt(0));
/** What `#closingQuote` finds in place of a position. */
const [NOT_QUOTED, UNFINISHED, BROKEN, BACKSLASHED] = [-1, -2, -3, -4];

/** Takes whole lines, and holds back a row whose quoted field goes on in the next piece. */
export class RowSplitter {
  /** The line on which the next row starts. */
  line = 1;
  held: Uint8Array = new Uint8Array();
  /** Set at a row whose quotes do not pair up. `line` is then that row's. */
  isBroken = false;
  /** Whether a quote inside a field is written `\"`, which only shows where the usual rule fails. */
  #backslashes = false;
  #mark: Buffer;
  /** What is dropped around a field. */
  #padding: number;
  /** Of the last quoted field: whether it has escapes, and how many lines end in it. */
  #hasEscapes = false;
  #lineEnds = 0;
  /** Where the last whole row ended. */
  #done = 0;
  /** Fields for each byte, as last seen. */
  #density = 0.2;

  constructor(delimiter: string, private quotes = true, private isGuarded = false) {
    this.#mark = Buffer.from(delimiter);
    this.#padding = delimiter === " " ? -1 : SPACE;
  }

  /** Rows with no value are left out. */
  split(lines: Buffer): Block {
    const bytes = this.held.length ? Buffer.concat([this.held, lines]) : lines;
    for (;;) {
      const spans = new Int32Array(2 * Math.ceil(bytes.length * this.#density + 1)),
        firsts = [0],
        starts: number[] = [];
      const { line } = this;
      this.#done = 0;
      if (!this.#scan(bytes, spans, firsts, starts)) {
        this.line = line;
        continue;
      }
      this.held = bytes.subarray(this.#done);
      const dialect = { backslashes: this.#backslashes, isGuarded: this.isGuarded };
      return Block.over(new CsvStore(bytes, spans, firsts, starts, dialect), starts.length);
    }
  }

  /**
   * False where it must start again, with more room or with the other rule for quotes. Nothing follows the loop, since
   * V8 would drop its compiled form on reaching code that has not run yet.
   */
  #scan(bytes: Buffer, spans: Int32Array, firsts: number[], lines: number[]): boolean {
    const { length } = bytes, mark = this.#mark[0], markLength = this.#mark.length, padding = this.#padding;
    const view = new DataView(bytes.buffer, bytes.byteOffset, length);
    let at = 0, rowSpans = 0, used = 0, lineEnds = 0, filled = 0;
    while (at < length) {
      if (used === spans.length) {
        this.#density = Math.min(1, this.#density * 2);
        return false;
      }
      let byte = bytes[at];
      while (byte === padding) byte = bytes[++at];
      let start = at, end = NOT_QUOTED;
      if ((byte === QUOTE || (byte === EQUALS && bytes[at + 1] === QUOTE)) && this.quotes) {
        const inside = at + (byte === QUOTE ? 1 : 2);
        end = this.#closingQuote(bytes, view, inside);
        if (end === BACKSLASHED) {
          this.#backslashes = true;
          return false;
        }
        if (end >= 0) {
          start = inside;
          at = end + 1;
          lineEnds += this.#lineEnds;
          while (bytes[at] === padding) at++;
        } else if (end === UNFINISHED || byte === QUOTE && end === BROKEN) {
          this.isBroken = end === BROKEN;
          break;
        }
      }
      if (end < 0) {
        byte = bytes[at = skipTo(view, at, length, mark)];
        while (byte !== LF && byte !== CR && (byte !== mark || (markLength > 1 && !this.#isMark(bytes, at)))) {
          byte = bytes[++at];
        }
        for (end = at; end > start && bytes[end - 1] === padding;) end--;
        spans[used++] = start;
      } else spans[used++] = this.#hasEscapes ? ~start : start;
      spans[used++] = end;
      filled |= end - start;
      if (bytes[at] === mark) {
        at += markLength;
        continue;
      }
      at += bytes[at] === CR && bytes[at + 1] === LF ? 2 : 1;
      if (filled) {
        firsts.push(rowSpans = used);
        lines.push(this.line);
      } else used = rowSpans;
      this.line += lineEnds + 1;
      lineEnds = filled = 0;
      this.#done = at;
    }
    return true;
  }

  #closingQuote(bytes: Buffer, view: DataView, inside: number): number {
    this.#hasEscapes = false;
    this.#lineEnds = 0;
    for (let at = inside; at < bytes.length; at++) {
      if (!this.#backslashes) at = skipTo(view, at, bytes.length, QUOTE);
      const byte = bytes[at];
      if (byte === LF) this.#lineEnds++;
      if (byte !== QUOTE && !(byte === BACKSLASH && this.#backslashes)) continue;
      if (byte === BACKSLASH && bytes[at + 1] !== QUOTE && bytes[at + 1] !== BACKSLASH) continue;
      if (byte === BACKSLASH || bytes[at + 1] === QUOTE) {
        this.#hasEscapes = true;
        at++;
        continue;
      }
      let next = at + 1;
      while (bytes[next] === this.#padding) next++;
      if (bytes[next] === LF || bytes[next] === CR || this.#isMark(bytes, next)) return at;
      if (!this.#backslashes && bytes.subarray(inside, at + 1).includes('\\"')) return BACKSLASHED;
      // In a field such as `"Big Al" Smith` the quotes are plain text.
      return this.#lineEnds || this.#hasEscapes || bytes.subarray(inside, at).includes(this.#mark)
        ? BROKEN
        : NOT_QUOTED;
    }
    return UNFINISHED;
  }

  #isMark(bytes: Buffer, at: number): boolean {
    for (let index = 0; index < this.#mark.length; index++) if (bytes[at + index] !== this.#mark[index]) return false;
    return true;
  }
}
