// Puts an index's entries in the order of their keys. Each group's place is known from counting, so only keys are sorted.
import { Buffer } from "node:buffer";
import { closeSync, openSync, readSync, rmSync } from "node:fs";
import type { Value, Vector } from "../../../../formats/tables/table.ts";
import { copy, readVarint, release, varintLength, viewOf } from "./bytes.ts";
import { writeAt } from "./page_file.ts";
import type { Tree } from "./tree.ts";

const MAX_GROUPS = 1 << 18;
/** Short enough for four to share a page. */
const MAX_ENTRY_BYTES = 2000;
const WINDOW_BYTES = 40 << 20;

export class Groups {
  /** A group is the rows that share their first so many keys. Each has its parts by the next key, and 0 is all rows. */
  #parts: (Map<Value, number> | undefined)[] = [undefined];
  /** Of each group's entries. */
  #bytes = new Float64Array(MAX_GROUPS);
  /** Entries wait on disk, a batch at a time: first each one's group, then the entries. */
  #batches: { rows: number; bytes: number }[] = [];
  #fd: number;
  #written = 0;

  constructor(private path: string, private windowBytes = WINDOW_BYTES) {
    this.#fd = openSync(path, "w+", 0o600);
  }

  /** Gives false where the keys are too many or too long for an index to be worth its cost. */
  add(keys: Vector[], entries: Uint8Array, rows: number): boolean {
    const ids = new Int32Array(rows), bytes = this.#bytes;
    for (const key of keys) this.#split(ids, key);
    if (this.#parts.length > MAX_GROUPS) return false;
    for (let row = 0, at = 0; row < rows; row++) {
      const size = entrySize(entries, at);
      if (size > MAX_ENTRY_BYTES) return false;
      bytes[ids[row]] += size;
      at += size;
    }
    for (const part of [new Uint8Array(ids.buffer), entries]) {
      writeAt(this.#fd, part, this.#written);
      this.#written += part.length;
    }
    this.#batches.push({ rows, bytes: ids.byteLength + entries.length });
    release(ids);
    return true;
  }

  /** Memory holds one window of the ordered entries at a time, and each takes a pass over all of them. */
  fill(tree: Tree): void {
    const firsts = new Float64Array(this.#parts.length);
    let total = 0;
    const place = (id: number) => {
      const parts = this.#parts[id];
      firsts[id] = total;
      total += this.#bytes[id];
      for (const key of [...parts?.keys() ?? []].sort(compare)) place(parts!.get(key)!);
    };
    place(0);
    const window = new Uint8Array(Math.min(total, this.windowBytes) + MAX_ENTRY_BYTES);
    for (let done = 0; done < total;) {
      const length = Math.min(this.windowBytes, total - done);
      this.#gather(firsts.map((first) => first - done), window, length);
      done += tree.add(window, length);
    }
  }

  close(): void {
    closeSync(this.#fd);
    rmSync(this.path, { force: true });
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

  /** Copies in the entries that start in the window. `next` has where each group's next entry belongs. */
  #gather(next: Float64Array, window: Uint8Array, length: number): void {
    const batch = new Uint8Array(this.#batches.reduce((most, { bytes }) => Math.max(most, bytes), 0));
    let position = 0;
    for (const { rows, bytes } of this.#batches) {
      for (let read = 0; read < bytes;) {
        read += readSync(this.#fd, batch, read, bytes - read, position + read) || gone();
      }
      position += bytes;
      scatter(batch, rows, next, window, length);
    }
  }
}

function scatter(batch: Uint8Array, rows: number, next: Float64Array, window: Uint8Array, length: number): void {
  const ids = new Int32Array(batch.buffer, 0, rows), source = viewOf(batch), target = viewOf(window);
  for (let row = 0, at = 4 * rows; row < rows; row++) {
    const size = entrySize(batch, at), to = next[ids[row]];
    if (to >= 0 && to < length) copy(source, at, size, target, to | 0);
    next[ids[row]] += size;
    at += size;
  }
}

function entrySize(entries: Uint8Array, at: number): number {
  const size = readVarint(entries, at);
  return varintLength(size) + size;
}

function gone(): never {
  throw new Error("A temporary file was cut short");
}

/** SQLite's order: NULL, numbers, then text by its UTF-8, which differs from JavaScript's only past U+D7FF. */
function compare(a: Value, b: Value): number {
  if (a === null || b === null) return a === null ? -1 : 1;
  const isWide = typeof a === "string" && typeof b === "string" && WIDE.test(a) && WIDE.test(b);
  return isWide ? Buffer.compare(Buffer.from(a), Buffer.from(b)) : a < b ? -1 : 1;
}

const WIDE = /[\ud800-\uffff]/;
