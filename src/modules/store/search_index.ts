// The search index. Whoever changes a row changes its entry in the same transaction, so it is never behind.
import type { Db } from "./db.ts";
import { termsOf } from "./words.ts";

/** An entry's rowid is its row's `num` times the number of kinds, plus its kind's place here. */
export const KINDS = ["recall", "node", "note"] as const;
export type Kind = typeof KINDS[number];

/** What a row says. Words in `title` count for more. */
export interface Entry {
  title: string;
  body: string;
}

export function memoryEntry(row: { namespace: string; key: string; value: string }): Entry {
  return { title: `${row.namespace} ${row.key}`, body: textOf(JSON.parse(row.value)) };
}

/** Flags and measures, of which code has many, are for `query_find`: as words they would match every symbol. */
export function nodeEntry(row: { id: string; type: string; name: string; metadata: string | null }): Entry {
  const facts = Object.entries(JSON.parse(row.metadata ?? "{}"));
  const said = facts.filter(([, value]) => typeof value !== "boolean" && !isSmallNumber(value));
  const lines = [row.type, ...row.id === row.name ? [] : [row.id], ...said.map(([, value]) => textOf(value))];
  return { title: row.name, body: lines.join("\n") };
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

function isSmallNumber(value: unknown): boolean {
  return typeof value === "number" && Math.abs(value) < 1000;
}

/** A JSON value as a person would read it, with no escapes to glue `\n` to the next word. */
function textOf(value: unknown): string {
  if (typeof value !== "object" || value === null) return String(value ?? "");
  if (Array.isArray(value)) return value.map(textOf).join(", ");
  return Object.entries(value).map(([key, inner]) => `${key}: ${textOf(inner)}`).join("; ");
}
