// Holds a query's whole result, to become a table for the sqlite_ tools.
import { Buffer } from "node:buffer";
import { ToolError } from "../../../core/errors.ts";
import { isRecord } from "../../../core/json.ts";
import { Decimal, type RowSink, type Value } from "../engine.ts";
import { toJson } from "../shown.ts";

const MAX_MB = 100;
const BATCH_BYTES = 1e6;

type ColumnType = "INTEGER" | "REAL" | "TEXT" | "BLOB" | "";

export interface Batch {
  /** A column that holds only NULL has no type. `decimal` is one of its values that a float would round. */
  columns: { name: string; type: ColumnType; decimal?: string; boolean?: true }[];
  rows: unknown[][];
}

export class WholeResult implements RowSink {
  #columns: Batch["columns"];
  /** Rows are kept as JSON, which is several times smaller than their values. */
  #full: string[] = [];
  #rows: string[] = [];
  #bytes = 0;
  #bytesInFull = 0;

  constructor(names: string[]) {
    this.#columns = names.map((name) => ({ name, type: "" }));
  }

  add(row: Value[]): boolean {
    // SQLite has no NaN.
    const values = row.map((value) => Number.isNaN(value) ? null : toJson(value)), json = JSON.stringify(values);
    for (const [at, column] of this.#columns.entries()) {
      const value = values[at];
      if (isRecord(value) && "$decimal" in value) [column.type, column.decimal] = ["TEXT", String(value.$decimal)];
      if (typeof value === "boolean") column.boolean = true;
      column.type ||= typeOf(row[at]);
    }
    this.#rows.push(json);
    this.#bytes += Buffer.byteLength(json);
    if (this.#bytes - this.#bytesInFull >= BATCH_BYTES) {
      this.#full.push(this.#rows.splice(0).join());
      this.#bytesInFull = this.#bytes;
    }
    return this.#bytes <= MAX_MB * 1e6;
  }

  /** At least one, so that an empty result has its columns. */
  *batches(): Generator<Batch> {
    if (this.#bytes > MAX_MB * 1e6) {
      throw new ToolError("too_large", `The query's result is over the ${MAX_MB} MB that a files entry may hold`, {
        hint: "Filter or aggregate on the server, and select only the columns that you need",
      });
    }
    for (const rows of [...this.#full, this.#rows.join()]) {
      yield { columns: this.#columns, rows: JSON.parse(`[${rows}]`) };
    }
  }
}

function typeOf(value: Value): ColumnType {
  if (value === null) return "";
  if (typeof value === "bigint" || typeof value === "boolean") return "INTEGER";
  if (typeof value === "number" || value instanceof Decimal) return "REAL";
  return typeof value === "string" ? "TEXT" : "BLOB";
}
