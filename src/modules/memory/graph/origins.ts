// Several origins may give the same node or edge: two files that use one package, or a person who redefines a symbol.
// Each keeps its own version, and the origin that sorts first shows. So a saved one covers any scanned one, and the
// graph does not depend on the order in which files were scanned.
import type { Db } from "../../../store/db.ts";
import { nodeEntry } from "../../../store/entries.ts";
import { index, unindex } from "../../../store/search_index.ts";
import type { EdgeRow, NodeRow } from "./rows.ts";

/** The origin of whatever was not scanned. */
export const SAVED = "";

export type AnyRow = Record<string, string | null>;
type Column<Row> = keyof Row & string;

interface Hooks<Row> {
  shown(db: Db, row: Row & { origin: string }, num: number): void;
  hiding(db: Db, key: Partial<Row>): void;
}

export class Versions<Row extends AnyRow> {
  #columns: Column<Row>[];
  #sql;

  constructor(table: string, private keys: Column<Row>[], rest: Column<Row>[], private hooks?: Hooks<Row>) {
    this.#columns = [...keys, ...rest];
    const columns = `${this.#columns.join(", ")}, origin`;
    const values = `VALUES (${"?, ".repeat(this.#columns.length)}?)`;
    const byKey = keys.map((key) => `${key} = ?`).join(" AND ");
    this.#sql = {
      show: `INSERT OR IGNORE INTO ${table} (${columns}) ${values}`,
      hide: `DELETE FROM ${table} WHERE ${byKey}`,
      shownOrigin: `SELECT origin FROM ${table} WHERE ${byKey}`,
      cover: `INSERT OR REPLACE INTO covered_${table} (${columns}) ${values}`,
      coverShown: `INSERT INTO covered_${table} (${columns}) SELECT ${columns} FROM ${table} WHERE ${byKey}`,
      firstCovered: `SELECT ${columns} FROM covered_${table} WHERE ${byKey} ORDER BY origin LIMIT 1`,
      dropCovered: `DELETE FROM covered_${table} WHERE ${byKey} AND origin = ?`,
      ofOrigin: `SELECT ${columns} FROM ${table} WHERE origin = ?1
        UNION ALL SELECT ${columns} FROM covered_${table} WHERE origin = ?1`,
    };
  }

  /** The origin whose version shows, if there is any. */
  shownOrigin(db: Db, key: Partial<Row>): string | undefined {
    return db.value<string>(this.#sql.shownOrigin, ...this.#keyOf(key));
  }

  /** Adds or updates `origin`'s version. */
  put(db: Db, row: Row, origin: string): void {
    if (this.#show(db, row, origin)) return;
    const shown = this.shownOrigin(db, row)!;
    // Compared by SQLite, which also picks the next to show, and whose order is not quite JavaScript's.
    if (db.value("SELECT ? > ?", origin, shown)) return void db.run(this.#sql.cover, ...this.#valuesOf(row), origin);
    if (origin !== shown) db.run(this.#sql.coverShown, ...this.#keyOf(row));
    this.#hide(db, row);
    this.#show(db, row, origin);
  }

  /** Removes `origin`'s version. If that one showed, the next takes its place. */
  drop(db: Db, key: Partial<Row>, origin: string): void {
    const keyValues = this.#keyOf(key);
    if (this.shownOrigin(db, key) !== origin) return void db.run(this.#sql.dropCovered, ...keyValues, origin);
    this.#hide(db, key);
    const next = db.get<Row & { origin: string }>(this.#sql.firstCovered, ...keyValues);
    if (!next) return;
    db.run(this.#sql.dropCovered, ...keyValues, next.origin);
    this.#show(db, next, next.origin);
  }

  /** Makes `rows` all that `origin` gives, and writes only what differs. Of rows with one key, the last counts. */
  replace(db: Db, origin: string, rows: Row[]): void {
    const identify = (row: Row) => this.#keyOf(row).join("\0");
    const wanted = new Map(rows.map((row) => [identify(row), row]));
    for (const old of db.all<Row>(this.#sql.ofOrigin, origin)) {
      const row = wanted.get(identify(old));
      if (!row) this.drop(db, old, origin);
      else if (this.#columns.every((column) => row[column] === old[column])) wanted.delete(identify(old));
    }
    for (const row of wanted.values()) this.put(db, row, origin);
  }

  /** False if another version is in the way. */
  #show(db: Db, row: Row, origin: string): boolean {
    const { changes, lastInsertRowid } = db.run(this.#sql.show, ...this.#valuesOf(row), origin);
    if (changes) this.hooks?.shown(db, { ...row, origin }, lastInsertRowid);
    return changes > 0;
  }

  #hide(db: Db, key: Partial<Row>): void {
    this.hooks?.hiding(db, key);
    db.run(this.#sql.hide, ...this.#keyOf(key));
  }

  #keyOf(row: Partial<Row>): string[] {
    return this.keys.map((key) => row[key] as string);
  }

  #valuesOf(row: Row): (string | null)[] {
    return this.#columns.map((column) => row[column]);
  }
}

export const nodeVersions = new Versions<NodeRow>("nodes", ["id"], ["type", "name", "metadata"], {
  shown: (db, row, num) => index(db, "node", num, nodeEntry(row)),
  hiding: (db, { id }) => {
    const { num, origin } = db.get<{ num: number; origin: string }>("SELECT num, origin FROM nodes WHERE id = ?", id!)!;
    unindex(db, "node", num, origin !== SAVED);
  },
});

export const edgeVersions = new Versions<EdgeRow>("edges", ["source", "target", "relationship"], ["metadata"]);
