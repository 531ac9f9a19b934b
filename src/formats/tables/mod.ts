// Reads data files as one typed table.
import { Columns, FILE_COLUMN } from "./columns.ts";
import { Delivery } from "./delivery.ts";
import { isEmpty } from "./fields.ts";
import { isWorkbook } from "./formats.ts";
import { nameKey } from "./names.ts";
import { openFiles, type Piece, scan } from "./scan.ts";
import { Survey } from "./survey.ts";
import type { DataFile, Progress, Sink, Table, TableSource } from "./table.ts";

/** The types are first guessed from so many rows, or from so many pieces where rows are long. */
const [HEAD_ROWS, HEAD_PIECES] = [10_000, 24];
/** Below this, looking at every column costs less than finding out that it was needed. */
const SMALL_BYTES = 256 * 1024;

export interface Request {
  /** In any case. A word that names no column is ignored. */
  columns?: string[];
  progress?: Progress;
}

/**
 * Types come from every row. To read the files only once in the usual case, the sink is filled by a guess from the
 * first rows, and filled again if the rest prove the guess wrong.
 */
export async function readTable(source: TableSource, sink: Sink, { columns, progress }: Request = {}): Promise<Table> {
  const wanted = columns && new Set(columns.map((name) => name.toLowerCase()));
  const wants = (name: string) => !wanted || wanted.has(name.toLowerCase());
  // A repeated name has a number after it in the table, but not in its file.
  const keys = columns && new Set(columns.flatMap((name) => [name, name.replace(/_\d+$/, "")]).map(nameKey));
  const pieces = () => scan(source, (name) => !keys || !nameKey(name) || keys.has(nameKey(name)), progress);
  const isCheap = source.files.every(({ format, bytes }) =>
    isWorkbook(format) || (bytes < SMALL_BYTES && format !== "parquet")
  );
  const surveyAll = async (pieces: Piece[] | AsyncIterable<Piece>) => {
    const survey = new Survey(source, wants, true);
    for await (const piece of pieces) survey.add(piece);
    return survey;
  };

  let survey = new Survey(source, wants, isCheap), head: Piece[] | undefined = [], guessed: Delivery | undefined;
  for await (const piece of pieces()) {
    survey.add(piece);
    head?.push(piece);
    if (head && isEnough(head)) {
      if (survey.needsAll) survey = await surveyAll(head);
      guessed = await new Delivery(sink, survey.plan(), survey.columns).start(head);
      head = undefined;
    } else if (guessed?.follows(survey.plan())) await guessed.add(piece);
    else guessed = undefined;
  }
  // A table that fits in the head is not read again.
  if (survey.needsAll) survey = await surveyAll(head ?? pieces());
  const { plan, overturned, table } = survey.conclude();
  if (!guessed?.follows(plan) || overturned.size) {
    guessed = await new Delivery(sink, plan, survey.columns, overturned).start(head ?? pieces());
  }
  return { ...table, notes: [...table.notes, ...guessed.notes] };
}

function isEnough(head: Piece[]): boolean {
  return head.length >= HEAD_PIECES || head.reduce((rows, { block }) => rows + (block?.length ?? 0), 0) >= HEAD_ROWS;
}

/** From the first rows of each file. Later rows may add a column, or show one that has no name to be empty. */
export async function columnNames(source: TableSource): Promise<string[]> {
  const columns = new Columns(source.pattern), used = new Set<number>();
  for await (const file of openFiles(source, () => false)) {
    for await (const block of file.reading.blocks) {
      columns.placesIn(file).forEach((at, column) => {
        if (columns.isUnnamed[column] && !block.coded(at!).values.every(isEmpty)) used.add(column);
      });
      break;
    }
    columns.placesIn(file);
  }
  return [
    ...columns.names.filter((_, at) => !columns.isUnnamed[at] || used.has(at)),
    ...source.pattern ? [FILE_COLUMN] : [],
  ];
}

/** `used` leaves out the empty sheets that spreadsheets add unasked. */
export async function sheetsOf(file: DataFile): Promise<{ all: string[]; used: string[] }> {
  return await (await import("./workbooks/open.ts")).sheetsOf(file);
}
