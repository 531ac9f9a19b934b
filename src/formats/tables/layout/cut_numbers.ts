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
/** The thousands of a number are a far smaller figure than the whole numbers in its column. */
const MIN_RATIO = 1 / 3;

/** A number that neighbouring cells could spell, starting in column `at`, and the row as it is and would then be. */
interface Cut {
  number: string;
  at: number;
  fields: Field[];
  whole: Field[];
}

/** Gives the check for a row of a file that commas separate. `sample` is its first rows of data. */
export function cutNumberCheck(input: Input, sample: Row[], width: number): (block: Block, row: number) => void {
  const rows = sample.map(({ fields }) => fields).filter(({ length }) => length > 1);
  const narrowest = Math.min(width, ...rows.map(({ length }) => length));
  const unsure = rows.filter((fields) => fields.length > narrowest && cutsIn(fields).length);
  const shapes: Set<string>[] = [];
  const learn = (fields: Field[]) =>
    fields.forEach((field, at) => isEmpty(field) || (shapes[at] ??= new Set()).add(shapeOf(field)));
  const fits = (fields: Field[]) => fields.every((field, at) => isEmpty(field) || shapes[at]?.has(shapeOf(field)));
  const likelyCuts = (fields: Field[]) => fits(fields) ? [] : cutsIn(fields).filter(({ whole }) => fits(whole));
  rows.filter((fields) => !unsure.includes(fields)).forEach(learn);
  // Rows that fill a column which no other does, as a room after an age, may be sound as they stand.
  const cuts = unsure.flatMap(likelyCuts);
  if (cuts.every(({ fields }) => fits(fields.slice(0, shapes.length))) && areTwoCells(cuts, rows, unsure)) {
    for (const { fields } of cuts) learn(fields);
  }
  let room = MAX_EXAMINED;
  return (block, row) => {
    if (block.width(row) <= narrowest || width > MAX_WIDTH || room-- <= 0) return;
    const { fields, line } = block.row(row), [cut] = likelyCuts(fields);
    if (!cut) return;
    const fault = `line ${line} seems to have ${quote(cut.number)} without quotes, which makes two cells of it`;
    throw unreadable(input, fault, {
      hint: `Put such numbers in quotes. If those are two cells: ${setting(input.entry, { quotes: true })}`,
    });
  };
}

function cutsIn(fields: Field[]): Cut[] {
  if (fields.length > MAX_WIDTH) return [];
  return fields.flatMap((field, at) => {
    let number = textOf(field), to = at + 1;
    if (!START.test(number)) return [];
    const found: Cut[] = [];
    while (GROUP.test(textOf(fields[to])) && numberIn(number += `,${fields[to++]}`)) {
      found.push({ number, at, fields, whole: fields.toSpliced(at, to - at, number) });
    }
    return found;
  });
}

/** Whether no later part starts with 0, and each first part is like the figures of its column, or short rows look cut too. */
function areTwoCells(cuts: Cut[], rows: Field[][], unsure: Field[][]): boolean {
  return !cuts.some(({ number }) => number.includes(",0")) &&
    new Set(cuts.map(({ at }) => at)).values().every((at) => {
      const isCut = (fields: Field[]) => cutsIn(fields).some((one) => one.at === at), cut = unsure.filter(isCut);
      const others = figuresIn(rows.filter((fields) => !cut.includes(fields)), at);
      return meanOf(figuresIn(cut, at)) / meanOf(others) > MIN_RATIO ||
        rows.some((fields) => !unsure.includes(fields) && isCut(fields));
    });
}

function figuresIn(rows: Field[][], at: number): number[] {
  return rows.map((fields) => Math.abs(Number(numberIn(fields[at])?.["."]))).filter(Boolean);
}

const meanOf = (figures: number[]) => figures.reduce((sum, figure) => sum + figure, 0) / figures.length;

function shapeOf(field: Field): string {
  const number = numberIn(field);
  return number ? `${number.unit ?? ""}${/\.\d\d$/.test(number.digits) ? "0.00" : "0"}` : "text";
}
