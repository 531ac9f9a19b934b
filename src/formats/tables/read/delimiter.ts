import type { Buffer } from "node:buffer";
import type { Field } from "../fields.ts";
import { isRule } from "../layout/rows.ts";
import type { Input } from "../reading.ts";
import { readNumber } from "../typing/numbers.ts";
import { RowSplitter } from "./csv_splitter.ts";

/** In order of preference: a comma is the likeliest to be part of a value. */
const CANDIDATES = ["\t", ";", ",", "|"];
/** Stands for the separator of a file that has one column. */
const NO_DELIMITER = "\x1f";
const SAMPLE_ROWS = 200;

/** The separator that gives the most rows of one width, judged from the file's first lines. */
export function chooseDelimiter(start: Buffer, { format, options: { quotes } }: Input): string {
  if (format === "tsv" && start.includes("\t")) return "\t";
  const [best] = CANDIDATES.map((delimiter) => ({ delimiter, fit: fitOf(delimiter, start, quotes) }))
    .sort((a, b) => b.fit - a.fit);
  if (!best.fit) return format === "txt" && isSpaced(start, quotes) ? " " : NO_DELIMITER;
  // A file named .tsv has one column sooner than commas that only some lines hold.
  return format === "tsv" && sampleOf(best.delimiter, start, quotes).rows[0].length === 1
    ? NO_DELIMITER
    : best.delimiter;
}

function sampleOf(delimiter: string, start: Buffer, quotes?: boolean): { rows: Field[][]; isBroken: boolean } {
  const splitter = new RowSplitter(delimiter, quotes);
  const rows = splitter.split(start).rows(SAMPLE_ROWS).map(({ fields }) => fields).filter((fields) =>
    fields.length > 1 || !isRule(fields[0])
  );
  return { rows, isBroken: splitter.isBroken };
}

function fitOf(delimiter: string, start: Buffer, quotes?: boolean): number {
  if (!start.includes(delimiter)) return 0;
  const { rows, isBroken } = sampleOf(delimiter, start, quotes);
  const divided = rows.filter((fields) => fields.length > 1);
  if (!divided.length) return 0;
  // Under a lone name, a mark in a few rows or in numbers such as 1,5 is part of the values.
  if (rows[0].length === 1) {
    const areNumbers = divided.every((fields) => readNumber(fields.join(delimiter)));
    const endsDivided = divided.length > 1 && rows.slice(-divided.length).every((fields) => fields.length > 1);
    if (areNumbers || (divided.length <= rows.length / 2 && !endsDivided && !isBroken)) return 0;
  }
  const widths = Map.groupBy(divided, (fields) => fields.length);
  const commonest = Math.max(...[...widths.values()].map((group) => group.length));
  // Rows that are cut short still speak for a separator that the first line has. One that fits every row wins a tie.
  return commonest + (rows[0].length > 1 ? divided.length : commonest) + (commonest === rows.length ? 0.5 : 0);
}

/** Prose has spaces too, but not as many in every line, with a number among them. */
function isSpaced(start: Buffer, quotes?: boolean): boolean {
  const [header, ...rows] = sampleOf(" ", start, quotes).rows;
  const width = rows[0]?.length;
  return header?.length > 1 && [width, width - 1].includes(header.length) &&
    rows.every((fields) => fields.length === width) && rows[0].some((field) => readNumber(String(field)));
}
