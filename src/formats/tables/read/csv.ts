import { quote } from "../../../core/json.ts";
import { type Note, type Progress, type Reader, setting, type TableSpec, unreadable } from "../table.ts";
import { RowSplitter } from "./csv_rows.ts";
import { chooseDelimiter } from "./delimiter.ts";
import { mayBeGuarded, unguardFormula } from "./formula_guard.ts";
import { readGrid } from "./grid.ts";
import type { Row } from "./header.ts";
import { MAX_RECORD, wholeLines, wrongEncoding } from "./text.ts";

/** A first line by which a file tells Excel its separator. */
const SEP_LINE = /^"?sep=([^"\r\n])"?(?=[\r\n])/i;
/** The lines around a table that was copied from Markdown. */
const FENCE = /^```\w*$/;

export function open(spec: TableSpec, progress: Progress): Reader {
  const [start = ""] = wholeLines(spec, () => {});
  // UTF-16 without a byte-order mark is valid UTF-8, with a NUL beside each letter.
  if (/^[^\r\n]*\0/.test(start)) throw wrongEncoding(spec);
  const given = spec.options.delimiter ?? SEP_LINE.exec(start)?.[1];
  const notes: Note[] = [];
  const { delimiter, rival } = given ? { delimiter: given, rival: undefined } : chooseDelimiter(spec, start);
  if (rival) {
    const other = setting(spec, `"delimiter": ${quote(rival)}`);
    notes.push({
      text: `${quote(delimiter)} was taken as the separator, but ${quote(rival)} fits too. For that: ${other}`,
    });
  }
  return () => {
    const own = [...notes];
    return { ...readGrid(spec, rowsOf(spec, delimiter, progress, own), own), delimiter };
  };
}

function* rowsOf(spec: TableSpec, delimiter: string, progress: Progress, notes: Note[]): Generator<Row[]> {
  const splitter = new RowSplitter(delimiter, spec.options.quotes);
  const ifPlain = `If quotes in this file are plain text: ${setting(spec, '"quotes": false')}`;
  const badQuote = (line: number, fault: string) =>
    unreadable(spec, `a quote in the row on line ${line} ${fault}`, {
      hint: `Mend that line: a quote inside a quoted cell is written twice. ${ifPlain}. Or set "delimiter" there`,
    });
  const isGuarded = mayBeGuarded(spec.path);
  let isFirst = true, isFenced = false;
  for (const lines of wholeLines(spec, progress, () => splitter.held.length)) {
    const hasGuards = isGuarded && (splitter.held !== "" || lines.includes("'"));
    const split = splitter.split(isFirst ? lines.replace(SEP_LINE, "") : lines);
    if (split.badQuote) throw badQuote(split.badQuote, "is not closed where its cell ends");
    if (splitter.held.length > MAX_RECORD) throw badQuote(splitter.line, `is not closed within ${MAX_RECORD >> 20} MB`);
    if (hasGuards) { for (const row of split.rows) row.fields = (row.fields as string[]).map(unguardFormula); }
    isFenced ||= isFirst && lines.startsWith("```");
    yield isFenced ? split.rows.filter(({ fields }) => !FENCE.test(fields.join())) : split.rows;
    isFirst = false;
  }
  if (splitter.held) throw badQuote(splitter.line, "is never closed");
  if (splitter.swallowing) {
    const { from, to } = splitter.swallowing;
    notes.push({ text: `Quotes make lines ${from} to ${to} one row, though each looks like a row. ${ifPlain}` });
  }
}
