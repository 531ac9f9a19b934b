// Text such as 12% or 1.10 would be read back from an export as a number. An export marks a column of it in a way that
// changes nothing for other programs: CSV with quotes that it needs nowhere else, and JSON with a space after the value.
import { ISO_DATE, readDate } from "../typing/dates.ts";
import { readNumber } from "../typing/numbers.ts";
import { readTime } from "../typing/times.ts";
import { isMissing, readBoolean } from "../typing/words.ts";

/** Any separator that a reader might pick, and spaces that it might trim. */
export const NEEDS_QUOTES = /[",;|\p{Cc}]|^\s|\s$|^sep=|^```/iu;
const SAMPLE = 32 * 1024;
const CSV_CELL = /(?:"([^"]*(?:""[^"]*)*)"|([^",\t\r\n]*))([,\t]|\r\n)/gy;
const MARKED_MEMBER = /[{,]("[^"\\]*(?:\\.[^"\\]*)*"):"[^"]{1,64}" (?=[,}])/g;

/** Whether a column that starts with this text is to be marked. Undefined where only a later value can tell. */
export function needsMark(text: string): boolean | undefined {
  if (isMissing(text)) return undefined;
  if (ISO_DATE.test(text) || /^\d\d:[\d:.]+$/.test(text)) return false;
  return (readNumber(text) ?? readBoolean(text) ?? readDate(text) ?? readTime(text)) !== undefined;
}

/** The marked columns, if the first lines are quoted just as an export's are, and as a spreadsheet's would not be. */
export function markedInCsv(start: string): Set<number> {
  const marked: (boolean | undefined)[] = [];
  let at = 0, isHeader = true, hasSpareQuotes = false;
  for (const [, quoted, bare, end] of start.slice(0, SAMPLE).matchAll(CSV_CELL)) {
    if (quoted || bare) {
      const isSpare = Boolean(quoted) && !NEEDS_QUOTES.test(quoted);
      if (!isHeader && !isMissing(quoted ?? bare)) marked[at] ??= Boolean(quoted && needsMark(quoted));
      if (marked[at] ? bare : isSpare) return new Set();
      hasSpareQuotes ||= isSpare;
    }
    at = end === "\r\n" ? 0 : at + 1;
    isHeader &&= at > 0;
  }
  return new Set(hasSpareQuotes ? marked.keys().filter((at) => marked[at]) : []);
}

/** The marked keys, as JSON spells them. */
export function markedInJson(start: string): Set<string> {
  const members = /^(?:\[\n)?\{"/.test(start) ? start.slice(0, SAMPLE).matchAll(MARKED_MEMBER) : [];
  return new Set(Array.from(members, ([, key]) => key));
}
