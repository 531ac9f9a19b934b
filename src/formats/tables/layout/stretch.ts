// The rows of some blocks in a run, numbered from 0 and taken a column at a time.
import type { Block } from "../block.ts";
import type { Field, Row } from "../fields.ts";
import type { Decimal } from "../table.ts";
import { numberIn } from "../typing/numbers.ts";

export class Stretch {
  length = 0;
  /** The rows that are known to be no plain data, such as labelled totals. */
  readonly settled = new Set<number>();
  #starts: number[] = [];

  /** `mark` reads the numbers that read two ways. */
  constructor(private blocks: Block[], settledLines: Set<number>, private mark: Decimal) {
    for (const block of blocks) {
      this.#starts.push(this.length);
      for (let row = 0; settledLines.size && row < block.length; row++) {
        if (settledLines.has(block.line(row))) this.settled.add(this.length + row);
      }
      this.length += block.length;
    }
  }

  row = (index: number): Row => {
    const at = this.#starts.findLastIndex((start) => start <= index);
    return this.blocks[at].row(index - this.#starts[at]);
  };

  /** NaN stands for whatever is no number. */
  figures(column: number): Float64Array {
    const all = new Float64Array(this.length);
    this.blocks.forEach((block, at) => {
      const plain = block.numbers(column), start = this.#starts[at];
      if (plain && (plain.mark ?? this.mark) === this.mark) return all.set(plain.values, start);
      const { values, codes } = block.coded(column);
      const figures = values.map((field) => {
        const readings = numberIn(field);
        return Number(readings?.[this.mark] ?? readings?.["."] ?? readings?.[","]);
      });
      for (let row = 0; row < codes.length; row++) all[start + row] = figures[codes[row]];
    });
    return all;
  }

  /** The rows that are not settled, and whose field passes a test that no number, date or id would. */
  where(column: number, passes: (field: Field) => boolean): number[] {
    const found: number[] = [];
    this.blocks.forEach((block, at) => {
      if (block.lacksWords(column)) return;
      const { values, codes } = block.coded(column);
      for (let row = 0; row < codes.length; row++) if (passes(values[codes[row]])) found.push(this.#starts[at] + row);
    });
    return found.filter((row) => !this.settled.has(row));
  }
}
