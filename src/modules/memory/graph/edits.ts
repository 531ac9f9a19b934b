// What people and plug-ins save in the graph, and delete from it. Each change is followed by its event.
import { isDeepStrictEqual } from "node:util";
import { invalid } from "../../../core/errors.ts";
import { quote } from "../../../core/json.ts";
import type { Db } from "../../../store/db.ts";
import { noteEntry } from "../../../store/entries.ts";
import { index, unindex } from "../../../store/search_index.ts";
import { checkName, toJson } from "../../../store/values.ts";
import { type AnyRow, edgeVersions, nodeVersions, SAVED, type Versions } from "./origins.ts";
import {
  checkedEdgeRow,
  checkedNodeRow,
  EDGE_COLUMNS,
  type EdgeRow,
  findNode,
  requireNode,
  toEdge,
  toNode,
} from "./rows.ts";
import { graphStore, type StoreContext } from "./store.ts";
import type { Edge, EdgeKey, Node } from "./types.ts";

/** Replaces the node of that id, and keeps its edges and notes. Gives the node that showed before, if it was another. */
export function addNode(ctx: StoreContext, node: Node): Node | undefined {
  const row = checkedNodeRow(node);
  const previous = graphStore(ctx).write((db) => {
    const shown = findNode(db, row.id);
    nodeVersions.put(db, row, SAVED);
    return shown;
  });
  ctx.emit("patterns:nodeAdded", node);
  return isDeepStrictEqual(previous, toNode(row)) ? undefined : previous;
}

/** Gives the edge that showed before, if it was another. */
export function addEdge(ctx: StoreContext, edge: Edge): Edge | undefined {
  const row = checkedEdgeRow(edge);
  const [previous] = graphStore(ctx).write((db) => {
    for (const end of [row.source, row.target]) requireNode(db, end);
    const sql = `SELECT ${EDGE_COLUMNS} FROM edges WHERE source = ? AND target = ? AND relationship = ?`;
    const shown = db.all<EdgeRow>(sql, row.source, row.target, row.relationship);
    edgeVersions.put(db, row, SAVED);
    return shown.map(toEdge);
  });
  ctx.emit("patterns:edgeAdded", edge);
  return isDeepStrictEqual(previous, toEdge(row)) ? undefined : previous;
}

/** Gives the note's id. A call that is repeated, as after a timeout, adds nothing. */
export function addNote(ctx: StoreContext, entity: string, text: string): number {
  if (typeof text !== "string" || !text) throw invalid(`"note" must be some text`);
  const note = toJson("note", text), now = new Date().toISOString();
  const noteId = graphStore(ctx).write((db) => {
    requireNode(db, entity);
    const known = db.value<number>("SELECT num FROM notes WHERE entity = ? AND note = ?", entity, note);
    if (known) return known;
    const num = db.run("INSERT INTO notes VALUES (NULL, ?, ?, ?)", entity, now, note).lastInsertRowid;
    index(db, "note", num, noteEntry({ num, entity, note }));
    return num;
  });
  ctx.emit("patterns:noteAdded", { entity, note: text, noteId });
  return noteId;
}

/** Takes the saved edges and notes along, also those of a scanned symbol that is gone. */
export function deleteNode(ctx: StoreContext, id: string): { deleted: boolean; edges: number; notes: number } {
  const { node, edges, notes } = graphStore(ctx).erase("graph", (db) => {
    const node = dropSaved(db, nodeVersions, { id: checkName("id", id) }, `the node ${quote(id)}`);
    // A scanned version has taken its place, so the edges and notes still have their node.
    if (findNode(db, id)) return { node, edges: [], notes: 0 };
    const sql = `SELECT ${EDGE_COLUMNS} FROM edges WHERE (source = ?1 OR target = ?1) AND +origin = ?2`;
    const edges = db.all<EdgeRow>(sql, id, SAVED);
    for (const edge of edges) edgeVersions.drop(db, edge, SAVED);
    const notes = db.column<number>("SELECT num FROM notes WHERE entity = ?", id);
    for (const num of notes) deleteNote(ctx, num);
    return { node, edges, notes: notes.length };
  });
  for (const edge of edges) ctx.emit("patterns:edgeRemoved", toEdge(edge));
  if (node) ctx.emit("patterns:nodeRemoved", { id });
  return { deleted: node || edges.length + notes > 0, edges: edges.length, notes };
}

export function deleteEdge(ctx: StoreContext, edge: EdgeKey): boolean {
  const deleted = graphStore(ctx).erase(
    "graph",
    (db) => dropSaved(db, edgeVersions, checkedEdgeRow(edge), "that edge"),
  );
  if (deleted) ctx.emit("patterns:edgeRemoved", edge);
  return deleted;
}

export function deleteNote(ctx: StoreContext, noteId: number): boolean {
  return graphStore(ctx).erase("graph", (db) => {
    unindex(db, "note", noteId);
    return db.run("DELETE FROM notes WHERE num = ?", noteId).changes > 0;
  });
}

/** Whether there was one. What was only scanned is refused, or the graph would disagree with the code. */
function dropSaved<Row extends AnyRow>(db: Db, versions: Versions<Row>, key: Partial<Row>, what: string): boolean {
  const origin = versions.shownOrigin(db, key);
  if (origin !== undefined && origin !== SAVED) {
    const hint = "Change that file, or exclude it from the scan";
    throw invalid(`Cannot delete ${what}: it was scanned from ${quote(origin)}`, hint);
  }
  versions.drop(db, key, SAVED);
  return origin === SAVED;
}
