import type { DatabaseSync, StatementSync } from "node:sqlite";
import type { SqlValue } from "../values.ts";

const MAX_PLACEHOLDERS = 1000;
const MAX_HELD_LENGTH = 4 << 20;

/** Fills a table many rows to a statement, since each call into SQLite costs more than a row does. */
export class Inserter {
  #values: SqlValue[] = [];
  #length = 0;
  #one: StatementSync;
  #many: StatementSync;
  #batch: number;

  /** `table` is quoted already. */
  constructor(db: DatabaseSync, table: string, private width: number) {
    const rows = Math.ceil(MAX_PLACEHOLDERS / width);
    const row = `(${Array(width).fill("?")})`;
    this.#one = db.prepare(`INSERT INTO ${table} VALUES ${row}`);
    this.#many = db.prepare(`INSERT INTO ${table} VALUES ${Array(rows).fill(row)}`);
    this.#batch = rows * width;
  }

  add(row: SqlValue[]): boolean {
    for (const value of row) {
      this.#values.push(value);
      if (typeof value === "string" || value instanceof Uint8Array) this.#length += value.length;
    }
    if (this.#values.length === this.#batch || this.#length > MAX_HELD_LENGTH) this.flush();
    return true;
  }

  flush(): void {
    const values = this.#values;
    if (values.length === this.#batch) this.#many.run(...values);
    else for (let at = 0; at < values.length; at += this.width) this.#one.run(...values.slice(at, at + this.width));
    this.#values = [];
    this.#length = 0;
  }
}
