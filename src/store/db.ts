import { DatabaseSync, type SQLInputValue, type StatementSync } from "node:sqlite";

export type Param = SQLInputValue;

/**
 * One connection, which prepares each statement once: keep values out of the SQL text. A number binds as REAL, which
 * an INTEGER column converts back. Text must hold no NUL, so store free text as JSON.
 */
export class Db {
  readonly connection: DatabaseSync;
  #statements = new Map<string, StatementSync>();

  /** SQLite waits for a lock in ever longer naps, which starves a writer. So it waits briefly, and the store retries. */
  constructor(path: string) {
    this.connection = new DatabaseSync(path, { timeout: 10 });
  }

  all<Row>(sql: string, ...params: Param[]): Row[] {
    return this.#prepare(sql).all(...params) as Row[];
  }

  get<Row>(sql: string, ...params: Param[]): Row | undefined {
    return this.all<Row>(sql, ...params)[0];
  }

  /** The first column. */
  column<Value = string>(sql: string, ...params: Param[]): Value[] {
    return this.all<Record<string, Value>>(sql, ...params).map((row) => Object.values(row)[0]);
  }

  value<Value>(sql: string, ...params: Param[]): Value | undefined {
    return this.column<Value>(sql, ...params)[0];
  }

  run(sql: string, ...params: Param[]): { changes: number; lastInsertRowid: number } {
    return this.#prepare(sql).run(...params) as { changes: number; lastInsertRowid: number };
  }

  bytes(): number {
    return this.value<number>("PRAGMA page_count")! * this.value<number>("PRAGMA page_size")!;
  }

  /** Runs several statements, and keeps none. */
  exec(sql: string): void {
    this.connection.exec(sql);
  }

  #prepare(sql: string): StatementSync {
    let statement = this.#statements.get(sql);
    if (!statement) this.#statements.set(sql, statement = this.connection.prepare(sql));
    return statement;
  }
}
