// What people and plug-ins save in the graph, and delete from it.
import { isDeepStrictEqual } from "node:util";
import { ToolError } from "../../../core/errors.ts";
import { quote } from "../../../core/json.ts";
import type { Db } from "../../../store/db.ts";
import { noteEntry } from "../../../store/entries.ts";
import { index, unindex } from "../../../store/search_index.ts";
import { checkName, toJson } from "../../../store/values.ts";
import { edgeVersions, nodeVersions, SAVED } from "./origins.ts";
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
import type { Edge, EdgeKey, Node } from "./types.ts";

/** Gives the node that showed before, if it was another. */
export function saveNode(db: Db, node: Node): Node | undefined {
  const row = checkedNodeRow(node), previous = findNode(db, row.id);
  nodeVersions.put(db, row, SAVED);
  return isDeepStrictEqual(previous, toNode(row)) ? undefined : previous;
}

/** Gives the edge that showed before, if it was another. */
export function saveEdge(db: Db, edge: Edge): Edge | undefined {
  const row = checkedEdgeRow(edge);
  requireNode(db, row.source);
  requireNode(db, row.target);
  const sql = `SELECT ${EDGE_COLUMNS} FROM edges WHERE source = ? AND target = ? AND relationship = ?`;
  const [previous] = db.all<EdgeRow>(sql, row.source, row.target, row.relationship).map(toEdge);
  edgeVersions.put(db, row, SAVED);
  return isDeepStrictEqual(previous, toEdge(row)) ? undefined : previous;
}

/** Gives the note's id. A call that is repeated, as after a timeout, adds nothing. */
export function saveNote(db: Db, entity: string, text: string): number {
  if (typeof text !== "string" || !text) throw new ToolError("invalid_input", `"note" must be some text`);
  requireNode(db, entity);
  const note = toJson("note", text);
  const known = db.value<number>("SELECT num FROM notes WHERE entity = ? AND note = ?", entity, note);
  if (known) return known;
  const now = new Date().toISOString();
  const { lastInsertRowid } = db.run(
    "INSERT INTO notes (entity, created_at, note) VALUES (?, ?, ?)",
    entity,
    now,
    note,
  );
  index(db, "note", lastInsertRowid, noteEntry({ num: lastInsertRowid, entity, note }));
  return lastInsertRowid;
}

/** Takes the saved edges and notes along, also those of a scanned symbol that is gone. */
export function deleteNode(db: Db, id: string): { node: boolean; edges: Edge[]; notes: number } {
  const origin = nodeVersions.shownOrigin(db, { id: checkName("id", id) });
  refuseScanned(`the node ${quote(id)}`, origin);
  nodeVersions.drop(db, { id }, SAVED);
  // A scanned version has taken its place, so the edges and notes still have their node.
  if (nodeVersions.shownOrigin(db, { id }) !== undefined) return { node: true, edges: [], notes: 0 };
  const edges = db.all<EdgeRow>(
    `SELECT ${EDGE_COLUMNS} FROM edges WHERE (source = ?1 OR target = ?1) AND +origin = ?2`,
    id,
    SAVED,
  );
  for (const edge of edges) edgeVersions.drop(db, edge, SAVED);
  const notes = db.column<number>("SELECT num FROM notes WHERE entity = ?", id);
  for (const num of notes) deleteNote(db, num);
  return { node: origin === SAVED, edges: edges.map(toEdge), notes: notes.length };
}

export function deleteEdge(db: Db, key: EdgeKey): boolean {
  const row = checkedEdgeRow(key);
  const origin = edgeVersions.shownOrigin(db, row);
  refuseScanned("that edge", origin);
  edgeVersions.drop(db, row, SAVED);
  return origin === SAVED;
}

export function deleteNote(db: Db, noteId: number): boolean {
  unindex(db, "note", noteId);
  return db.run("DELETE FROM notes WHERE num = ?", noteId).changes > 0;
}

/** The graph would disagree with the code until that file next changed. */
function refuseScanned(what: string, origin: string | undefined): void {
  if (origin === undefined || origin === SAVED) return;
  throw new ToolError("invalid_input", `Cannot delete ${what}: it was scanned from ${quote(origin)}`, {
    hint: "Change that file, or exclude it from the scan",
  });
}
