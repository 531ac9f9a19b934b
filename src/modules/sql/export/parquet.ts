// A Parquet column has one type, and SQLite's may have any. The first rows decide, and if a later one does not fit, the
// query runs again with what all the rows have shown.
import { ByteWriter, ParquetWriter } from "hyparquet-writer";
import { invalid } from "../../../core/errors.ts";
import { quote } from "../../../core/json.ts";
import { EXPORTER } from "../../../formats/tables/formats.ts";
import { distinctNames } from "../../../formats/tables/names.ts";
import { numberText, type SqlValue } from "../values.ts";
import type { Job, Output } from "./output.ts";

/** Kinds of value, as bits. A wide integer is one that a double would round. */
const [INTEGER, WIDE, REAL, TEXT, BLOB] = [1, 2, 4, 8, 16];
const GROUP_BYTES = 4 << 20;
/** About what a value takes in memory, beside its characters. */
const VALUE_BYTES = 40;

const TYPES = {
  integer: { element: { type: "INT64" }, convert: (value: SqlValue) => value },
  real: { element: { type: "DOUBLE" }, convert: Number },
  blob: { element: { type: "BYTE_ARRAY" }, convert: (value: SqlValue) => value },
  text: { element: { type: "BYTE_ARRAY", converted_type: "UTF8", logical_type: { type: "STRING" } }, convert: asText },
} as const;
type Type = keyof typeof TYPES;

export async function writeParquet(job: Job): Promise<void> {
  const seen: number[] = [];
  if (await attempt(job, seen)) return;
  job.output.restart();
  if (!await attempt(job, seen)) throw invalid("The query's columns change type between runs", "CAST each to one type");
}

/** Says whether every row fitted. Either way, `seen` gets the kinds of value in each column. */
async function attempt({ tables: [rows], output, note }: Job, seen: number[]): Promise<boolean> {
  let names: string[] = [], group: SqlValue[][] = [], bytes = 0, fits = true;
  let file: { writer: ParquetWriter; types: Type[] } | undefined;
  const flush = () => {
    const types = names.map((_, at) => typeFor(seen[at]));
    file ??= { writer: startFile(names, types, output), types };
    fits &&= String(types) === String(file.types);
    if (fits && group[0].length) {
      const columnData = names.map((name, at) => {
        const { convert } = TYPES[types[at]];
        return { name, data: group[at].map((value) => value === null ? null : convert(value)) };
      });
      file.writer.write({ columnData, rowGroupSize: group[0].length });
    }
    [group, bytes] = [names.map(() => []), 0];
    return file.writer;
  };
  await rows.read((columns) => {
    [names, group] = [distinctNames(columns), columns.map(() => [])];
    return (row) => {
      row.forEach((value, at) => {
        seen[at] |= kindOf(value);
        group[at].push(value);
        bytes += VALUE_BYTES + (typeof value === "string" || value instanceof Uint8Array ? value.length : 0);
      });
      if (bytes > GROUP_BYTES) flush();
    };
  });
  const writer = flush();
  if (!fits) return false;
  writer.finish();
  for (const [at, name] of names.entries()) {
    const isMixed = typeFor(seen[at]) === "text" && (seen[at] & ~TEXT) > 0;
    if (isMixed) note(`Column ${quote(name, 60)} mixes types that only text holds exactly, so it was written as text`);
  }
  return true;
}

function startFile(names: string[], types: Type[], output: Output): ParquetWriter {
  const columns = names.map((name, at) => ({
    name,
    repetition_type: "OPTIONAL" as const,
    ...TYPES[types[at]].element,
  }));
  const writer = new ByteWriter();
  const flush = () => {
    output.write(writer.getBytes());
    writer.index = 0;
  };
  const schema = [{ name: "root", num_children: names.length }, ...columns];
  const kvMetadata = [{ key: "writer", value: EXPORTER }];
  return new ParquetWriter({ writer: Object.assign(writer, { flush, finish: flush }), schema, kvMetadata });
}

function kindOf(value: SqlValue): number {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? INTEGER : WIDE;
  return value === null ? 0 : typeof value === "number" ? REAL : typeof value === "string" ? TEXT : BLOB;
}

function typeFor(kinds = 0): Type {
  const only = (allowed: number) => kinds > 0 && !(kinds & ~allowed);
  return only(INTEGER | WIDE) ? "integer" : only(INTEGER | REAL) ? "real" : only(BLOB) ? "blob" : "text";
}

function asText(value: SqlValue): string {
  return typeof value === "string" ? value : value instanceof Uint8Array ? value.toBase64() : numberText(value!);
}
