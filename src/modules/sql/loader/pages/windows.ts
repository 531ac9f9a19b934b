// Moves entries to places that are known, with only a window of the whole in memory at a time.
import { copy, readVarint, varintLength, viewOf } from "./bytes.ts";
import type { Chunk, Spill } from "./spill.ts";
import type { Tree } from "./tree.ts";

/** Short enough for four to share a page. */
export const MAX_ENTRY_BYTES = 2000;
const CHUNK_BYTES = 64 << 10;

/** The entries that start in a later window, each after its offset there. */
interface Waiting {
  chunks: Chunk[];
  bytes: Uint8Array;
  view: DataView;
  end: number;
}

export class Windows {
  #window: Uint8Array;
  #view: DataView;
  #later: Waiting[];

  constructor(private total: number, private size: number, private spill: Spill) {
    // The last entry may reach past the window's end.
    this.#view = viewOf(this.#window = new Uint8Array(Math.min(total, size) + MAX_ENTRY_BYTES));
    this.#later = Array.from({ length: Math.max(0, Math.ceil(total / size) - 1) }, () => {
      const bytes = new Uint8Array(CHUNK_BYTES);
      return { chunks: [], bytes, view: viewOf(bytes), end: 0 };
    });
  }

  put(from: DataView, start: number, length: number, place: number): void {
    if (place < this.size) return copy(from, start, length, this.#view, place | 0);
    const index = Math.floor(place / this.size), waiting = this.#later[index - 1];
    if (waiting.end + 4 + length > CHUNK_BYTES) {
      waiting.chunks.push(this.spill.write(waiting.bytes.subarray(0, waiting.end)));
      waiting.end = 0;
    }
    waiting.view.setInt32(waiting.end, place - index * this.size);
    copy(from, start, length, waiting.view, waiting.end + 4);
    waiting.end += 4 + length;
  }

  /** Once every entry has been put. */
  drainTo(tree: Tree): void {
    let done = tree.add(this.#window, Math.min(this.total, this.size));
    this.#later.forEach(({ chunks, bytes, end }, at) => {
      for (const chunk of chunks) this.#unpack(this.spill.read(chunk));
      this.#unpack(bytes.subarray(0, end));
      const start = (at + 1) * this.size;
      done += tree.add(this.#window.subarray(done - start), Math.min(this.total, start + this.size) - done);
    });
  }

  #unpack(bytes: Uint8Array): void {
    const view = viewOf(bytes);
    for (let at = 0; at < bytes.length;) {
      const length = entrySize(bytes, at + 4);
      copy(view, at + 4, length, this.#view, view.getInt32(at));
      at += 4 + length;
    }
  }
}

export function entrySize(entries: Uint8Array, at: number): number {
  const size = readVarint(entries, at);
  return varintLength(size) + size;
}
