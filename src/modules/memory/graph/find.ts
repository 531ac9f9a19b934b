import { quote } from "../../../core/json.ts";
import { didYouMean } from "../../../core/near.ts";
import type { Paging } from "../../../core/paging.ts";
import type { Db } from "../../../store/db.ts";
import { fill, type Page, pagingOf } from "../../../store/pages.ts";
import { matchingNodes } from "../search/search.ts";
import { findNode } from "./rows.ts";
import { selectIds, type Selection } from "./select.ts";
import type { Node } from "./types.ts";
import { compareValues, compileWhere, fieldOf } from "./where.ts";

export interface Search extends Selection, Partial<Paging> {
  where?: Record<string, unknown>;
  search?: string;
  /** A field, with `-` before it to descend. */
  sort?: string;
}

export interface Matches extends Page<Node> {
  total: number;
  notes?: string[];
}

/** Without `sort`, the best match of `search` comes first, or else the nearest to `near`. */
export function findNodes(db: Db, search: Search = {}): Matches {
  const paging = pagingOf(search);
  let ids = selectIds(db, search);
  if (search.search?.trim()) {
    const selected = new Set(ids);
    ids = matchingNodes(db, search.search).filter((id) => selected.has(id));
  }
  const notes = ids.length ? [] : whyNone(db, search);
  if (search.where || search.sort) ids = sift(db, ids, search, notes);
  const page = fill(ids.slice(paging.offset), paging, (id) => findNode(db, id)!);
  return { ...page, total: ids.length, ...notes.length ? { notes } : {} };
}

/** Filters and sorts. A field that no node has is most likely misspelt, so it gets a note. */
function sift(db: Db, ids: string[], { where = {}, sort }: Search, notes: string[]): string[] {
  const matches = compileWhere(where);
  const sortField = sort?.replace(/^-/, "");
  const unseen = new Set([...Object.keys(where), ...sortField ? [sortField] : []]);
  const known = new Set(["id", "type", "name"]);
  const kept = [];
  for (const id of ids) {
    const node = findNode(db, id)!;
    for (const field of unseen) if (fieldOf(node, field) !== undefined) unseen.delete(field);
    if (unseen.size) Object.keys(node.metadata ?? {}).forEach((field) => known.add(field));
    if (matches(node)) kept.push({ id, value: sortField && fieldOf(node, sortField) });
  }
  for (const field of ids.length ? unseen : []) {
    notes.push(`None of these nodes has the field ${quote(field)}. ${didYouMean(field, known, "")}`.trim());
  }
  if (sortField) kept.sort((a, b) => compareValues(a.value, b.value, sort !== sortField));
  return kept.map(({ id }) => id);
}

function whyNone(db: Db, { type, relationship }: Selection): string[] {
  if (!db.get("SELECT 1 FROM nodes LIMIT 1")) return ["The graph is empty: nothing has been scanned or added yet"];
  return [...unknown(db, "node", "type", type), ...unknown(db, "edge", "relationship", relationship)];
}

function unknown(db: Db, item: "node" | "edge", column: string, wanted: string | undefined): string[] {
  if (wanted === undefined) return [];
  const known = db.column(`SELECT DISTINCT ${column} FROM ${item}s`);
  if (known.includes(wanted)) return [];
  const some = known.length ? `Some that exist: ${known.slice(0, 12).join(", ")}` : "";
  return [`No ${item} has the ${column} ${quote(wanted)}. ${didYouMean(wanted, known, some)}`.trim()];
}
