// The search index. Whoever changes a row changes its entry in the same transaction, so it is never behind.
import type { Db } from "./db.ts";
import { type Kind, KINDS } from "./declare.ts";
import { termsOf, termsOfWord, wordsOf } from "./words.ts";

/**
 * SQLite indexes a row in memory, at over 100 bytes for each distinct term. So a long entry takes a row for each section
 * of its body. Sections overlap by more than the longest search, so that no phrase falls between two.
 */
const SECTION_LENGTH = 1 << 16;
const OVERLAP = 1 << 12;
/** Each entry has this many rowids, enough for the largest value. */
export const MOST_SECTIONS = 1024;

/** What a row says. Words in `title` count for more. */
export interface Entry {
  title: string;
  body: string;
}

export function memoryEntry(row: { namespace: string; key: string; value: string }): Entry {
  return { title: `${row.namespace} ${row.key}`, body: textOf(JSON.parse(row.value)) };
}

export function nodeEntry(
  row: { id: string; origin: string; type: string; name: string; metadata: string | null },
): Entry {
  const metadata = JSON.parse(row.metadata ?? "{}");
  // Every scanned symbol has the same fields and measures, which as words would match them all.
  const said = row.origin ? Object.values(metadata).filter((value) => typeof value === "string") : metadata;
  return { title: row.name, body: `${row.type} ${row.id === row.name ? "" : row.id}\n${textOf(said)}` };
}

export function noteEntry(row: { note: string }): Entry {
  return { title: "", body: JSON.parse(row.note) };
}

export function index(db: Db, kind: Kind, num: number, { title, body }: Entry): void {
  const titleTerms = termsOf(title);
  let rowid = firstRowid(kind, num);
  for (const terms of termsBySection(body)) {
    db.run("INSERT INTO search (rowid, title, body) VALUES (?, ?, ?)", rowid++, titleTerms, terms);
  }
}

export function unindex(db: Db, kind: Kind, num: number): void {
  let rowid = firstRowid(kind, num);
  while (db.run("DELETE FROM search WHERE rowid = ?", rowid).changes) rowid++;
}

/** The row that a rowid of the index stands for, and the stretch of its body. */
export function locate(rowid: number): { kind: Kind; num: number; start: number; end: number } {
  const entry = Math.floor(rowid / MOST_SECTIONS);
  const start = rowid % MOST_SECTIONS * SECTION_LENGTH;
  const end = start + SECTION_LENGTH + OVERLAP;
  return { kind: KINDS[entry % KINDS.length], num: Math.floor(entry / KINDS.length), start, end };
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

/** A JSON value as a person would read it, with no escapes to glue `\n` to the next word. */
function textOf(value: unknown): string {
  if (typeof value !== "object" || value === null) return String(value ?? "");
  if (Array.isArray(value)) return value.map(textOf).join(", ");
  return Object.entries(value).map(([key, inner]) => `${key}: ${textOf(inner)}`).join("; ");
}
