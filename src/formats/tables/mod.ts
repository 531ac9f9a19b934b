// Reads data files as one typed table.
import { Columns, FILE_COLUMN } from "./columns.ts";
import { stays } from "./file_survey.ts";
import { isWorkbook } from "./formats.ts";
import { nameKey } from "./names.ts";
import { openFiles, type Piece, scan } from "./scan.ts";
import { type Plan, Survey } from "./survey.ts";
import type { Batch, DataFile, Progress, Sink, Table, TableSource, Vector } from "./table.ts";
import { convertColumn } from "./typing/convert.ts";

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

  let survey = new Survey(source, wants, isCheap), head: Piece[] | undefined = [], guess: Plan | undefined;
  for await (const piece of pieces()) {
    survey.add(piece);
    if (head) {
      if (
        head.push(piece) < HEAD_PIECES && head.reduce((rows, { block }) => rows + (block?.length ?? 0), 0) < HEAD_ROWS
      ) continue;
      if (survey.needsAll) survey = await surveyAll(head);
      await start(sink, guess = survey.plan());
      for (const early of head) await deliver(sink, guess, survey.columns, early);
      head = undefined;
    } else if (guess && isSame(guess, survey.plan())) await deliver(sink, guess, survey.columns, piece);
    else guess = undefined;
  }
  if (survey.needsAll) survey = await surveyAll(head ?? pieces());

  const { plan, overturned, table } = survey.conclude();
  if (guess && isSame(guess, plan) && !overturned.size) return table;
  await start(sink, plan);
  for await (const piece of head ?? pieces()) {
    await deliver(sink, plan, survey.columns, piece, overturned.get(piece.file.index));
  }
  return table;
}

/** From the first rows of each file. Later rows may add a column, or show one that has no name to be empty. */
export async function columnNames(source: TableSource): Promise<string[]> {
  const columns = new Columns(source.pattern), used = new Set<number>();
  for await (const file of openFiles(source, () => false)) {
    for await (const block of file.reading.blocks) {
      columns.placesIn(file).forEach((at, column) => {
        if (
          columns.isUnnamed[column] && block.coded(at!).values.some((field) => field !== null && field !== undefined)
        ) used.add(column);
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

function isSame(one: Plan, other: Plan): boolean {
  const keyOf = ({ names, columns }: Plan) =>
    JSON.stringify([names, columns.map(({ name, type, rule }) => [name, type, rule])]);
  return keyOf(one) === keyOf(other);
}

function start(sink: Sink, { columns, names }: Plan): void | Promise<void> {
  return sink.start(columns.map(({ at: _at, rule: _rule, note: _note, ...column }) => column), names);
}

async function deliver(
  sink: Sink,
  plan: Plan,
  columns: Columns,
  piece: Piece,
  overturned?: Set<number>,
): Promise<void> {
  const batch = batchOf(plan, columns.placesIn(piece.file), piece, overturned);
  if (batch?.length) await sink.add(batch);
}

function batchOf(
  plan: Plan,
  places: (number | undefined)[],
  { file, block, marks }: Piece,
  overturned?: Set<number>,
): Batch | undefined {
  const leftOut = new Set(
    marks.filter(([, mark]) => stays(mark) === Boolean(overturned?.has(mark.row.line))).map(([row]) => row),
  );
  const rows = leftOut.size ? block?.filter((row) => !leftOut.has(row)) : block;
  if (!rows) return undefined;
  const vectors = plan.columns.map(({ at, rule }): Vector => {
    const place = at === undefined ? undefined : places[at];
    if (place !== undefined) return convertColumn(rows, place, rule);
    return { values: [at === undefined ? file.input.shown : null], codes: new Int32Array(rows.length) };
  });
  return { length: rows.length, vectors };
}
