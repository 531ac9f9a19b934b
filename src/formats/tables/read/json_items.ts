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

function closingQuote(text: string, from: number): number {
  for (let at = from; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) return at;
    if (code === BACKSLASH) at++;
  }
  return -1;
}

function countLineEnds(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/** The members of the file's array or, with `inArray` false, the values that follow one another in it. */
export async function* valueItems(input: Input, inArray: boolean): AsyncGenerator<Item[]> {
  const level = inArray ? 1 : 0;
  // `text` starts where the unfinished item does, and has been scanned up to `scanned`.
  let text = "", scanned = 0, line = 1, depth = 0, closed = false;
  const take = (from: number, to: number): Item => {
    const whole = text.slice(from, to), trimmed = whole.trimStart();
    const item = { text: trimmed, line: line + countLineEnds(whole.slice(0, whole.length - trimmed.length)) };
    line += countLineEnds(whole);
    return item;
  };
  const broken = (at: number, fault: string) => unreadable(input, `the JSON on line ${at} ${fault}`);

  for await (const chunk of textChunks(input)) {
    text += chunk;
    const items: Item[] = [];
    let start = 0;
    for (; scanned < text.length && !closed; scanned++) {
      const mark = text.charCodeAt(scanned), end = scanned + 1;
      if (mark === QUOTE) {
        const closing = closingQuote(text, end);
        if (closing < 0) break;
        scanned = closing;
      } else if (mark === OPEN_LIST || mark === OPEN_OBJECT) {
        if (++depth !== level) continue;
        // The array's own bracket is no item, but the lines before it count.
        line += countLineEnds(text.slice(start, end));
        start = end;
      } else if (mark !== COMMA && mark !== CLOSE_LIST && mark !== CLOSE_OBJECT) continue;
      else if (mark !== COMMA && --depth === 0 && !inArray) {
        items.push(take(start, end));
        start = end;
      } else if (inArray && depth === (mark === COMMA ? 1 : 0)) {
        const item = take(start, scanned);
        if (mark === CLOSE_OBJECT || (mark === COMMA && !item.text)) {
          throw broken(line, `has a stray "${text[scanned]}"`);
        }
        if (item.text) items.push(item);
        [start, closed] = [end, mark === CLOSE_LIST];
      }
    }
    yield items;
    [text, scanned] = [text.slice(start), scanned - start];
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
