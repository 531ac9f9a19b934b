// Holds a query's whole result, to become a table for the sqlite_ tools.
import { Buffer } from "node:buffer";
import { ToolError } from "../../../core/errors.ts";
import { Decimal, type RowSink, type Value } from "../engine.ts";
import { toJson } from "../shown.ts";
import { ColumnKind, type ServedColumn } from "./column_kind.ts";

const MAX_MB = 100;
const BATCH_BYTES = 1e6;
/** A quotient or a mean has as many digits as the server cares to give. Any other decimal means every one. */
const INEXACT = /[\w)"`]\s*\/\s*[\w("`$?]|\b(?:avg|std\w*|var_\w+|variance|sqrt|power|exp|ln|log)\s*\(/i;

export interface Batch {
  columns: ServedColumn[];
  /** Numbers are their digits, for the column's type to convert. */
  rows: unknown[][];
  notes: string[];
}

export class WholeResult implements RowSink {
  #kinds: ColumnKind[];
  #notes: string[] = [];
  /** Rows are kept as JSON, which is several times smaller than their values. */
  #full: string[] = [];
  #rows: string[] = [];
  #bytes = 0;
  #bytesInFull = 0;

  constructor(names: string[], sql: string) {
    const mayRound = INEXACT.test(sql);
    this.#kinds = names.map((name) => new ColumnKind(name, mayRound));
  }

  add(row: Value[]): boolean {
    for (const [at, kind] of this.#kinds.entries()) kind.add(row[at]);
    const json = JSON.stringify(row.map(toCell));
    this.#rows.push(json);
    this.#bytes += Buffer.byteLength(json);
    if (this.#bytes - this.#bytesInFull >= BATCH_BYTES) {
      this.#full.push(this.#rows.splice(0).join());
      this.#bytesInFull = this.#bytes;
    }
    return this.#bytes <= MAX_MB * 1e6;
  }

  note(text: string): void {
    this.#notes.push(text);
  }

  /** At least one, so that an empty result has its columns. */
  *batches(): Generator<Batch> {
    if (this.#bytes > MAX_MB * 1e6) {
      throw new ToolError("too_large", `The query's result is over the ${MAX_MB} MB that a files entry may hold`, {
        hint: "Filter or aggregate on the server, and select only the columns that you need",
      });
    }
    const columns = this.#kinds.map((kind) => kind.column());
    for (const rows of [...this.#full, this.#rows.join()]) {
      yield { columns, rows: JSON.parse(`[${rows}]`), notes: this.#notes };
    }
  }
}

function toCell(value: Value): unknown {
  // Where these stay text, 1.50 must still match 1.5.
  if (value instanceof Decimal) return value.digits.replace(/\.0*$|(\.\d*[1-9])0+$/, "$1");
  if (typeof value === "bigint") return String(value);
  if (typeof value !== "number") return toJson(value);
  return Number.isNaN(value) ? null : String(value);
}
