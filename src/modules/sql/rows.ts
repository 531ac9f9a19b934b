// Fits rows into a reply, and says wherever anything was left out.
import { type Cut, cut, type Paging } from "../../core/paging.ts";
import { jsonBytes } from "../../core/reply_size.ts";
import { distinctNames } from "../../formats/tables/names.ts";
import type { Value } from "./engine.ts";
import { clipRow, lengthOf, type Shown, toJson } from "./shown.ts";

export interface RowOptions extends Paging {
  maxBytes: number;
  rowFormat: "arrays" | "objects";
}

export interface RowPage extends Cut {
  columns: string[];
  rows: unknown[];
  rowCount: number;
  notes?: string[];
}

/** Room for the reply's other fields. */
const FRAME_BYTES = 100;
const CLIP_NOTE =
  "A $clipped cell shows only its start (a blob's in base64). Use substr() or a higher maxBytes for more";
const BROKEN_NOTE = "Some text holds U+FFFD, which may stand for bytes that are not UTF-8. CAST it AS BLOB to see them";

/** Takes rows from the offset on. It needs one row past the limit, to learn whether more follow. */
export class RowPager {
  #columns: string[];
  #room: number;
  #used = 0;
  #rows: unknown[] = [];
  #notes: Set<string>;
  #more = false;

  constructor(names: string[], private options: RowOptions, notes: string[] = []) {
    this.#notes = new Set(notes);
    this.#columns = options.rowFormat === "objects" ? distinctNames(names) : names;
    this.#room = options.maxBytes - FRAME_BYTES - jsonBytes(this.#columns) - (notes.length && jsonBytes({ notes }));
  }

  add(values: Value[]): boolean {
    const { limit } = this.options, room = this.#room;
    if (this.#rows.length === limit) return this.#full();
    const isHuge = values.some((value) => lengthOf(value) > Math.max(room, 100));
    let row = isHuge ? undefined : this.#shape(values.map(toJson));
    let size = row ? jsonBytes(row) + 1 : Infinity;
    // A row that no reply could hold is clipped to a share of this one, so that its neighbours can show too.
    const clips = size > room;
    if (clips) {
      const overhead = jsonBytes(this.#shape(values.map(() => 0))) + CLIP_NOTE.length;
      row = this.#shape(clipRow(values, (limit === 1 ? room : room / 2) - overhead));
      size = jsonBytes(row) + 1 + (this.#notes.has(CLIP_NOTE) ? 0 : CLIP_NOTE.length + 12);
    }
    const isBroken = values.some((value) => typeof value === "string" && value.includes("\ufffd"));
    if (isBroken && !this.#notes.has(BROKEN_NOTE)) size += BROKEN_NOTE.length + 12;
    if (this.#rows.length > 0 && this.#used + size > room) return this.#full();
    if (clips && JSON.stringify(row).includes('{"$clipped":')) this.#notes.add(CLIP_NOTE);
    if (isBroken) this.#notes.add(BROKEN_NOTE);
    this.#rows.push(row);
    this.#used += size;
    return true;
  }

  note(text: string): void {
    this.#notes.add(text);
    this.#room -= jsonBytes({ notes: [text] });
    while (this.#rows.length > 1 && this.#used > this.#room) {
      this.#used -= jsonBytes(this.#rows.pop()) + 1;
      this.#more = true;
    }
  }

  page(): RowPage {
    const rowCount = this.#rows.length, paging = cut(this.options.offset, rowCount, this.#more);
    const notes = this.#notes.size > 0 && { notes: [...this.#notes] };
    return { columns: this.#columns, rows: this.#rows, rowCount, ...paging, ...notes };
  }

  #full(): false {
    this.#more = true;
    return false;
  }

  #shape(cells: Shown[]): unknown {
    if (this.options.rowFormat === "arrays") return cells;
    return Object.fromEntries(cells.map((cell, at) => [this.#columns[at], cell]));
  }
}
