import type { Buffer } from "node:buffer";
import type { Block } from "../block.ts";
import { textOf } from "../fields.ts";
import { readGrid } from "../layout/grid.ts";
import { type Input, joined, type Reading, type Remarks, takeFirst } from "../reading.ts";
import { setting, unreadable } from "../table.ts";
import { LF, MAX_RECORD, readAt, wholeLines, wrongEncoding } from "./bytes.ts";
import { RowSplitter } from "./csv_splitter.ts";
import { chooseDelimiter } from "./delimiter.ts";
import { markedInCsv } from "./marked_text.ts";

/** A first line by which a file tells Excel its separator. */
const SEP_LINE = /^"?sep=([^"\r\n])"?(?=[\r\n])/i;
/** The lines around a table that was copied from Markdown. */
const FENCE = /^```\w*$/;
const SAMPLE_BYTES = 32 * 1024;

export async function read(input: Input): Promise<Reading> {
  const [first, rest] = await takeFirst(wholeLines(input));
  if (!first.length) throw unreadable(input, "it is empty");
  const sample = first[0].subarray(0, first[0].indexOf(LF, SAMPLE_BYTES) + 1 || undefined);
  const start = sample.toString();
  // UTF-16 without a byte order mark is valid UTF-8, with a NUL beside each letter.
  if (/^[^\r\n]*\0/.test(start)) throw wrongEncoding(input);
  const [told = "", named] = SEP_LINE.exec(start) ?? [];
  first[0] = first[0].subarray(new TextEncoder().encode(told).length);

  const delimiter = input.options.delimiter || named || chooseDelimiter(sample, input);
  const remarks: Remarks = { notes: [], doubts: [] };
  // An export starts with a byte order mark. In any other file, an apostrophe is the author's own.
  const isGuarded = readAt(input, 0, 3).toString("hex") === "efbbbf";
  const blocks = blocksOf(input, joined(first, rest), delimiter, start.startsWith("```"), isGuarded, remarks);
  // R quotes its names and the labels of its rows, unless it is told not to.
  const mayLabelRows = /^".*\r?\n"/.test(start) || /\s/.test(delimiter);
  const reading = await readGrid(input, blocks, remarks, { delimiter, mayLabelRows });
  const marked = isGuarded ? markedInCsv(start) : undefined;
  return { ...reading, isMarked: (at) => Boolean(marked?.has(at)) };
}

async function* blocksOf(
  input: Input,
  pieces: AsyncIterable<Buffer>,
  delimiter: string,
  isFenced: boolean,
  isGuarded: boolean,
  { doubts }: Remarks,
): AsyncGenerator<Block> {
  const splitter = new RowSplitter(delimiter, input.options.quotes, isGuarded);
  const badQuote = (fault: string) =>
    unreadable(input, `a quote in the row on line ${splitter.line} ${fault}`, {
      hint: "Mend that line: a quote inside a quoted cell is written twice. " +
        `If quotes in this file are plain text: ${setting(input.entry, { quotes: false })}. Or set "delimiter" there`,
    });
  let isSettled = input.options.quotes !== undefined;
  for await (const lines of pieces) {
    const block = splitter.split(lines);
    if (splitter.isBroken) throw badQuote("is not closed where its cell ends");
    if (splitter.held.length > MAX_RECORD) throw badQuote(`is not closed within ${MAX_RECORD >> 20} MB`);
    const swallowed = !isSettled && swallowedLines(block, splitter.line, delimiter);
    if (swallowed) {
      isSettled = true;
      doubts.push({
        reason: `quotes make lines ${swallowed} one row, though each looks like a row`,
        fixes: [
          { when: "If quotes in this file are plain text", options: { quotes: false } },
          { when: "If it is one row", options: { quotes: true } },
        ],
      });
    }
    yield isFenced ? block.filter((row) => !FENCE.test(block.row(row).fields.join())) : block;
  }
  if (splitter.held.length) throw badQuote("is never closed");
}

/** The lines of the first row whose quotes may be strays, which have swallowed the rows between them. */
function swallowedLines(block: Block, nextLine: number, delimiter: string): string | undefined {
  if (!block.length || nextLine - block.line(0) === block.length) return undefined;
  for (let row = 0; row < block.length; row++) {
    if ((row + 1 < block.length ? block.line(row + 1) : nextLine) === block.line(row) + 1) continue;
    const texts = block.row(row).fields.map(textOf);
    if (!texts.some((text) => text.includes(delimiter) && text.includes("\n"))) continue;
    const lines = texts.join(delimiter).split("\n");
    const widths = lines.filter(Boolean).map((line) => line.split(delimiter).length);
    // Prose has commas, but seldom a tab.
    if (delimiter === "\t" || widths.every((width) => width === widths[0] && width >= texts.length)) {
      return `${block.line(row)} to ${block.line(row) + lines.length - 1}`;
    }
  }
}
