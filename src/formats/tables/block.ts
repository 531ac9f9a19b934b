// Rows come some thousands at a time and are taken a column at a time, so a column that nobody asks for costs little.
import { type Field, isEmpty, type Row } from "./fields.ts";
import { MAX_COLUMNS } from "./formats.ts";
import type { Decimal } from "./table.ts";

const TRIAL_ROWS = 128;

/** Row `i` holds `values[codes[i]]`. Text that repeats is held once, and so is judged and converted once. */
export interface Coded {
  values: Field[];
  codes: Int32Array;
}

/** A column of nothing but plain numbers. NaN stands for an empty field. */
export interface Numbers {
  values: Float64Array;
  /** The mark in those that are text with a fraction. */
  mark?: Decimal;
}

/** Where the fields lie. A store that has a quicker way to take a whole column offers it. */
export interface Store {
  field(row: number, at: number): Field;
  width(row: number): number;
  line(row: number): number;
  coded?(rows: Int32Array, at: number): Coded;
  numbers?(rows: Int32Array, at: number): Numbers | undefined;
  lacksWords?(rows: Int32Array, at: number): boolean;
}

export class Block {
  #coded: Coded[] = [];
  #numbers: (Numbers | null)[] = [];

  private constructor(private store: Store, private places: Int32Array) {}

  static over(store: Store, length: number): Block {
    const places = new Int32Array(length);
    for (let row = 0; row < length; row++) places[row] = row;
    return new Block(store, places);
  }

  static of(rows: Row[]): Block {
    return Block.over({
      field: (row, at) => rows[row].fields[at],
      width: (row) => rows[row].fields.length,
      line: (row) => rows[row].line,
    }, rows.length);
  }

  get length(): number {
    return this.places.length;
  }

  field(row: number, at: number): Field {
    return this.store.field(this.places[row], at);
  }

  width(row: number): number {
    return this.store.width(this.places[row]);
  }

  line(row: number): number {
    return this.store.line(this.places[row]);
  }

  row(row: number): Row {
    const fields = [];
    for (let at = 0, width = Math.min(this.width(row), MAX_COLUMNS); at < width; at++) fields.push(this.field(row, at));
    return { fields, line: this.line(row) };
  }

  rows(most = Infinity): Row[] {
    return Array.from({ length: Math.min(most, this.length) }, (_, row) => this.row(row));
  }

  slice(from: number, to = this.length): Block {
    return to - from === this.length ? this : new Block(this.store, this.places.subarray(from, to));
  }

  filter(keeps: (row: number) => boolean): Block {
    const kept = this.places.filter((_, row) => keeps(row));
    return kept.length === this.length ? this : new Block(this.store, kept);
  }

  coded(at: number): Coded {
    return this.#coded[at] ??= this.store.coded?.(this.places, at) ?? codedOf(this.store, this.places, at);
  }

  /** True only where every field is a number, a date or an id such as ORD-17, and that is quick to tell. */
  lacksWords(at: number): boolean {
    return this.store.lacksWords?.(this.places, at) ?? false;
  }

  /** The column, if it has only plain numbers. Nearly every column of numbers does. */
  numbers(at: number): Numbers | undefined {
    const { store, places } = this;
    if (this.#numbers[at] === undefined) {
      this.#numbers[at] = (store.numbers ? store.numbers(places, at) : numbersOf(store, places, at)) ?? null;
    }
    return this.#numbers[at] ?? undefined;
  }
}

function codedOf(store: Store, rows: Int32Array, at: number): Coded {
  const known = new Map<Field, number>(), values: Field[] = [], codes = new Int32Array(rows.length);
  let mayRepeat = true;
  for (let index = 0; index < rows.length; index++) {
    const field = store.field(rows[index], at);
    // Looking up ids or times costs more than it saves.
    if (index === TRIAL_ROWS) mayRepeat = values.length < TRIAL_ROWS * 0.97;
    const code = mayRepeat ? known.get(field) : undefined;
    codes[index] = code ?? values.push(field) - 1;
    if (mayRepeat && code === undefined) known.set(field, codes[index]);
  }
  return { values, codes };
}

function numbersOf(store: Store, rows: Int32Array, at: number): Numbers | undefined {
  const values = new Float64Array(rows.length);
  for (let index = 0; index < rows.length; index++) {
    const field = store.field(rows[index], at);
    if (typeof field === "number") values[index] = field;
    else if (isEmpty(field) && field !== "") values[index] = NaN;
    else return undefined;
  }
  return { values };
}
