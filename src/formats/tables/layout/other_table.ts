// Where another table stands below the one that is read, or above it.
import type { Block } from "../block.ts";
import { type Field, isEmpty, type Row, textOf } from "../fields.ts";
import { namedFor } from "../typing/named.ts";
import { numberIn } from "../typing/numbers.ts";
import { isMissing, isPlaceholder } from "../typing/words.ts";
import { filled, firstText, isLoneText, isNames, isValue, YEAR } from "./rows.ts";

const MAX_TITLES = 3;

/** From row `from`, which follows a gap: a row of names over values, or two rows of words, perhaps below titles. */
export function headerAfterGap(block: Block, from: number, valueColumns: number[]): Row | undefined {
  if (!valueColumns.length || valueColumns.some((at) => isValue(block.field(from, at)))) return undefined;
  let at = from;
  while (at < from + MAX_TITLES && at < block.length && isLoneText(block.row(at))) at++;
  if (at + 1 >= block.length) return undefined;
  const row = block.row(at), under = block.row(at + 1).fields;
  const overValues = row.fields.filter((_, column) => isValue(under[column])).map(textOf);
  const hasWord = overValues.some((name) => /\p{L}/u.test(name) && !isPlaceholder(name));
  const areYears = overValues.length > 1 && overValues.every((name) => YEAR.test(name));
  const isWord = (field: Field) => !isMissing(field) && !isPlaceholder(field) && !/\d/.test(textOf(field));
  const areWords = valueColumns.every((column) => isWord(row.fields[column]) && isWord(under[column]));
  return filled(row).length > 1 && isNames(row) && (hasWord || areYears || areWords) ? row : undefined;
}

/** The rows of a table of figures, if there is one among the titles and details that stand `above` this header. */
export function tableAbove(above: Row[], header: Row): Row[] | undefined {
  for (const [at, top] of above.entries()) {
    if (filled(top).length < 2 || !isNames(top) || firstText(top).endsWith(":")) continue;
    const column = top.fields.findLastIndex((field) => !isEmpty(field)), name = top.fields[column];
    const end = above.findIndex((row, index) => index > at && !numberIn(row.fields[column]));
    const rows = above.slice(at, end < 0 ? undefined : end);
    // Details such as "Holder, Jo" may come before an account's number and its balance.
    const isNamed = namedFor(textOf(name)) === "figure" || header.fields.includes(name);
    if (rows.length > (isNamed ? 1 : 3) && !rows.some((row) => firstText(row).endsWith(":"))) return rows;
  }
}
