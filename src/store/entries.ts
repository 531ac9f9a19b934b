// Memories, nodes and notes as search sees them.
import type { Db } from "./db.ts";
import { brokenIndex } from "./failures.ts";
import type { Kind } from "./kinds.ts";

export const TABLES = { recall: "memories", node: "nodes", note: "notes" } as const;

/** What a caller needs to fetch the row. A note's `key` is its node's id. */
export interface Address {
  key: string;
  namespace?: string;
  noteId?: number;
}

/** What a row says. Words in `title` count for more. */
export interface Entry {
  address: Address;
  title: string;
  body: string;
  isScanned: boolean;
}

type MemoryRow = { namespace: string; key: string; value: string };
type NodeRow = { id: string; origin: string; type: string; name: string; metadata: string | null };
type NoteRow = { num: number; entity: string; note: string };

export function memoryEntry({ namespace, key, value }: MemoryRow): Entry {
  const address = namespace ? { key, namespace } : { key };
  return { address, title: `${namespace} ${key}`, body: textOf(JSON.parse(value)), isScanned: false };
}

export function nodeEntry({ id, origin, type, name, metadata }: NodeRow): Entry {
  const fields = JSON.parse(metadata ?? "{}");
  // Every scanned symbol has the same fields and measures, which as words would match them all.
  const said = origin ? Object.values(fields).filter((value) => typeof value === "string") : fields;
  const body = `${type} ${id === name ? "" : id}\n${textOf(said)}`;
  return { address: { key: id }, title: name, body, isScanned: origin !== "" };
}

export function noteEntry({ num, entity, note }: NoteRow): Entry {
  return { address: { key: entity, noteId: num }, title: "", body: JSON.parse(note), isScanned: false };
}

export function loadEntry(db: Db, kind: Kind, num: number): Entry {
  const row = db.get<MemoryRow & NodeRow & NoteRow>(`SELECT * FROM ${TABLES[kind]} WHERE num = ?`, num);
  if (!row) throw brokenIndex();
  return { recall: memoryEntry, node: nodeEntry, note: noteEntry }[kind](row);
}

/** A JSON value as a person would read it, with no escapes to glue `\n` to the next word. */
function textOf(value: unknown): string {
  if (typeof value !== "object" || value === null) return String(value ?? "");
  if (Array.isArray(value)) return value.map(textOf).join(", ");
  return Object.entries(value).map(([key, inner]) => `${key}: ${textOf(inner)}`).join("; ");
}
