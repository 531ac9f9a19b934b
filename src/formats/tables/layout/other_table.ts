// Where a second table starts below the first.
import type { Block } from "../block.ts";
import { type Row, textOf } from "../fields.ts";
import { isPlaceholder } from "../typing/words.ts";
import { filled, isLoneText, isNames, isValue, YEAR } from "./rows.ts";

const MAX_TITLES = 3;

/** From row `from`, which follows a gap: a row of names over values, perhaps below titles. */
export function headerAfterGap(block: Block, from: number, valueColumns: number[]): Row | undefined {
  if (!valueColumns.length || valueColumns.some((at) => isValue(block.field(from, at)))) return undefined;
  let at = from;
  while (at < from + MAX_TITLES && at < block.length && isLoneText(block.row(at))) at++;
  if (at + 1 >= block.length) return undefined;
  const row = block.row(at), under = block.row(at + 1).fields;
  const overValues = row.fields.filter((_, column) => isValue(under[column])).map(textOf);
  const hasWord = overValues.some((name) => /\p{L}/u.test(name) && !isPlaceholder(name));
  const areYears = overValues.length > 1 && overValues.every((name) => YEAR.test(name));
  return filled(row).length > 1 && isNames(row) && (hasWord || areYears) ? row : undefined;
}
