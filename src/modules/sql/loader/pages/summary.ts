// Each group's count, sum, least and most of each column of numbers, gathered as the rows go by.
import type { DatabaseSync } from "node:sqlite";
import type { Column, Value, Vector } from "../../../../formats/tables/table.ts";
import { Inserter } from "../../data/inserter.ts";
import { figureName, FIGURES, ROWS, SUMMARY } from "../../data/shortcut.ts";
import { quoteName } from "../../engines/sqlite/sql_text.ts";

/** More would take longer to write than they save. */
export const [MAX_SUMMED_GROUPS, MAX_SUMMED_COLUMNS] = [4096, 20];

export class Summary {
  #rows = new Float64Array(MAX_SUMMED_GROUPS);
  /** By the column's place. */
  #tallies = new Map<number, Tally>();

  constructor(private columns: Column[], private keys: number[]) {
    columns.forEach(({ type }, at) => {
      if ((type === "INTEGER" || type === "REAL") && !keys.includes(at)) this.#tallies.set(at, new Tally(type));
    });
  }

  /** `ids` has each row's group. */
  add(ids: Int32Array, vectors: Vector[]): void {
    const rows = this.#rows;
    for (let row = 0; row < ids.length; row++) rows[ids[row]]++;
    for (const [at, tally] of this.#tallies) tally.add(ids, numbersOf(vectors[at]));
  }

  /** The table has every column of the copy, so that a name means the same in both. Only the keys are filled. */
  writeTo(db: DatabaseSync, groups: Map<number, Value[]>): void {
    const { columns, keys } = this, tallies = [...this.#tallies].filter(([, tally]) => tally.isExact);
    const figures = tallies.flatMap(([at]) => FIGURES.map((figure) => figureName(figure, columns[at].name)));
    const added = [figureName("count", ROWS), ...figures].map((name) => ({ name, type: "" }));
    db.exec("BEGIN");
    const inserter = Inserter.creating(db, quoteName(SUMMARY), [...columns, ...added]);
    for (const [id, values] of groups) {
      const own = columns.map((_, at) => values[keys.indexOf(at)] ?? null);
      inserter.add([...own, BigInt(this.#rows[id]), ...tallies.flatMap(([, tally]) => tally.figuresOf(id))]);
      inserter.add([...own, 0n, ...tallies.flatMap(([, tally]) => tally.remainderOf(id))]);
    }
    inserter.flush();
    db.exec("COMMIT");
  }
}

class Tally {
  #counts = new Float64Array(MAX_SUMMED_GROUPS);
  #sums = new Float64Array(MAX_SUMMED_GROUPS);
  /** What rounding has left out of each sum. */
  #errors = new Float64Array(MAX_SUMMED_GROUPS);
  #least = new Float64Array(MAX_SUMMED_GROUPS).fill(Infinity);
  #most = new Float64Array(MAX_SUMMED_GROUPS).fill(-Infinity);
  #magnitude = 0;

  constructor(private type: "INTEGER" | "REAL") {}

  /** Whether no sum can have outgrown its type. */
  get isExact(): boolean {
    return this.#magnitude < (this.type === "INTEGER" ? 2 ** 53 : Infinity);
  }

  /** Neumaier's summation, step for step as SQLite does it. */
  add(ids: Int32Array, values: Float64Array): void {
    const counts = this.#counts, sums = this.#sums, errors = this.#errors, least = this.#least, most = this.#most;
    for (let row = 0; row < ids.length; row++) {
      const id = ids[row], value = values[row];
      if (Number.isNaN(value)) continue;
      const before = sums[id], after = sums[id] = before + value;
      errors[id] += Math.abs(before) > Math.abs(value) ? before - after + value : value - after + before;
      counts[id]++;
      this.#magnitude += Math.abs(value);
      if (value < least[id]) least[id] = value;
      if (value > most[id]) most[id] = value;
    }
  }

  /** In the order of `FIGURES`. */
  figuresOf(id: number): Value[] {
    const figures = [this.#sums, this.#least, this.#most].map((all) => this.#stored(id, all[id]));
    return [BigInt(this.#counts[id]), ...figures];
  }

  /** The error has a row of its own, so that a sum over several groups is rounded only once. */
  remainderOf(id: number): Value[] {
    return [0n, this.#stored(id, this.#errors[id]), null, null];
  }

  #stored(id: number, figure: number): Value {
    return !this.#counts[id] ? null : this.type === "INTEGER" ? BigInt(figure) : figure;
  }
}

function numbersOf(vector: Vector): Float64Array {
  if (vector instanceof Float64Array) return vector;
  const { values, codes } = vector, numbers = new Float64Array(codes.length);
  for (let row = 0; row < codes.length; row++) numbers[row] = Number(values[codes[row]] ?? NaN);
  return numbers;
}
