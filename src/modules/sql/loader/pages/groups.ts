// Puts an index's entries in the order of their keys. Each group's place is known from counting, so only keys are sorted.
import { Buffer } from "node:buffer";
import type { Value, Vector } from "../../../../formats/tables/table.ts";
import { viewOf } from "./bytes.ts";
import { type Chunk, Spill } from "./spill.ts";
import type { Tree } from "./tree.ts";
import { entrySize, MAX_ENTRY_BYTES, Windows } from "./windows.ts";

const MAX_GROUPS = 1 << 18;
/** An index that fits is ordered in one go. A larger one comes from a long load, which has little memory left. */
const [WHOLE_BYTES, WINDOW_BYTES] = [32 << 20, 4 << 20];

export class Groups {
  /** A group is the rows that share their first so many keys. Each has its parts by the next key, and 0 is all rows. */
  #parts: (Map<Value, number> | undefined)[] = [undefined];
  /** Of each group's entries. */
  #bytes = new Float64Array(MAX_GROUPS);
  /** Entries wait on disk, a batch at a time: first each one's group, then the entries. */
  #batches: { rows: number; chunk: Chunk }[] = [];
  #spill: Spill;

  constructor(path: string, private windowBytes?: number) {
    this.#spill = new Spill(path);
  }

  /** Every id so far is below this. */
  get count(): number {
    return this.#parts.length;
  }

  /** Each row's group. */
  idsOf(keys: Vector[], rows: number): Int32Array {
    const ids = new Int32Array(rows);
    for (const key of keys) this.#split(ids, key);
    return ids;
  }

  /** The keys of each group that has no parts, in the order of their first rows. */
  keysById(): Map<number, Value[]> {
    const below = (id: number, keys: Value[]): [number, Value[]][] => {
      const parts = this.#parts[id];
      return parts ? [...parts].flatMap(([key, part]) => below(part, [...keys, key])) : id ? [[id, keys]] : [];
    };
    return new Map(below(0, []).sort(([a], [b]) => a - b));
  }

  /** Gives false where the keys are too many or too long for an index to be worth its cost. */
  add(ids: Int32Array, entries: Uint8Array): boolean {
    const rows = ids.length, bytes = this.#bytes;
    if (this.count > MAX_GROUPS) return false;
    for (let row = 0, at = 0; row < rows; row++) {
      const size = entrySize(entries, at);
      if (size > MAX_ENTRY_BYTES) return false;
      bytes[ids[row]] += size;
      at += size;
    }
    this.#batches.push({ rows, chunk: this.#spill.write(new Uint8Array(ids.buffer), entries) });
    return true;
  }

  fill(tree: Tree): void {
    const next = new Float64Array(this.#parts.length);
    let total = 0;
    const place = (id: number) => {
      const parts = this.#parts[id];
      next[id] = total;
      total += this.#bytes[id];
      for (const key of [...parts?.keys() ?? []].sort(compare)) place(parts!.get(key)!);
    };
    place(0);
    const windows = new Windows(
      total,
      this.windowBytes ?? (total > WHOLE_BYTES ? WINDOW_BYTES : WHOLE_BYTES),
      this.#spill,
    );
    for (const { rows, chunk } of this.#batches) scatter(this.#spill.read(chunk), rows, next, windows);
    windows.drainTo(tree);
  }

  close(): void {
    this.#spill.close();
  }

  /** Moves each row from its group to the part that has its value of `key`. */
  #split(ids: Int32Array, key: Vector): void {
    const partOf = (id: number, value: Value) => {
      const parts = this.#parts[id] ??= new Map();
      return parts.get(value) ?? parts.set(value, this.#parts.push(undefined) - 1).get(value);
    };
    if (key instanceof Float64Array) {
      for (let row = 0; row < ids.length; row++) ids[row] = partOf(ids[row], Number.isNaN(key[row]) ? null : key[row]);
      return;
    }
    // A value mostly leads from and to the same groups as when it was last met.
    const { values, codes } = key, from = new Int32Array(values.length).fill(-1), to = new Int32Array(values.length);
    for (let row = 0; row < ids.length; row++) {
      const code = codes[row];
      if (from[code] !== ids[row]) to[code] = partOf(from[code] = ids[row], values[code]);
      ids[row] = to[code];
    }
  }
}

/** `next` has where each group's next entry belongs. */
function scatter(batch: Uint8Array, rows: number, next: Float64Array, windows: Windows): void {
  const ids = new Int32Array(batch.buffer, 0, rows), view = viewOf(batch);
  for (let row = 0, at = 4 * rows; row < rows; row++) {
    const size = entrySize(batch, at);
    windows.put(view, at, size, next[ids[row]]);
    next[ids[row]] += size;
    at += size;
  }
}

/** SQLite's order: NULL, numbers, then text by its UTF-8, which differs from JavaScript's only past U+D7FF. */
function compare(a: Value, b: Value): number {
  if (a === null || b === null) return a === null ? -1 : 1;
  const isWide = typeof a === "string" && typeof b === "string" && WIDE.test(a) && WIDE.test(b);
  return isWide ? Buffer.compare(Buffer.from(a), Buffer.from(b)) : a < b ? -1 : 1;
}

const WIDE = /[\ud800-\uffff]/;
