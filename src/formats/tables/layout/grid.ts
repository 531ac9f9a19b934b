// Turns the rows of a text file or a sheet into a table: names from the header, and the rows below it.
import type { Block } from "../block.ts";
import { isEmpty, type Row, textOf } from "../fields.ts";
import { MAX_COLUMNS } from "../formats.ts";
import { type Input, joined, type Reading, type Remarks, takeFirst } from "../reading.ts";
import { tooWide, unreadable } from "../table.ts";
import { cutNumberCheck } from "./cut_numbers.ts";
import { findHeader } from "./header.ts";
import { labelKind } from "./labels.ts";
import { within } from "./range.ts";
import { SAMPLE_ROWS } from "./rows.ts";

/** Rows may be long, so the sample is cut short at this many blocks. */
const SAMPLE_BLOCKS = 4;

export interface TextLayout {
  delimiter: string;
  /** Whether each row may start with a label that has no name in the header. */
  mayLabelRows: boolean;
}

/** `text` is left out for a sheet. */
export async function readGrid(
  input: Input,
  blocks: AsyncIterable<Block>,
  remarks: Remarks,
  text?: TextLayout,
): Promise<Reading> {
  const isSample = (first: Block[]) =>
    first.length >= SAMPLE_BLOCKS || first.reduce((rows, { length }) => rows + length, 0) >= SAMPLE_ROWS;
  const [first, rest] = await takeFirst(within(input, blocks), isSample);
  const sample = first.flatMap((block) => block.rows(SAMPLE_ROWS)).slice(0, SAMPLE_ROWS);
  const labelled = text?.mayLabelRows && input.options.headerRow !== 0 && hasRowLabels(sample);
  if (labelled) sample[0].fields.unshift(null);
  const { header, at } = findHeader(input, sample, remarks);
  const names = Array.from(header?.fields ?? [], textOf);
  const from = Math.max((sample[at - 1]?.line ?? 0) + 1, input.options.dataRow ?? 0);
  const below = sample.filter(({ line }) => line >= from);
  const grid = { delimiter: text?.delimiter, header, top: sample.filter(({ line }) => line < from), sample: below };
  // In a text file a surplus field means that the others may have shifted. A sheet's have fixed places.
  const isStrict = Boolean(header && text);
  const mayCutNumbers = isStrict && text!.delimiter === "," && !input.options.quotes;
  const check = mayCutNumbers ? cutNumberCheck(input, below, names.length) : undefined;
  return { ...remarks, names, grid, blocks: body(input, joined(first, rest), names, from, isStrict, remarks, check) };
}

/** R writes one name fewer than there are columns. */
function hasRowLabels([header, ...rows]: Row[]): boolean {
  return rows.length > 0 && header.fields.length > 1 && !header.fields.some(isEmpty) &&
    rows.every(({ fields }) => fields.length === header.fields.length + 1) &&
    rows.some(({ fields }) => !isEmpty(fields.at(-1))) &&
    new Set(rows.map(({ fields }) => fields[0])).size === rows.length;
}

async function* body(
  input: Input,
  blocks: AsyncIterable<Block>,
  names: string[],
  firstLine: number,
  isStrict: boolean,
  { notes }: Remarks,
  check?: (block: Block, row: number) => void,
): AsyncGenerator<Block> {
  const named = names.findLastIndex(Boolean) + 1;
  let shortRows = 0, firstShort = 0;
  for await (const all of blocks) {
    const block = all.line(0) < firstLine ? all.filter((row) => all.line(row) >= firstLine) : all;
    for (let row = 0; row < block.length; row++) {
      let width = block.width(row);
      if (isStrict && width < named && width > 1 && !shortRows++) firstShort = block.line(row);
      check?.(block, row);
      while (width > names.length && isEmpty(block.field(row, width - 1))) width--;
      // A total with no label in front may have it after the last column.
      const hasExtra = isStrict && width > names.length;
      if (hasExtra && isEmpty(block.field(row, 0)) && labelKind(block.field(row, width - 1)) === "total") width--;
      if (width <= names.length) continue;
      if (width > MAX_COLUMNS) throw tooWide(input);
      if (isStrict) {
        throw unreadable(input, `line ${block.line(row)} has ${width} cells, but the header has ${names.length}`, {
          hint: 'Quote any cell that holds the separator, or set "delimiter" or "headerRow" in files. ' +
            `If another table starts there, read each by its "range", such as "${firstLine - 1}:${
              block.line(row) - 1
            }"`,
        });
      }
      while (names.length < width) names.push("");
    }
    if (block.length) yield block;
  }
  if (!shortRows) return;
  const others = shortRows > 1 ? ` and ${shortRows - 1} more have` : " has";
  notes.push({ text: `Line ${firstShort}${others} fewer cells than the header. The missing ones are NULL` });
}
