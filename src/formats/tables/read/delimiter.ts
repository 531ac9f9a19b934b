import { canonicalNumber } from "../typing/numbers.ts";
import { isEmpty } from "../table.ts";
import { RowSplitter } from "./csv_rows.ts";

/** In order of preference: a comma is the likeliest to be part of a value. */
const CANDIDATES = ["\t", ";", ",", "|"];
/** Stands for the separator of a file that has one column. */
export const NO_DELIMITER = "\x1f";
const SAMPLE_ROWS = 200;

export interface DelimiterChoice {
  delimiter: string;
  /** Another separator that fits as well. */
  rival?: string;
}

/** The separator that gives the most rows of one width, judged from the file's first lines. */
export function chooseDelimiter(start: string, quotes?: boolean): DelimiterChoice {
  const [best, second] = CANDIDATES.map((delimiter) => ({ delimiter, fit: fitOf(delimiter, start, quotes) }))
    .sort((a, b) => b.fit - a.fit);
  if (!best.fit) return { delimiter: NO_DELIMITER };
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
