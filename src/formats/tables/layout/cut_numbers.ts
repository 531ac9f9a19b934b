// An unquoted 1,200.50 makes two cells. Where rows may leave out their last cells, or end in a spare comma, no count of
// cells shows that, and the rest of the row lands in the wrong columns.
import { quote } from "../../../core/json.ts";
import type { Block } from "../block.ts";
import { type Field, isEmpty, type Row, textOf } from "../fields.ts";
import type { Input } from "../reading.ts";
import { setting, unreadable } from "../table.ts";
import { numberIn } from "../typing/numbers.ts";

/** A file that leaves its thousands unquoted shows it early. */
const MAX_EXAMINED = 2000;
/** The ways to rejoin a row grow with the square of its width. */
const MAX_WIDTH = 60;
const START = /^\D{0,5}[1-9]\d{0,2}$/;
const GROUP = /^\d{3}(?:\.\d+)?\D{0,5}$/;

/** Gives the check for a row of a file that commas separate. `sample` is its first rows of data. */
export function cutNumberCheck(input: Input, sample: Row[], width: number): (block: Block, row: number) => void {
  const rows = sample.map(({ fields }) => fields).filter(({ length }) => length > 1);
  const narrowest = Math.min(width, ...rows.map(({ length }) => length));
  const shapes: Set<string>[] = [];
  for (const fields of rows) {
    if (fields.length > narrowest && rejoinings(fields).length) continue;
    fields.forEach((field, at) => isEmpty(field) || (shapes[at] ??= new Set()).add(shapeOf(field)));
  }
  const fits = (fields: Field[]) => fields.every((field, at) => isEmpty(field) || shapes[at]?.has(shapeOf(field)));
  let room = MAX_EXAMINED;
  return (block, row) => {
    if (block.width(row) <= narrowest || width > MAX_WIDTH || room-- <= 0) return;
    const { fields, line } = block.row(row), cut = !fits(fields) && rejoinings(fields).find(([, whole]) => fits(whole));
    if (!cut) return;
    throw unreadable(input, `line ${line} seems to have ${quote(cut[0])} without quotes, which makes two cells of it`, {
      hint: `Put such numbers in quotes. If those are two cells: ${setting(input.entry, { quotes: true })}`,
    });
  };
}

/** Each number that neighbouring cells could spell, and the row as it would then be. */
function rejoinings(fields: Field[]): [string, Field[]][] {
  if (fields.length > MAX_WIDTH) return [];
  return fields.flatMap((field, from): [string, Field[]][] => {
    let number = textOf(field), to = from + 1;
    if (!START.test(number)) return [];
    const found: [string, Field[]][] = [];
    while (GROUP.test(textOf(fields[to])) && numberIn(number += `,${fields[to++]}`)) {
      found.push([number, fields.toSpliced(from, to - from, number)]);
    }
    return found;
  });
}

function shapeOf(field: Field): string {
  const number = numberIn(field);
  return number ? `${number.unit ?? ""}${number.digits.includes(".") ? "0.0" : "0"}` : "text";
}
