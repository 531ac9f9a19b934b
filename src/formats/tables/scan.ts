// One pass over the files of a table.
import type { Block } from "./block.ts";
import { type Format, MAX_COLUMNS } from "./formats.ts";
import { SAMPLE_ROWS } from "./layout/rows.ts";
import { RowSorter, type Sorted } from "./layout/sorter.ts";
import type { Input, Reader, Reading } from "./reading.ts";
import { type Progress, type TableSource, tooWide } from "./table.ts";

const delimited = () => import("./read/csv.ts"), json = () => import("./read/json.ts");
const workbook = () => import("./workbooks/open.ts");
const READERS: Record<Format, () => Promise<{ read: Reader }>> = {
  csv: delimited,
  tsv: delimited,
  txt: delimited,
  json,
  jsonl: json,
  parquet: () => import("./read/parquet.ts"),
  xlsx: workbook,
  xls: workbook,
  ods: workbook,
};

export interface OpenFile {
  /** Its place among the table's files. */
  index: number;
  input: Input;
  reading: Reading;
  sorter?: RowSorter;
}

/** Some rows of a file. The last piece of each file has none. */
export interface Piece {
  file: OpenFile;
  block?: Block;
  marks: Sorted["marks"];
}

export async function* openFiles(
  source: TableSource,
  needs: Input["needs"],
  report: Progress = () => {},
): AsyncGenerator<OpenFile> {
  const { files, options } = source, total = files.reduce((sum, { bytes }) => sum + bytes, 0);
  let before = 0;
  for (const [index, file] of files.entries()) {
    // A month with no sales may be exported as no bytes.
    if (!file.bytes && total) continue;
    const start = before,
      progress = (done: number, of: number) => report(start + Math.floor(file.bytes * done / (of || 1)), total);
    const input = { ...file, options, entry: source, progress, needs };
    yield { index, input, reading: await (await READERS[file.format]()).read(input) };
    before += file.bytes;
  }
}

export async function* scan(source: TableSource, needs: Input["needs"], report?: Progress): AsyncGenerator<Piece> {
  for await (const file of openFiles(source, needs, report)) {
    const { grid, mayHaveTotals, names, blocks } = file.reading;
    let sorter = file.sorter = grid && new RowSorter(grid, names, source.options);
    for await (const block of blocks) {
      if (names.length > MAX_COLUMNS) throw tooWide(file.input);
      if (!sorter && mayHaveTotals) {
        const records = { top: [], sample: block.rows(SAMPLE_ROWS), isRecords: true };
        sorter = file.sorter = new RowSorter(records, names, source.options);
      }
      for (const sorted of sorter?.add(block) ?? [{ block, marks: [] }]) yield { file, ...sorted };
    }
    for (const sorted of sorter?.end() ?? []) yield { file, ...sorted };
    yield { file, marks: [] };
  }
}
