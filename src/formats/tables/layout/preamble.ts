// Finds where a table starts, below its titles and the details of its export.
import { isEmpty, type Row, textOf } from "../fields.ts";
import { namedFor } from "../typing/named.ts";
import { isMissing, isPlaceholder } from "../typing/words.ts";
import { filled, firstText, isNames, isRule, isValue } from "./rows.ts";

const MAX_DETAILS = 12;
const DETAIL =
  /^(?:customer|client|supplier|vendor|company|account|invoice|order|report|project|store|branch|department|manager|author|date|period|currency|generated|prepared|exported)\b/i;

/** Passes over titles, export details and group names: rows much narrower than the table below them. */
export function skipPreamble(sample: Row[]): number {
  const columns = usedColumns(sample);
  const width = columns.length;
  const gapAfter = (at: number) => at + 1 < sample.length && sample[at + 1].line > sample[at].line + 1;
  const lastHeader = sample.findLastIndex((row, at) =>
    at <= MAX_DETAILS && filled(row).length === width && isNames(row) && !isNames(sample[at + 1] ?? row)
  );
  const isPreamble = (row: Row, at: number) => {
    const count = filled(row).length;
    if (filled(row).every(isRule)) return true;
    // Tables of row labels leave the corner empty.
    if (count === width - 1 && isEmpty(row.fields[columns[0]])) return false;
    if (count > 2 && isPairs(row)) return true;
    if ((count <= 2 || at < lastHeader) && width > 1 && isLabel(row)) return count < width || !isAllKeys(row);
    return count < width && (count <= 2 || count <= width / 2);
  };
  const at = sample.findIndex((row, at) => !isPreamble(row, at));
  if (at < 0) return 0;
  const belowDetails = width === 2 ? headerBelowDetails(sample, at, columns) : -1;
  if (belowDetails >= 0) return belowDetails;

  // Details such as "Exported, 2025-01-31" are as wide as a table of two columns, but a gap sets them off.
  const gap = sample.findIndex((_, index) => index >= at && gapAfter(index));
  if (width <= 2 && gap >= 0 && gap < 10 && isNames(sample[gap + 1]) && filled(sample[gap + 1]).length === width) {
    const isDetails = width === 2 && sample.slice(at, at + 1).some((row) => !isNames(row) && !isValue(row.fields[0]));
    const isTitle = width === 1 && gap === 0 && sample.length > 2 && sample.slice(2).every((row) => !isNames(row));
    if (isDetails || isTitle) return gap + 1;
  }
  if (at === 0) return at;
  if (isNames(sample[at])) {
    // Over rows of words alone, a row that reaches from edge to edge is a header with a name left out, and no title.
    const above = sample[at - 1];
    const spans = [columns[0], columns.at(-1)!].every((edge) => !isEmpty(above.fields[edge]));
    const isHeader = spans && !gapAfter(at - 1) && !isLabel(above) && sample.slice(at - 1).every(isNames);
    return isHeader ? at - 1 : at;
  }

  // The first full row holds values, so the names may be a sparse row above it.
  const names = sample.slice(0, at).findLastIndex((row) => isNames(row) && filled(row).length > Math.min(1, width - 2));
  const top = sample.findIndex((row) => filled(row).length === filled(sample[Math.max(names, 0)]).length);
  return names < 0 || gapAfter(at - 1) ? at : isNames(sample[top]) ? top : names;
}

/** Over two columns, details such as "Order no., SO-204" are as wide as the table. Its header is the last row of words. */
function headerBelowDetails(sample: Row[], from: number, [first, second]: number[]): number {
  const isHeader = (row: Row) => isNames(row) && filled(row).length === 2 && !filled(row).some(isPlaceholder);
  const at = sample.findLastIndex(isHeader), above = sample.slice(0, at);
  if (at <= from || at > MAX_DETAILS || !isValue(sample[at + 1]?.fields[second])) return -1;
  const pairs = above.filter((row) => filled(row).length === 2);
  if (pairs.some(isAllKeys)) return -1;
  if (pairs.some(isLabel) || pairs.filter((row) => DETAIL.test(firstText(row))).length > 1) return at;
  // With no colons, the rows above may be a table too, or rows of data that have words for figures.
  const namesFigures = ({ fields }: Row) => namedFor(textOf(fields[second])) === "figure";
  const isTable = pairs.length > (pairs.some(namesFigures) ? 1 : 2) &&
    pairs.slice(1).every(({ fields }) => isValue(fields[second]) || isMissing(fields[second]));
  if (isTable) return -1;
  if (namesFigures(sample[at]) || isValue(sample[at + 1].fields[first])) return at;
  const isSetOff = sample[at].line > sample[at - 1].line + 1, startsWithDetail = !pairs.slice(0, 1).every(isNames);
  return (isSetOff || startsWithDetail) && !pairs.some(namesFigures) ? at : -1;
}

/** Several details in one row: "From:, Acme, Date:, 2025-01-31". */
function isPairs(row: Row): boolean {
  return filled(row).every((field, at) => textOf(field).trimEnd().endsWith(":") === (at % 2 === 0));
}

/** A comment, or a detail such as "Owner:". */
function isLabel(row: Row): boolean {
  return /^#\s|:\s*$/.test(textOf(filled(row)[0]));
}

/** A header may end every name with a colon. */
function isAllKeys(row: Row): boolean {
  return filled(row).every((field) => textOf(field).endsWith(":"));
}

/** The columns that more than one row fills, so that a stray field does not widen the table. */
function usedColumns(sample: Row[]): number[] {
  const uses: number[] = [];
  for (const { fields } of sample) fields.forEach((field, at) => uses[at] = (uses[at] ?? 0) + (isEmpty(field) ? 0 : 1));
  return uses.flatMap((count, at) => count > 1 ? [at] : []);
}
