// The rows behind the index's entries.
import type { Loose } from "../../core/module.ts";
import type { Db } from "../store/db.ts";
import { brokenIndex } from "../store/failures.ts";
import { type Kind, KINDS } from "../store/declare.ts";
import { SEARCH_TABLE } from "../store/schema.ts";
import { type Entry, index, memoryEntry, nodeEntry, noteEntry } from "../store/search_index.ts";

/** What a caller needs to fetch the row. A note's `key` is its node's id. */
export interface Address {
  key: string;
  namespace?: string;
  noteId?: number;
}

interface Source {
  table: string;
  entry(row: Loose): Entry;
  address(row: Loose): Address;
}

const SOURCES: Record<Kind, Source> = {
  recall: {
    table: "memories",
    entry: memoryEntry,
    address: ({ key, namespace }) => namespace ? { key, namespace } : { key },
  },
  node: { table: "nodes", entry: nodeEntry, address: ({ id }) => ({ key: id }) },
  note: { table: "notes", entry: noteEntry, address: ({ entity, num }) => ({ key: entity, noteId: num }) },
};

export function loadEntry(db: Db, kind: Kind, num: number): { address: Address; entry: Entry } {
  const { table, entry, address } = SOURCES[kind];
  const row = db.get(`SELECT * FROM ${table} WHERE num = ?`, num);
  if (!row) throw brokenIndex();
  return { address: address(row), entry: entry(row) };
}

/** Gives the number of entries. */
export function rebuildIndex(db: Db): number {
  db.exec(`DROP TABLE IF EXISTS search; ${SEARCH_TABLE}`);
  let count = 0;
  for (const kind of KINDS) {
    // One row at a time, since each may be megabytes.
    for (const num of db.column<number>(`SELECT num FROM ${SOURCES[kind].table} ORDER BY num`)) {
      index(db, kind, num, loadEntry(db, kind, num).entry);
      count++;
    }
  }
  return count;
}
