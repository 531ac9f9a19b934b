// Parquet, a run of rows at a time, and only the columns that are needed.
import { type FileMetaData, parquetMetadataAsync, type ParquetRowRange, parquetScan, parquetSchema } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { isToolError, messageOf } from "../../../core/errors.ts";
import { Block } from "../block.ts";
import type { Field } from "../fields.ts";
import { EXPORTER, MAX_FILE_BYTES } from "../formats.ts";
import type { Input, Reading } from "../reading.ts";
import { tooLarge, unpacksTooLarge, unreadable } from "../table.ts";
import { readAt } from "./bytes.ts";
import { columnReader, isReal, PARSERS, withoutLossyTypes } from "./parquet_values.ts";

const BLOCK_ROWS = 16_384;
/** The rows that are decoded at once. Fewer would decode the same page many times. */
const RUN_ROWS = 131_072;
const MAX_RUN_VALUES = 20_000_000;
/** A total shows only beside every column, so it is sought in a file that is small enough to be a saved report. */
const MAX_REPORT_VALUES = 250_000;
const HINT = "Export it again with no encryption, or as .csv";

export async function read(input: Input): Promise<Reading> {
  const file = {
    byteLength: input.bytes,
    // Damage may ask for any range. A failure here would reject a promise that hyparquet does not await.
    slice: (start: number, end = input.bytes) =>
      start >= 0 && start < end && start < input.bytes
        ? new Uint8Array(readAt(input, start, end - start)).buffer
        : new ArrayBuffer(0),
  };
  if (readAt(input, Math.max(0, input.bytes - 4), 4).toString() === "PARE") throw encrypted(input);
  const metadata = await explained(input, () => parquetMetadataAsync(file));
  const chunks = metadata.row_groups.flatMap(({ columns }) => columns);
  if (chunks.some(({ crypto_metadata }) => crypto_metadata)) throw encrypted(input);
  const unpacked = chunks.reduce((sum, { meta_data }) => sum + Number(meta_data?.total_uncompressed_size ?? 0), 0);
  // A value that repeats takes almost no room, so each row counts as a few bytes at least.
  if (Math.max(unpacked, Number(metadata.num_rows) * 4) > MAX_FILE_BYTES) throw unpacksTooLarge(input);

  const trees = await explained(input, () => parquetSchema(metadata).children);
  const names = trees.map(({ element }) => element.name);
  const readers = await explained(input, () => trees.map(columnReader));
  const reals = [...trees.keys()].filter((at) => isReal(trees[at].element));
  const mayHaveTotals =
    chunks.reduce((sum, { meta_data }) => sum + Number(meta_data?.num_values), 0) <= MAX_REPORT_VALUES;
  async function* blocks(): AsyncGenerator<Block> {
    const options = { file, metadata: withoutLossyTypes(metadata), compressors, parsers: PARSERS, utf8: false };
    refuseWideRuns(input, metadata);
    const scan = await explained(input, () => parquetScan(options));
    for (const range of scan.ranges.flatMap(runsOf)) {
      const columns: ArrayLike<unknown>[] = [], count = range.rowEnd - range.rowStart;
      for (const [at, column] of names.entries()) {
        if (!mayHaveTotals && !input.needs(column)) continue;
        columns[at] = await explained(input, () => scan.readColumn({ column, ...range }));
        if (columns[at].length !== count) throw damaged(input, "a column has fewer values than there are rows");
      }
      for (let from = 0; from < count; from += BLOCK_ROWS) {
        input.progress(range.rowStart + from, Number(metadata.num_rows));
        const field = (row: number, at: number): Field => {
          const value = columns[at]?.[from + row];
          try {
            return value === null || value === undefined ? null : readers[at](value);
          } catch {
            throw damaged(input, "a value does not have its column's type");
          }
        };
        const line = (row: number) => range.rowStart + from + row + 1;
        yield Block.over({ field, width: () => names.length, line }, Math.min(BLOCK_ROWS, count - from));
      }
    }
  }
  const isExport = metadata.key_value_metadata?.some(({ key, value }) => key === "writer" && value === EXPORTER);
  return { names, reals, isExport, mayHaveTotals, blocks: blocks(), notes: [], doubts: [] };
}

function refuseWideRuns(input: Input, { row_groups }: FileMetaData): void {
  for (const { columns, num_rows } of row_groups) {
    const needed = columns.filter(({ meta_data }) => meta_data && input.needs(meta_data.path_in_schema[0]));
    const values = needed.reduce((sum, { meta_data }) => sum + Number(meta_data!.num_values), 0);
    if (values * Math.min(1, RUN_ROWS / Number(num_rows)) <= MAX_RUN_VALUES || !values) continue;
    const reason = `a group of its rows holds over ${MAX_RUN_VALUES / 1e6} million values at once`;
    throw tooLarge(input, reason, "Select fewer columns, or write it with smaller row groups");
  }
}

function runsOf({ rowStart, rowEnd }: ParquetRowRange): ParquetRowRange[] {
  const starts = Array.from({ length: Math.ceil((rowEnd - rowStart) / RUN_ROWS) }, (_, at) => rowStart + at * RUN_ROWS);
  return starts.map((start) => ({ rowStart: start, rowEnd: Math.min(start + RUN_ROWS, rowEnd) }));
}

async function explained<T>(input: Input, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (isToolError(error)) throw error;
    const reason = messageOf(error).replace(/^parquet /, "").slice(0, 120);
    if (!/unsupported|not supported/.test(reason)) throw damaged(input, reason);
    throw unreadable(input, `it uses a part of Parquet that is not read (${reason})`, {
      code: "unsupported",
      hint: HINT,
    });
  }
}

function damaged(input: Input, reason: string): Error {
  return unreadable(input, `it is not a sound Parquet file: it is damaged or cut short (${reason})`, { hint: HINT });
}

function encrypted(input: Input): Error {
  return unreadable(input, "it is encrypted", { code: "unsupported", hint: HINT });
}
