// Fills a sink by one plan.
import type { Block } from "./block.ts";
import type { Columns } from "./columns.ts";
import { textOf } from "./fields.ts";
import { stays } from "./file_survey.ts";
import type { Piece } from "./scan.ts";
import { columnsOf, type Outcome, type Plan } from "./survey.ts";
import type { Note, Sink, Vector } from "./table.ts";
import { convertColumn } from "./typing/convert.ts";
import { short } from "./typing/verdict.ts";
import { isMissing } from "./typing/words.ts";

export class Delivery {
  /** For each column, the values that `types` has made NULL. */
  #lost = new Map<string, { count: number; example: string }>();

  constructor(
    private sink: Sink,
    private plan: Plan,
    private columns: Columns,
    private overturned?: Outcome["overturned"],
  ) {}

  async start(pieces: Piece[] | AsyncIterable<Piece>): Promise<this> {
    await this.sink.start(columnsOf(this.plan), this.plan.names);
    for await (const piece of pieces) await this.add(piece);
    return this;
  }

  /** Whether this plan would have given the same values. */
  follows(plan: Plan): boolean {
    return keyOf(plan) === keyOf(this.plan);
  }

  async add({ file, block, marks }: Piece): Promise<void> {
    const overturned = this.overturned?.get(file.index), places = this.columns.placesIn(file);
    const leftOut = new Set<number>();
    for (const [row, mark] of marks) if (overturned?.has(mark.row.line) ? stays(mark) : !stays(mark)) leftOut.add(row);
    const rows = leftOut.size ? block?.filter((row) => !leftOut.has(row)) : block;
    if (!rows?.length) return;
    const constant = (value: string | null) => ({ values: [value], codes: new Int32Array(rows.length) });
    const vectors = this.plan.columns.map(({ name, at, rule, isTold }): Vector => {
      if (at === undefined) return constant(file.input.shown);
      if (places[at] === undefined) return constant(null);
      const vector = convertColumn(rows, places[at], rule);
      if (isTold) this.#countLost(name, rows, places[at], vector);
      return vector;
    });
    await this.sink.add({ length: rows.length, vectors });
  }

  #countLost(name: string, rows: Block, at: number, vector: Vector): void {
    if (vector instanceof Float64Array) return;
    const fields = rows.coded(at).values;
    for (const code of vector.codes) {
      if (vector.values[code] !== null || isMissing(fields[code])) continue;
      if (!this.#lost.has(name)) this.#lost.set(name, { count: 0, example: textOf(fields[code]) });
      this.#lost.get(name)!.count++;
    }
  }

  get notes(): Note[] {
    return [...this.#lost].map(([column, { count, example }]) => {
      const { remedy } = this.plan.columns.find(({ name }) => name === column)!;
      const values = count > 1 ? `${count} values, such as` : "1 value,";
      return {
        column,
        text: `In ${short(column)}, types made NULL of ${values} ${short(example)}${remedy ? `. ${remedy}` : ""}`,
      };
    });
  }
}

function keyOf({ names, columns }: Plan): string {
  return JSON.stringify([names, columns.map(({ name, type, rule }) => [name, type, rule])]);
}
