// Lists nodes and edges, or tells all about one node.
import type { Cut } from "../../../core/paging.ts";
import type { Db } from "../../../store/db.ts";
import { beside, fill, limitParams, type Page, type PageRequest, pagingOf } from "../../../store/pages.ts";
import { EDGE_COLUMNS, type EdgeRow, findNode, requireNode, toEdge } from "./rows.ts";
import type { Edge, Node, Note, Way } from "./types.ts";
import { stepsFrom } from "./walk.ts";
import { whyNone } from "./why_none.ts";

export interface Lookup extends Partial<PageRequest> {
  nodeId?: string;
  type?: string;
  relationship?: string;
}

export interface Details {
  node: Node;
  edges: Edge[];
  notes: Note[];
  /** On all pages together. */
  totalEdges: number;
  totalNotes: number;
}

export type Found = Page<Node | Edge | Details> & {
  /** The notes on a scanned symbol that no longer exists. */
  detachedNotes?: Note[];
};

export function lookUp(db: Db, lookup: Lookup = {}): Found {
  const found = pageOf(db, lookup);
  return found.count ? found : { ...found, ...whyNone(db, lookup) };
}

function pageOf(db: Db, lookup: Lookup): Found {
  const { nodeId, type, relationship } = lookup;
  const paging = pagingOf(lookup);
  if (nodeId !== undefined) return details(db, nodeId, lookup, paging);
  if (relationship !== undefined) {
    const rows = db.all<EdgeRow>(
      `SELECT ${EDGE_COLUMNS} FROM live_edges WHERE relationship = ?1
        AND (?2 IS NULL OR EXISTS (SELECT 1 FROM nodes WHERE id IN (source, target) AND type = ?2))
        ORDER BY source, target LIMIT ?3 OFFSET ?4`,
      relationship,
      type ?? null,
      ...limitParams(paging),
    );
    return fill(rows, paging, toEdge);
  }
  const [where, params] = type === undefined ? ["", []] : ["WHERE type = ?", [type]];
  const sql = `SELECT id FROM nodes ${where} ORDER BY id LIMIT ? OFFSET ?`;
  return fill(db.column(sql, ...params, ...limitParams(paging)), paging, (id) => findNode(db, id)!);
}

export function neighbors(
  db: Db,
  id: string,
  options: Way & Partial<PageRequest>,
): { nodes: Node[]; count: number } & Cut {
  requireNode(db, id);
  const ids = [...new Set(stepsFrom(db, id, options).map(({ next }) => next))];
  const paging = pagingOf(options);
  const { results, ...cut } = fill(ids.slice(paging.offset), paging, (next) => findNode(db, next)!);
  return { nodes: results, ...cut, ...ids.length ? {} : whyNone(db, options) };
}

/** Pages through the node's edges and notes as one list. They take turns, so that neither crowds the other out. */
function details(db: Db, id: string, { type, relationship }: Lookup, paging: PageRequest): Found {
  const node = findNode(db, id);
  if (node && type !== undefined && node.type !== type) return { results: [], count: 0, truncated: false };
  const notes = db.column<number>("SELECT num FROM notes WHERE entity = ? ORDER BY num", id);
  const edges = node ? stepsFrom(db, id, { relationship }).map(({ edge }) => toEdge(edge)) : [];
  const { results, count: _, ...cut } = fill(
    inTurns(edges, notes).slice(paging.offset),
    beside(node ?? {}, paging),
    (item) => typeof item === "number" ? loadNote(db, item) : item,
  );
  const shown = { edges: results.filter((item) => "from" in item), notes: results.filter((item) => "note" in item) };
  if (node) {
    return { results: [{ node, ...shown, totalEdges: edges.length, totalNotes: notes.length }], count: 1, ...cut };
  }
  return { results: [], count: 0, ...cut, ...notes.length ? { detachedNotes: shown.notes } : {} };
}

function inTurns<A, B>(first: A[], second: B[]): (A | B)[] {
  const paired = first.flatMap((item, at) => at < second.length ? [item, second[at]] : [item]);
  return [...paired, ...second.slice(first.length)];
}

function loadNote(db: Db, noteId: number): Note {
  const row = db.get<Note>("SELECT note, created_at AS createdAt FROM notes WHERE num = ?", noteId)!;
  return { noteId, note: JSON.parse(row.note), createdAt: row.createdAt };
}
