import type { DatabaseSync, StatementSync } from "node:sqlite";
import { quoteName } from "../engines/sqlite/sql_text.ts";
import type { SqlValue } from "../values.ts";

const MAX_PLACEHOLDERS = 250;
const MAX_HELD_LENGTH = 4 << 20;

/** Fills a table many rows to a statement, since each call into SQLite costs more than a row does. */
export class Inserter {
  #values: SqlValue[];
  #count = 0;
  #length = 0;
  #one: StatementSync;
  #many: StatementSync;

  /** `table` is quoted already. */
  static creating(db: DatabaseSync, table: string, columns: { name: string; type: string }[]): Inserter {
    const declared = columns.map(({ name, type }) => `${quoteName(name)} ${type}`);
    db.prepare(`CREATE TABLE IF NOT EXISTS ${table} (${declared.join(", ")})`).run();
    return new Inserter(db, table, columns.length);
  }

  private constructor(db: DatabaseSync, table: string, private width: number) {
    const rows = Math.ceil(MAX_PLACEHOLDERS / width);
    const row = `(${Array(width).fill("?")})`;
    this.#one = db.prepare(`INSERT INTO ${table} VALUES ${row}`);
    this.#many = db.prepare(`INSERT INTO ${table} VALUES ${Array(rows).fill(row)}`);
    this.#values = Array(rows * width).fill(null);
  }

  add(row: SqlValue[]): boolean {
    for (let at = 0; at < row.length; at++) {
      const value = row[at];
      this.#values[this.#count++] = value;
      if (typeof value === "string" || typeof value === "object") this.#length += value?.length ?? 0;
    }
    if (this.#count === this.#values.length || this.#length > MAX_HELD_LENGTH) this.flush();
    return true;
  }

  flush(): void {
    const values = this.#values;
    if (this.#count === values.length) this.#many.run(...values);
    else for (let at = 0; at < this.#count; at += this.width) this.#one.run(...values.slice(at, at + this.width));
    this.#count = this.#length = 0;
  }
}
