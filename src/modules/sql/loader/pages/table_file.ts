// Writes one table as a SQLite file, page by page. That is several times quicker than INSERT, and its index needs no sort.
import { DatabaseSync } from "node:sqlite";
import type { Batch, Column, Sink } from "../../../../formats/tables/table.ts";
import { quoteName } from "../../engines/sqlite/sql_text.ts";
import { spillOf } from "../drafts.ts";
import { release } from "./bytes.ts";
import { Groups } from "./groups.ts";
import { PAGE, PageFile } from "./page_file.ts";
import { entriesOf, stored } from "./records.ts";
import { MAX_SUMMED_COLUMNS, MAX_SUMMED_GROUPS, Summary } from "./summary.ts";
import { Tree } from "./tree.ts";

/** An index cannot name the rowid, but it can name this. After the keys, it keeps each group in the file's order. */
const ROW = quoteName("holdall:row");
const INDEX = quoteName("holdall:groups");

export interface Layout {
  path: string;
  name: string;
  /** Set where the table has only some columns, so that no `*` will meet it. Those that it is grouped by. */
  keys?: string[];
  /** Whether the groups are worth their cost only with a summary. */
  wantsSummary?: boolean;
  windowBytes?: number;
}

export class TableFile implements Sink {
  #open?: { file: PageFile; table: Tree; columns: Column[]; roots: number[]; keys: number[]; groups?: Groups };
  #summary?: Summary;
  #rows = 0;

  constructor(private layout: Layout) {}

  /** SQLite itself writes the schema, and an empty root page for each tree. */
  start(columns: Column[]): void {
    this.close();
    const { name, keys: keyNames, windowBytes } = this.layout;
    const found = keyNames?.map((key) => columns.findIndex(({ name }) => name.toLowerCase() === key.toLowerCase())) ??
      [];
    const keys = found.every((at) => at >= 0 && columns[at].type !== "BLOB") ? [...new Set(found)] : [];
    const names = columns.map(({ name }) => quoteName(name));
    const declared = columns.map(({ type }, at) => `${names[at]} ${type}`);
    Deno.writeTextFileSync(this.layout.path, "", { mode: 0o600 });
    using db = this.#connect();
    db.prepare(
      `CREATE TABLE ${quoteName(name)} (${
        [...declared, ...keyNames ? [`${ROW} INTEGER PRIMARY KEY`] : []].join(", ")
      })`,
    ).run();
    if (keys.length) db.prepare(`CREATE INDEX ${INDEX} ON ${quoteName(name)} (${indexOrder(names, keys, ROW)})`).run();
    const roots = db.prepare("SELECT rootpage FROM sqlite_master").all().map(({ rootpage }) => Number(rootpage));
    const file = new PageFile(this.layout.path);
    const groups = keys.length ? new Groups(spillOf(this.layout.path), windowBytes) : undefined;
    this.#open = { file, table: new Tree(file, "table"), columns, roots, keys, groups };
    this.#summary = groups && columns.length <= MAX_SUMMED_COLUMNS ? new Summary(columns, keys) : undefined;
    this.#rows = 0;
  }

  add({ length, vectors }: Batch): void {
    const { table, columns, keys, groups } = this.#open!;
    const values = vectors.map((vector, at) => stored(vector, columns[at].type === "REAL"));
    // A record may leave out its last column, which stands for the rowid, but it may not be empty.
    const record = values.length ? values : [stored(new Float64Array(length).fill(NaN), false)];
    table.add(entriesOf(record, length, this.#rows + 1));
    if (groups) {
      const numbers = counting(this.#rows + 1, length), ids = stored(numbers, false);
      const entries = entriesOf([...indexOrder(values, keys, ids), ids], length);
      const groupIds = groups.idsOf(keys.map((at) => vectors[at]), length);
      if (groups.count > MAX_SUMMED_GROUPS) this.#summary = undefined;
      this.#summary?.add(groupIds, vectors);
      if ((this.layout.wantsSummary && !this.#summary) || !groups.add(groupIds, entries)) this.#dropIndex();
      [numbers, groupIds].forEach(release);
    }
    this.#rows += length;
  }

  /** Gives whether the table has its index. */
  finish(keepIndex: boolean): boolean {
    if (!keepIndex) this.#dropIndex();
    const { file, table, roots, keys, groups } = this.#open!;
    table.finish(roots[0]);
    if (groups) {
      const index = new Tree(file, "index");
      groups.fill(index);
      index.finish(roots[1]);
    }
    file.finish();
    this.close();
    using db = this.#connect();
    if (groups) this.#summary?.writeTo(db, groups.keysById());
    else if (keys.length) db.exec(`DROP INDEX ${INDEX}`);
    return Boolean(groups);
  }

  close(): void {
    this.#open?.groups?.close();
    this.#open?.file.close();
    this.#open = undefined;
  }

  #dropIndex(): void {
    this.#open!.groups?.close();
    this.#open!.groups = undefined;
  }

  /** A failed draft is deleted, so it needs no journal. */
  #connect(): DatabaseSync {
    const db = new DatabaseSync(this.layout.path);
    db.exec(`PRAGMA page_size = ${PAGE}; PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF`);
    return db;
  }
}

function counting(first: number, length: number): Float64Array {
  const numbers = new Float64Array(length);
  for (let at = 0; at < length; at++) numbers[at] = first + at;
  return numbers;
}

function indexOrder<T>(columns: T[], keys: number[], row: T): T[] {
  return [...keys.map((at) => columns[at]), row, ...columns.filter((_, at) => !keys.includes(at))];
}
