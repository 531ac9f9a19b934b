// A label that is merged down over several rows belongs to each of them.
import type { Field, Row } from "../fields.ts";
import { tooLarge } from "../table.ts";
import { numberIn } from "../typing/numbers.ts";

const MAX_MERGES = 500_000;

/** Takes a sheet's rows in order. A number is not repeated, since that would multiply it in a sum. */
export class MergeFiller {
  hasLoneNumber = false;
  /** The last row of each merge, by its first row and then its column. */
  #merges = new Map<number, Map<number, number>>();
  #count = 0;
  #open = new Map<number, { value: Field; lastRow: number }>();

  constructor(private file: { shown: string }) {}

  add(column: number, firstRow: number, lastRow: number): void {
    if (firstRow === lastRow) return;
    if (++this.#count > MAX_MERGES) throw tooLarge(this.file, "it has too many merged cells");
    this.#merges.set(firstRow, (this.#merges.get(firstRow) ?? new Map()).set(column, lastRow));
  }

  fill({ fields, line }: Row): void {
    if (!this.#count) return;
    for (const [column, { value, lastRow }] of this.#open) {
      if (line > lastRow) this.#open.delete(column);
      else if (numberIn(value)) this.hasLoneNumber = true;
      else fields[column] ??= value;
    }
    for (const [column, lastRow] of this.#merges.get(line) ?? []) {
      if (fields[column] !== undefined) this.#open.set(column, { value: fields[column], lastRow });
    }
  }
}
