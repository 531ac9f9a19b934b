// Cuts a JSON file into its items, so that `JSON.parse` never needs the whole file at once.
import type { Input } from "../reading.ts";
import { tooLarge, unreadable } from "../table.ts";
import { textChunks, wholeLines } from "./bytes.ts";

export const UNWRAP_HINT = "Save the rows as one array with nothing around it, or as JSON Lines";

export interface Item {
  text: string;
  line: number;
}

/** More than a row may have, since one object may hold all the rows. */
const MAX_VALUE = 32 << 20;
const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [...'"\\,[]{}']
  .map((character) => character.charCodeAt(0));

export async function* lineItems(input: Input): AsyncGenerator<Item[]> {
  let line = 0;
  for await (const lines of wholeLines(input)) {
    const items = lines.toString().split(/\r\n?|\n/).slice(0, -1).map((text) => ({ text, line: ++line }));
    yield items.filter(({ text }) => text.trim());
  }
}

/** Finds the brackets and commas that lie outside strings, and no deeper than an item's edge. */
class Scanner {
  at = 0;
  depth = 0;

  /** Moves past the next such mark and gives it. Nothing if the text ends first. */
  next(text: string, level: number): number | undefined {
    let { at, depth } = this, found;
    for (const { length } = text; at < length && !found; at++) {
      const mark = text.charCodeAt(at);
      if (mark === QUOTE) {
        let end = at + 1;
        for (let code; end < length && (code = text.charCodeAt(end)) !== QUOTE;) end += code === BACKSLASH ? 2 : 1;
        if (end >= length) break;
        at = end;
      } else if (mark === OPEN_LIST || mark === OPEN_OBJECT) {
        if (++depth === level) found = mark;
      } else if (mark === CLOSE_LIST || mark === CLOSE_OBJECT) {
        if (--depth === 0) found = mark;
      } else if (mark === COMMA && level && depth === level) found = mark;
    }
    this.at = at;
    this.depth = depth;
    return found;
  }
}

function countLineEnds(text: string, before: number): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0 && at < before; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/** The members of the file's array or, with `inArray` false, the values that follow one another in it. */
export async function* valueItems(input: Input, inArray: boolean): AsyncGenerator<Item[]> {
  const scanner = new Scanner();
  // `text` starts where the unfinished item does.
  let text = "", line = 1, closed = false;
  const take = (from: number, to: number): Item => {
    const whole = text.slice(from, to), trimmed = whole.trimStart();
    const first = line + countLineEnds(whole, whole.length - trimmed.length);
    line += countLineEnds(whole, whole.length);
    return { text: trimmed, line: first };
  };
  const broken = (at: number, fault: string) => unreadable(input, `the JSON on line ${at} ${fault}`);

  for await (const chunk of textChunks(input)) {
    // Joined, the text is one flat string, which is quicker to scan than what `+` makes.
    text = [text, chunk].join("");
    const items: Item[] = [];
    let start = 0;
    for (let mark; !closed && (mark = scanner.next(text, inArray ? 1 : 0)); start = scanner.at) {
      const item = take(start, inArray ? scanner.at - 1 : scanner.at);
      if (inArray && (mark === CLOSE_OBJECT || (mark === COMMA && !item.text))) {
        throw broken(line, `has a stray "${String.fromCharCode(mark)}"`);
      }
      if (item.text) items.push(item);
      closed = inArray && mark === CLOSE_LIST;
    }
    yield items;
    text = text.slice(start);
    scanner.at -= start;
    if (text.length > MAX_VALUE) {
      throw tooLarge(
        input,
        `the JSON value on line ${take(0, text.length).line} is over ${MAX_VALUE >> 20} MB`,
        UNWRAP_HINT,
      );
    }
  }
  const rest = take(0, text.length);
  if (inArray && !closed) throw broken(rest.line, "is cut off: a bracket or quote is never closed");
  if (inArray && rest.text) throw broken(rest.line, "goes on after the array has ended");
  if (rest.text) yield [rest];
}
