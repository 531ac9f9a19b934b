// Rows in SQLite's record format, written a column at a time: https://sqlite.org/fileformat2.html#record_format
import { Buffer } from "node:buffer";
import type { Value, Vector } from "../../../../formats/tables/table.ts";
import { copy, varintLength, viewOf, writeVarint } from "./bytes.ts";

/** A column of one batch, as it is stored. Each array has an item for each row. */
export interface Stored {
  measure(headerSizes: Int32Array, bodySizes: Int32Array): void;
  /** Writes each row's type and value at its offsets, and moves those on. */
  write(to: Uint8Array, headers: Int32Array, bodies: Int32Array): void;
}

/** Serial types. Those from 1 to 4 are integers of that many bytes. */
const [NULL, LARGE, REAL, BLOB, TEXT] = [0, 6, 7, 12, 13];

export function stored(vector: Vector, isReal: boolean): Stored {
  return vector instanceof Float64Array ? new Numbers(vector, isReal) : new Coded(vector.values, vector.codes, isReal);
}

/** Fresh memory costs more to touch than these loops do, so the same is used for every batch. */
let [offsets, shared] = [new Int32Array(), new Uint8Array()];

/**
 * The entries of a b-tree's leaves, end to end: a record's size, a table's row id, and the record. They are good until
 * the next call.
 */
export function entriesOf(columns: Stored[], rows: number, firstId = 0): Uint8Array {
  if (offsets.length < 2 * rows) offsets = new Int32Array(4 * rows);
  const headers = offsets.fill(0).subarray(0, rows), bodies = offsets.subarray(rows, 2 * rows);
  for (const column of columns) column.measure(headers, bodies);
  const room = sum(offsets, 2 * rows) + 12 * rows;
  if (shared.length < room) shared = new Uint8Array(2 * room);
  const end = begin(shared, headers, bodies, firstId);
  for (const column of columns) column.write(shared, headers, bodies);
  return shared.subarray(0, end);
}

function sum(numbers: Int32Array, length: number): number {
  let total = 0;
  for (let at = 0; at < length; at++) total += numbers[at];
  return total;
}

/** Writes what leads each record, and turns the sizes of its header and body into their offsets. Gives the end. */
function begin(bytes: Uint8Array, headers: Int32Array, bodies: Int32Array, firstId: number): number {
  let at = 0;
  for (let row = 0; row < headers.length; row++) {
    // A header counts its own length.
    const header = headers[row] + (headers[row] < 127 ? 1 : 2), size = header + bodies[row];
    at = writeVarint(bytes, at, size);
    if (firstId) at = writeVarint(bytes, at, firstId + row);
    headers[row] = writeVarint(bytes, at, header);
    bodies[row] = at + header;
    at += size;
  }
  return at;
}

function typeOfNumber(value: number, isReal: boolean): number {
  if (Number.isNaN(value)) return NULL;
  if (isReal) return REAL;
  if (value === (value | 0)) return (40 - Math.clz32(value < 0 ? ~value : value)) >> 3;
  return Number.isSafeInteger(value) ? LARGE : REAL;
}

function writeNumber(to: DataView, at: number, value: number, type: number): void {
  if (type === REAL) to.setFloat64(at, value);
  else if (type === LARGE) to.setBigInt64(at, BigInt(value));
  else for (let shift = 8 * type - 8; shift >= 0; shift -= 8) to.setInt8(at++, value >> shift);
}

const sizeOf = (type: number) => type < LARGE ? type : type < BLOB ? 8 : (type - BLOB) >> 1;

class Numbers implements Stored {
  #types: Uint8Array;

  constructor(private values: Float64Array, isReal: boolean) {
    const types = this.#types = new Uint8Array(values.length);
    for (let row = 0; row < values.length; row++) types[row] = typeOfNumber(values[row], isReal);
  }

  measure(headers: Int32Array, bodies: Int32Array): void {
    const types = this.#types;
    for (let row = 0; row < types.length; row++) headers[row]++, bodies[row] += sizeOf(types[row]);
  }

  write(to: Uint8Array, headers: Int32Array, bodies: Int32Array): void {
    const types = this.#types, { values } = this, view = viewOf(to);
    for (let row = 0; row < types.length; row++) {
      const type = to[headers[row]++] = types[row];
      writeNumber(view, bodies[row], values[row], type);
      bodies[row] += sizeOf(type);
    }
  }
}

/** Each value is encoded once, however many rows have it. */
class Coded implements Stored {
  #types: Int32Array;
  #starts: Int32Array;
  #view: DataView;

  constructor(values: Value[], private codes: Int32Array, isReal: boolean) {
    const bytes = Buffer.allocUnsafe(values.reduce((sum: number, value) => sum + mostBytes(value), 0));
    const view = this.#view = viewOf(bytes);
    const types = this.#types = new Int32Array(values.length), starts = this.#starts = new Int32Array(values.length);
    for (let code = 0, at = 0; code < values.length; at += sizeOf(types[code++])) {
      const value = values[code];
      starts[code] = at;
      if (typeof value === "string") types[code] = TEXT + 2 * writeText(bytes, at, value);
      else if (value instanceof Uint8Array) types[code] = BLOB + 2 * value.length, bytes.set(value, at);
      else if (typeof value === "bigint" && !isReal) types[code] = LARGE, view.setBigInt64(at, value);
      else if (value !== null) writeNumber(view, at, Number(value), types[code] = typeOfNumber(Number(value), isReal));
    }
  }

  measure(headers: Int32Array, bodies: Int32Array): void {
    const types = this.#types, { codes } = this;
    for (let row = 0; row < headers.length; row++) {
      const type = types[codes[row]];
      headers[row] += varintLength(type);
      bodies[row] += sizeOf(type);
    }
  }

  write(to: Uint8Array, headers: Int32Array, bodies: Int32Array): void {
    const types = this.#types, starts = this.#starts, from = this.#view, { codes } = this, view = viewOf(to);
    for (let row = 0; row < headers.length; row++) {
      const code = codes[row], size = sizeOf(types[code]);
      headers[row] = writeVarint(to, headers[row], types[code]);
      copy(from, starts[code], size, view, bodies[row]);
      bodies[row] += size;
    }
  }
}

function mostBytes(value: Value): number {
  return typeof value === "string" ? 3 * value.length : value instanceof Uint8Array ? value.length : 8;
}

/** For short ASCII, a loop is quicker than a call out of JavaScript. */
function writeText(bytes: Buffer, start: number, text: string): number {
  if (text.length > 64) return bytes.write(text, start);
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code > 127) return bytes.write(text, start);
    bytes[start + at] = code;
  }
  return text.length;
}
