// What each format's reader is given, and what it gives back.
import type { Block } from "./block.ts";
import type { Row } from "./fields.ts";
import type { DataFile, Entry, Note, Progress, ReadOptions, RowDoubt } from "./table.ts";

export interface Input extends DataFile {
  options: ReadOptions;
  /** What a hint repeats. It may be a pattern, of which this file is one. */
  entry: Entry;
  progress: Progress;
  /** A reader that gains by it may leave the other columns empty. */
  needs(name: string): boolean;
}

/** What a reader remarks on. It may add more until its blocks end. */
export interface Remarks {
  notes: Note[];
  /** Each is about all of the file's rows. */
  doubts: Omit<RowDoubt, "rows">[];
}

/** One pass over one file. */
export interface Reading extends Remarks {
  /** May grow until the blocks end. */
  names: string[];
  blocks: AsyncIterable<Block>;
  /** Set for text and sheets, which are laid out for people. In other files, quotes make a value text. */
  grid?: Grid;
  /** Set for rows that have no layout, but may have totals among them. Their lines count them. */
  mayHaveTotals?: boolean;
  /** The columns that the file declares as REAL. */
  reals?: number[];
  /** Whether Holdall wrote the file, so that what it holds as text was text. */
  isExport?: boolean;
  /** Whether an export has marked this column as text, in a format that has no other way to say so. */
  isMarked?(at: number): boolean;
}

export interface Grid {
  /** The separator of a text file, which is evidence of how it writes numbers. */
  delimiter?: string;
  header?: Row;
  /** Every row above the data, the header too. */
  top: Row[];
  /** The first rows of data. */
  sample: Row[];
  /** Set for JSON and Parquet, which may have totals but no titles or remarks. */
  isRecords?: boolean;
}

export type Reader = (input: Input) => Promise<Reading>;

/** The first items, until they are enough, and the others still to be read. */
export async function takeFirst<T>(
  items: AsyncIterable<T>,
  areEnough: (first: T[]) => boolean = () => true,
): Promise<[T[], AsyncIterable<T>]> {
  const rest = items[Symbol.asyncIterator](), first: T[] = [];
  for (let next; !(next = await rest.next()).done;) if (first.push(next.value) && areEnough(first)) break;
  return [first, { [Symbol.asyncIterator]: () => rest }];
}

/** Undoes `takeFirst`. The file is closed even if the caller stops among the first items. */
export async function* joined<T>(first: T[], rest: AsyncIterable<T>): AsyncGenerator<T> {
  try {
    while (first.length) yield first.shift()!;
    yield* rest;
  } finally {
    await close(rest);
  }
}

export async function close(items: AsyncIterable<unknown>): Promise<void> {
  await items[Symbol.asyncIterator]().return?.();
}
