import type { Db } from "../../../store/db.ts";
import type { Kind } from "../../../store/kinds.ts";
import { type Index, ofKinds } from "../../../store/search_index.ts";

/** A key or a name counts three times as much as the rest. */
const WEIGHTS = "3, 1";
const LEAST_STEM = 3;
const MOST_TEXTS_READ = 3000;
/** FTS5 leaves a longer word as it is. */
const LONGEST_STEMMED = 64;

export type Row = [rowid: number, bm25: number];

/** The rows of some kinds in one index, and all that a search asks of them. Expressions are FTS5's. */
export class Corpus {
  /** The rows of all kinds, since BM25 counts them all. */
  readonly size: number;
  #kinds: string;

  constructor(private db: Db, private index: Index, kinds: readonly Kind[]) {
    this.#kinds = ofKinds(kinds);
    this.size = db.value<number>(`SELECT count(*) FROM ${index}_docsize`)!;
  }

  count(expression: string): number {
    return this.db.value<number>(`SELECT count(*) FROM ${this.index}(?)`, expression)!;
  }

  has(expression: string): boolean {
    return this.newest(expression, 1).length > 0;
  }

  newest(expression: string, limit: number): number[] {
    const sql = `SELECT rowid FROM ${this.index}(?) WHERE ${this.#kinds} ORDER BY rowid DESC LIMIT ?`;
    return this.db.column<number>(sql, expression, BigInt(limit));
  }

  /** The rows that match: all of them, or those `among` some. */
  scores(expression: string, among?: number[]): Row[] {
    const filter = among ? "+rowid IN (SELECT value FROM json_each(?))" : this.#kinds;
    // One text crosses from SQLite several times faster than many rows do.
    const sql = `WITH hits AS MATERIALIZED (
        SELECT rowid AS id, -bm25(${this.index}, ${WEIGHTS}) AS score FROM ${this.index}(?) WHERE ${filter}
      ) SELECT json_group_array(json_array(id, score)) FROM hits`;
    return JSON.parse(this.db.value<string>(sql, expression, ...among ? [JSON.stringify(among)] : [])!);
  }

  /** The newest comes first among equals. */
  best(expression: string, limit: number): { rowid: number; score: number }[] {
    const sql = `SELECT rowid, -bm25(${this.index}, ${WEIGHTS}) AS score FROM ${this.index}(?) WHERE ${this.#kinds}
      ORDER BY 2 DESC, 1 DESC LIMIT ?`;
    return this.db.all(sql, expression, BigInt(limit));
  }

  /** Those of the words that some row has. */
  known(words: string[]): string[] {
    const sql = `SELECT value FROM json_each(?)
      WHERE EXISTS (SELECT 1 FROM ${this.index}('"' || value || '"') WHERE ${this.#kinds})`;
    return this.db.column(sql, JSON.stringify(words));
  }

  /**
   * FTS5 stems a prefix and seeks it among stems, so `deploy*` misses "deployment", and `runn*` "running". Such words are
   * sought in the index's own text, which is not stemmed.
   */
  completions(start: string): string[] {
    const texts = this.db.column(
      `SELECT DISTINCT substr(text, instr(text, ?2) + 1, ${LONGEST_STEMMED}) FROM (
        SELECT ' ' || title || ' ' || body AS text FROM ${this.index}(?1) WHERE ${this.#kinds}
        ORDER BY rowid DESC LIMIT ${MOST_TEXTS_READ}
      ) WHERE instr(text, ?2)`,
      `"${[...start].slice(0, Math.max(LEAST_STEM, start.length - 5)).join("")}"*`,
      ` ${start}`,
    );
    return [...new Set(texts.map((text) => text.split(" ")[0]))];
  }
}
