// The search index. Whoever changes a row changes its entry in the same transaction, so it is never behind.
import type { Db } from "./db.ts";
import { type Entry, loadEntry, TABLES } from "./entries.ts";
import { type Kind, KINDS } from "./kinds.ts";
import { termsOf, termsOfWord, wordsOf } from "./words.ts";

/**
 * SQLite indexes a row in memory, at over 100 bytes for each distinct term. So a long entry takes a row for each section
 * of its body. Sections overlap by more than the longest search, so that no phrase falls between two.
 */
const SECTION_LENGTH = 1 << 16;
const OVERLAP = 1 << 12;
/** Each entry has this many rowids, enough for the largest value. */
const MOST_SECTIONS = 1024;

/** What was saved and what was scanned are indexed apart, so that code changes no saved thing's rank. */
export const INDEXES = ["search", "code_search"] as const;
export type Index = typeof INDEXES[number];

export function index(db: Db, kind: Kind, num: number, { title, body, isScanned }: Entry): void {
  const sql = `INSERT INTO ${INDEXES[Number(isScanned)]} (rowid, title, body) VALUES (?, ?, ?)`;
  const titleTerms = termsOf(title);
  let rowid = firstRowid(kind, num);
  for (const terms of termsBySection(body)) db.run(sql, rowid++, titleTerms, terms);
}

export function unindex(db: Db, kind: Kind, num: number, isScanned = false): void {
  let rowid = firstRowid(kind, num);
  while (db.run(`DELETE FROM ${INDEXES[Number(isScanned)]} WHERE rowid = ?`, rowid).changes) rowid++;
}

export function emptyIndex(db: Db, table: Index): void {
  // Words are split and folded before they get here (see words.ts), so SQLite only stems them.
  db.exec(`DROP TABLE IF EXISTS ${table};
    CREATE VIRTUAL TABLE ${table} USING fts5(title, body, tokenize = "porter ascii tokenchars '+#'")`);
  // Otherwise a deleted entry's words stay, and are only marked as gone.
  if (table === "search") db.exec("INSERT INTO search (search, rank) VALUES ('secure-delete', 1)");
}

/** Gives the number of entries. */
export function rebuildIndex(db: Db, onProgress?: (count: number) => void): number {
  for (const table of INDEXES) emptyIndex(db, table);
  let count = 0;
  for (const kind of KINDS) {
    // One row at a time, since each may be megabytes.
    for (const num of db.column<number>(`SELECT num FROM ${TABLES[kind]} ORDER BY num`)) {
      index(db, kind, num, loadEntry(db, kind, num));
      if (++count % 1000 === 0) onProgress?.(count);
    }
  }
  return count;
}

/** The same number for all the sections of one entry. */
export function entryOf(rowid: number): number {
  return Math.floor(rowid / MOST_SECTIONS);
}

/** The row that a rowid of the index stands for, and the stretch of its body. */
export function locate(rowid: number): { kind: Kind; num: number; start: number; end: number } {
  const entry = entryOf(rowid);
  const start = rowid % MOST_SECTIONS * SECTION_LENGTH;
  const end = start + SECTION_LENGTH + OVERLAP;
  return { kind: KINDS[entry % KINDS.length], num: Math.floor(entry / KINDS.length), start, end };
}

/** The rowid of the memory that was saved `step` saves later. Any other row has only itself beside it. */
export function neighbourOf(rowid: number, step: number): number {
  const stride = KINDS.length * MOST_SECTIONS;
  return rowid % stride === KINDS.indexOf("recall") * MOST_SECTIONS ? rowid + step * stride : rowid;
}

/** SQL that keeps the index's rows of these kinds. */
export function ofKinds(kinds: readonly Kind[]): string {
  // Testing each match would add a sixth to the time of a search for a common word.
  if (KINDS.every((kind) => kinds.includes(kind))) return "TRUE";
  return `rowid / ${MOST_SECTIONS} % ${KINDS.length} IN (${kinds.map((kind) => KINDS.indexOf(kind))})`;
}

function firstRowid(kind: Kind, num: number): bigint {
  return BigInt((num * KINDS.length + KINDS.indexOf(kind)) * MOST_SECTIONS);
}

function* termsBySection(body: string): Generator<string> {
  let terms: string[] = [];
  let shared: string[] = [];
  let end = SECTION_LENGTH;
  for (const word of wordsOf(body)) {
    for (; word.index >= end + OVERLAP; end += SECTION_LENGTH) {
      yield terms.join(" ");
      [terms, shared] = [shared, []];
    }
    terms.push(termsOfWord(word));
    if (word.index >= end) shared.push(terms.at(-1)!);
  }
  yield terms.join(" ");
}
