import type { ModuleContext } from "../../../core/context.ts";
import { ToolError } from "../../../core/errors.ts";
import type { Paging } from "../../../core/paging.ts";
import { type Store, storeFor } from "../../../store/store.ts";
import { deleteEdge, deleteNode, deleteNote, saveEdge, saveNode, saveNote } from "./edits.ts";
import { type Found, type Lookup, lookUp, neighbors } from "./lookup.ts";
import { findNode } from "./rows.ts";
import { Scanned } from "./scanned.ts";
import { type Traversal, traverse, type TraverseOptions } from "./traverse.ts";
import type { Edge, EdgeKey, Metadata, Node, Way } from "./types.ts";
import { shortestPath } from "./walk.ts";
import { onlyGranted } from "./withdrawn.ts";

/** `ctx.patterns`. Every method is synchronous, and a list is whole unless a `limit` is given. */
export class Patterns {
  /** For a built-in module's own tables, and to make several calls one transaction. */
  readonly store: Store;
  readonly scanned: Scanned;

  constructor(private ctx: Pick<ModuleContext, "policy" | "paths" | "emit">) {
    this.store = storeFor(ctx.policy);
    this.store.rule = onlyGranted(ctx.paths);
    this.scanned = new Scanned(this.store);
  }

  /** Replaces the node of that id, and keeps its edges and notes. Gives the node that it replaced. */
  addNode(...args: [node: Node] | [id: string, type: string, name: string, metadata?: Metadata]): Node | undefined {
    const node = args.length === 1 ? args[0] : { id: args[0], type: args[1], name: args[2], metadata: args[3] };
    const previous = this.store.write((db) => saveNode(db, node));
    this.ctx.emit("patterns:nodeAdded", node);
    return previous;
  }

  addEdge(
    ...args: [edge: Edge] | [from: string, to: string, relationship: string, metadata?: Metadata]
  ): Edge | undefined {
    const edge = args.length === 1 ? args[0] : { from: args[0], to: args[1], relationship: args[2], metadata: args[3] };
    const previous = this.store.write((db) => saveEdge(db, edge));
    this.ctx.emit("patterns:edgeAdded", edge);
    return previous;
  }

  /** Gives the note's id. */
  addNote(entity: string, note: string): number {
    const noteId = this.store.write((db) => saveNote(db, entity, note));
    this.ctx.emit("patterns:noteAdded", { entity, note, noteId });
    return noteId;
  }

  /** Its saved edges and notes go with it. */
  deleteNode(id: string): { deleted: boolean; edges: number; notes: number } {
    const { node, edges, notes } = this.store.erase("graph", (db) => deleteNode(db, id));
    for (const edge of edges) this.ctx.emit("patterns:edgeRemoved", edge);
    if (node) this.ctx.emit("patterns:nodeRemoved", { id });
    return { deleted: node || edges.length + notes > 0, edges: edges.length, notes };
  }

  deleteEdge(edge: EdgeKey): boolean {
    const deleted = this.store.erase("graph", (db) => deleteEdge(db, edge));
    if (deleted) this.ctx.emit("patterns:edgeRemoved", edge);
    return deleted;
  }

  deleteNote(noteId: number): boolean {
    return this.store.erase("graph", (db) => deleteNote(db, noteId));
  }

  getNode(id: string): Node | undefined {
    return this.store.read((db) => findNode(db, id));
  }

  query(lookup: Lookup = {}): Found {
    return this.store.read((db) => lookUp(db, lookup));
  }

  neighbors(id: string, options: Way & Partial<Paging> = {}): ReturnType<typeof neighbors> {
    return this.store.read((db) => neighbors(db, id, checked(options)));
  }

  traverse(startId: string, options: TraverseOptions = {}): Traversal {
    return this.store.read((db) => traverse(db, startId, checked(options)));
  }

  shortestPath(fromId: string, toId: string, way: Way = {}): ReturnType<typeof shortestPath> {
    return this.store.read((db) => shortestPath(db, fromId, toId, checked(way)));
  }
}

/** A plug-in's `neighbors(id, "incoming")` would otherwise go both ways. */
function checked<Options extends Way>(options: Options): Options {
  if (typeof options === "object") return options;
  throw new ToolError("invalid_input", `The options must be an object, such as {direction: "incoming"}`);
}
