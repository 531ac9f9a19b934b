// The columns of a table, matched by name over its files.
import { distinctNames, nameKey, tidy } from "./names.ts";
import type { OpenFile } from "./scan.ts";

export const FILE_COLUMN = "_file";

export class Columns {
  /** Of every column that any file has so far. One with no name is numbered by its place. */
  names: string[] = [];
  isUnnamed: boolean[] = [];
  #written: string[] = [];
  #byKey = new Map<string, number>();
  #files = new Map<number, { places: number[]; repeats: Map<string, number>; width: number }>();

  constructor(private isPattern = false) {}

  /** For each column of the table, its place in this file's rows, if it has one. */
  placesIn({ index, reading: { names } }: OpenFile): (number | undefined)[] {
    if (!this.#files.has(index)) this.#files.set(index, { places: [], repeats: new Map(), width: 0 });
    const file = this.#files.get(index)!, before = this.#written.length;
    for (; file.width < names.length; file.width++) {
      const name = tidy(names[file.width]), written = name || `column_${file.width + 1}`, key = nameKey(written);
      // The second "score" of one file is the second "score" of another.
      const repeat = (file.repeats.get(key) ?? 0) + 1, unique = `${key} ${repeat}`;
      file.repeats.set(key, repeat);
      if (!this.#byKey.has(unique)) {
        this.#byKey.set(unique, this.#written.push(written) - 1);
        this.isUnnamed.push(!name);
      }
      file.places[this.#byKey.get(unique)!] = file.width;
    }
    if (this.#written.length > before) {
      const reserved = this.isPattern ? [FILE_COLUMN] : [];
      this.names = distinctNames([...reserved, ...this.#written]).slice(reserved.length);
    }
    return file.places;
  }
}
