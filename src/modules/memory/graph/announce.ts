// Each change to the graph as one transaction, followed by its event.
import * as edits from "./edits.ts";
import { graphStore, type StoreContext } from "./store.ts";
import type { Edge, EdgeKey, Node } from "./types.ts";

/** Replaces the node of that id, and keeps its edges and notes. Gives the node that it replaced. */
export function addNode(ctx: StoreContext, node: Node): Node | undefined {
  const previous = graphStore(ctx).write((db) => edits.saveNode(db, node));
  ctx.emit("patterns:nodeAdded", node);
  return previous;
}

export function addEdge(ctx: StoreContext, edge: Edge): Edge | undefined {
  const previous = graphStore(ctx).write((db) => edits.saveEdge(db, edge));
  ctx.emit("patterns:edgeAdded", edge);
  return previous;
}

/** Gives the note's id. */
export function addNote(ctx: StoreContext, entity: string, note: string): number {
  const noteId = graphStore(ctx).write((db) => edits.saveNote(db, entity, note));
  ctx.emit("patterns:noteAdded", { entity, note, noteId });
  return noteId;
}

/** Its saved edges and notes go with it. */
export function deleteNode(ctx: StoreContext, id: string): { deleted: boolean; edges: number; notes: number } {
  const { node, edges, notes } = graphStore(ctx).erase("graph", (db) => edits.deleteNode(db, id));
  for (const edge of edges) ctx.emit("patterns:edgeRemoved", edge);
  if (node) ctx.emit("patterns:nodeRemoved", { id });
  return { deleted: node || edges.length + notes > 0, edges: edges.length, notes };
}

export function deleteEdge(ctx: StoreContext, edge: EdgeKey): boolean {
  const deleted = graphStore(ctx).erase("graph", (db) => edits.deleteEdge(db, edge));
  if (deleted) ctx.emit("patterns:edgeRemoved", edge);
  return deleted;
}

export function deleteNote(ctx: StoreContext, noteId: number): boolean {
  return graphStore(ctx).erase("graph", (db) => edits.deleteNote(db, noteId));
}
