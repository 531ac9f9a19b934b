// A label that is merged down over several rows belongs to each of them.
import type { Row } from "../read/header.ts";
import { type Field, type TableSpec, tooLarge } from "../table.ts";
import { plainNumber } from "../typing/numbers.ts";
import type { Zip } from "./zip.ts";

const MERGE = /mergeCell\s+ref=["']([A-Z]{1,3})(\d+):[A-Z]{1,3}(\d+)["']/g;
const LONGEST_MATCH = 64;
const MAX_MERGES = 500_000;

/** The last row of each merge that spans rows, by its first row and then its first column. */
export type Merges = Map<number, Record<number, number>>;

/** A sheet lists its merges after its rows, so they take a reading of their own, which parses no XML. */
export async function readMerges(spec: TableSpec, zip: Zip, part: string): Promise<Merges> {
  const merges: Merges = new Map();
  const decoder = new TextDecoder();
  let text = "", count = 0;
  for await (const bytes of zip.read(part)) {
    text = text.slice(-LONGEST_MATCH) + decoder.decode(bytes, { stream: true });
    for (const [, column, first, last] of text.matchAll(MERGE)) {
      if (first === last) continue;
      if (++count > MAX_MERGES) throw tooLarge(spec, "it has too many merged cells");
      merges.set(Number(first), Object.assign(merges.get(Number(first)) ?? {}, { [columnOf(column)]: Number(last) }));
    }
  }
  return merges;
}

/** Takes a sheet's rows in order. A number is not repeated, since that would multiply it in a sum. */
export class MergeFiller {
  hasLoneNumber = false;
  #open = new Map<number, { value: Field; lastRow: number }>();

  constructor(private merges: Merges) {}

  fill({ fields, line }: Row): void {
    if (!fields.length) return;
    for (const [column, { value, lastRow }] of this.#open) {
      if (line > lastRow) this.#open.delete(column);
      else if (typeof value === "string" && Number.isNaN(plainNumber(value))) fields[column] ??= value;
      else this.hasLoneNumber = true;
    }
    for (const [key, lastRow] of Object.entries(this.merges.get(line) ?? {})) {
      const column = Number(key);
      if (fields[column] !== undefined) this.#open.set(column, { value: fields[column], lastRow });
    }
  }
}

/** "C7" is in column 2. */
export function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) > 64; at++) column = column * 26 + (reference.charCodeAt(at) & 31);
  return column - 1;
}
