import { quote } from "../../../core/json.ts";
import { didYouMean } from "../../../core/near.ts";
import type { Db } from "../../../store/db.ts";
import { beside, fill, type Page, type PageRequest, pagingOf } from "../../../store/pages.ts";
import { unusedIds, unusedNotes } from "../../code/for_graph.ts";
import { matchingNodes } from "../search/search.ts";
import { findNode } from "./rows.ts";
import { selectIds, type Selection } from "./select.ts";
import type { Node } from "./types.ts";
import { compareValues, compileWhere, fieldOf } from "./where.ts";
import { whyNone } from "./why_none.ts";

export interface Search extends Selection, Partial<PageRequest> {
  where?: Record<string, unknown>;
  search?: string;
  /** A field, with `-` before it to descend. */
  sort?: string;
  /** Keeps the scanned symbols that nothing uses. */
  unused?: boolean;
  /** The metadata to give. */
  fields?: string[];
}

export interface Matches extends Page<Node> {
  total: number;
  notes?: string[];
}

/** Without `sort`, the best match of `search` comes first, or else the nearest to `near`. */
export function findNodes(db: Db, search: Search = {}): Matches {
  const paging = pagingOf(search);
  let ids = selectIds(db, search);
  const notes = ids.length ? [] : whyNone(db, search).notes ?? [];
  if (search.unused) {
    const unused = new Set(unusedIds(db));
    ids = ids.filter((id) => unused.has(id));
    notes.push(...unusedNotes(db));
  }
  if (search.search?.trim()) {
    const selected = new Set(ids), found = matchingNodes(db, search.search);
    ids = found.ids.filter((id) => selected.has(id));
    notes.push(...found.notes);
  }
  if (search.where || search.sort || search.fields?.length) ids = sift(db, ids, search, notes);
  const page = fill(
    ids.slice(paging.offset),
    beside(notes, paging),
    (id) => withOnly(search.fields, findNode(db, id)!),
  );
  return { ...page, total: ids.length, ...notes.length ? { notes } : {} };
}

function withOnly(fields: string[] | undefined, node: Node): Node {
  if (!fields) return node;
  const { metadata: _, ...bare } = node;
  const kept = fields.flatMap((field) => {
    const value = Object.hasOwn(bare, field) ? undefined : fieldOf(node, field);
    return value === undefined ? [] : [[field.replace(/^metadata\./, ""), value]];
  });
  return kept.length ? { ...bare, metadata: Object.fromEntries(kept) } : bare;
}

/** Filters and sorts. A field that no node has is most likely misspelt, so it gets a note. */
function sift(db: Db, ids: string[], { where = {}, sort, fields = [] }: Search, notes: string[]): string[] {
  const matches = compileWhere(where);
  const sortField = sort?.replace(/^-/, "");
  const unseen = new Set([...Object.keys(where), ...fields, ...sortField ? [sortField] : []]);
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
