// Fills a sink by one plan.
import type { Columns } from "./columns.ts";
import { stays } from "./file_survey.ts";
import type { Piece } from "./scan.ts";
import { columnsOf, type Outcome, type Plan } from "./survey.ts";
import type { Sink, Vector } from "./table.ts";
import { convertColumn } from "./typing/convert.ts";

export class Delivery {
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
    const vectors = this.plan.columns.map(({ at, rule }): Vector => {
      if (at === undefined) return constant(file.input.shown);
      return places[at] === undefined ? constant(null) : convertColumn(rows, places[at], rule);
    });
    await this.sink.add({ length: rows.length, vectors });
  }
}

function keyOf({ names, columns }: Plan): string {
  return JSON.stringify([names, columns.map(({ name, type, rule }) => [name, type, rule])]);
}
