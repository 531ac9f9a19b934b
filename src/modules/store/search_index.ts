// The search index. Whoever changes a row changes its entry in the same transaction, so it is never behind.
import type { Db } from "./db.ts";
import { type Kind, KINDS } from "./declare.ts";
import { termsOf } from "./words.ts";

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
  db.run("INSERT INTO search (rowid, title, body) VALUES (?, ?, ?)", rowidOf(kind, num), termsOf(title), termsOf(body));
}

export function unindex(db: Db, kind: Kind, num: number): void {
  db.run("DELETE FROM search WHERE rowid = ?", rowidOf(kind, num));
}

function rowidOf(kind: Kind, num: number): bigint {
  return BigInt(num * KINDS.length + KINDS.indexOf(kind));
}

/** A JSON value as a person would read it, with no escapes to glue `\n` to the next word. */
function textOf(value: unknown): string {
  if (typeof value !== "object" || value === null) return String(value ?? "");
  if (Array.isArray(value)) return value.map(textOf).join(", ");
  return Object.entries(value).map(([key, inner]) => `${key}: ${textOf(inner)}`).join("; ");
}
