import { canonicalNumber } from "../typing/numbers.ts";
import { isEmpty, type TableSpec } from "../table.ts";
import { RowSplitter } from "./csv_rows.ts";

/** In order of preference: a comma is the likeliest to be part of a value. */
const CANDIDATES = ["\t", ";", ",", "|"];
/** Stands for the separator of a file that has one column. */
const NO_DELIMITER = "\x1f";
const SAMPLE_ROWS = 200;

/** The separator that gives the most rows of one width, judged from the file's first lines, and any that fits as well. */
export function chooseDelimiter({ format, options }: TableSpec, start: string): { delimiter: string; rival?: string } {
  if (format === "tsv" && start.includes("\t")) return { delimiter: "\t" };
  const [best, second] = CANDIDATES.map((delimiter) => ({ delimiter, fit: fitOf(delimiter, start, options.quotes) }))
    .sort((a, b) => b.fit - a.fit);
  // A file named .tsv has one column sooner than commas that only some lines hold.
  const isLone = format === "tsv" && !start.split(/[\r\n]/, 1)[0].includes(best.delimiter);
  if (!best.fit || isLone) return { delimiter: NO_DELIMITER };
  return { delimiter: best.delimiter, rival: second.fit === best.fit ? second.delimiter : undefined };
}

function fitOf(delimiter: string, start: string, quotes?: boolean): number {
  if (!start.includes(delimiter)) return 0;
  const split = new RowSplitter(delimiter, quotes).split(start);
  const rows = split.rows.map(({ fields }) => fields).filter((fields) => fields.length > 1 || !isEmpty(fields[0]))
    .slice(0, SAMPLE_ROWS);
  const divided = rows.filter((fields) => fields.length > 1);
  if (!divided.length) return 0;
  if (rows[0].length === 1) {
    // Under a lone name, a mark in a few rows or in numbers such as 1,5 is part of the values.
    const areNumbers = divided.every((fields) => isNumber(fields.join(delimiter)));
    const endsDivided = divided.length > 1 && rows.slice(-divided.length).every((fields) => fields.length > 1);
    if (areNumbers || (divided.length <= rows.length / 2 && !endsDivided && !split.badQuote)) return 0;
  }
  const widths = Map.groupBy(divided, (fields) => fields.length);
  const commonest = Math.max(...[...widths.values()].map((group) => group.length));
  // Rows that are cut short still speak for a separator that the first line has.
  return commonest + (rows[0].length > 1 ? divided.length : commonest);
}

function isNumber(text: string): boolean {
  return (canonicalNumber(text, ",") ?? canonicalNumber(text, ".")) !== undefined;
}
