// Keeps the part of a sheet or a text file that the caller asked for.
import { quote } from "../../../core/json.ts";
import { Block } from "../block.ts";
import { isEmpty } from "../fields.ts";
import { columnOf } from "../names.ts";
import type { Input } from "../reading.ts";
import { unreadable } from "../table.ts";

/** `A10:D40`, `A10:D`, `B:D`, `10:40`, or `A10` for all from there on. */
const RANGE = /^([A-Z]{0,3})(\d*)(?::([A-Z]{0,3})(\d*))?$/i;

export async function* within(input: Input, blocks: AsyncIterable<Block>): AsyncGenerator<Block> {
  const { range = "A1", headerRow = 0 } = input.options;
  const [found, left, top, right, bottom] = RANGE.exec(range.replace(/[$\s]/g, "")) ?? [];
  const [first, last] = [Math.max(Number(top), headerRow), Number(bottom || Infinity)];
  const [from, to] = [left ? columnOf(left) : 0, right ? columnOf(right) + 1 : Infinity];
  if (!found || from >= to || first > last) {
    throw unreadable(input, `${quote(range, 40)} is not a range that holds the header`, {
      hint: 'Give one such as "A10:D40"',
    });
  }
  for await (let block of blocks) {
    if (!block.length) continue;
    const all = block, isLast = all.line(all.length - 1) >= last;
    if (isLast || all.line(0) < first) block = all.filter((row) => all.line(row) >= first && all.line(row) <= last);
    if (from > 0 || to < Infinity) {
      const cut = block.rows().map(({ fields, line }) => ({ fields: fields.slice(from, to), line }));
      block = Block.of(cut.filter(({ fields }) => !fields.every(isEmpty)));
    }
    if (block.length) yield block;
    if (isLast) return;
  }
}
