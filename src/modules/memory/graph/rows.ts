// Nodes and edges as the store holds them.
import { invalid, ToolError } from "../../../core/errors.ts";
import { isRecord, quote } from "../../../core/json.ts";
import { didYouMean } from "../../../core/near.ts";
import type { Db } from "../../../store/db.ts";
import { checkName, toJson } from "../../../store/values.ts";
import type { Edge, Metadata, Node } from "./types.ts";

export type NodeRow = { id: string; type: string; name: string; metadata: string | null };
export type EdgeRow = { source: string; target: string; relationship: string; metadata: string | null };

export const NODE_COLUMNS = "id, type, name, metadata";
export const EDGE_COLUMNS = "source, target, relationship, metadata";

export function toNode({ id, type, name, metadata }: NodeRow): Node {
  return metadata ? { id, type, name, metadata: JSON.parse(metadata) } : { id, type, name };
}

export function toEdge({ source: from, target: to, relationship, metadata }: EdgeRow): Edge {
  return metadata ? { from, to, relationship, metadata: JSON.parse(metadata) } : { from, to, relationship };
}

export function checkedNodeRow({ id, type, name, metadata }: Node): NodeRow {
  return {
    id: checkName("id", id),
    type: checkName("type", type),
    name: checkName("name", name, { mayBeEmpty: true }),
    metadata: checkedMetadata(metadata),
  };
}

export function checkedEdgeRow({ from, to, relationship, metadata }: Edge): EdgeRow {
  return {
    source: checkName("from", from),
    target: checkName("to", to),
    relationship: checkName("relationship", relationship),
    metadata: checkedMetadata(metadata),
  };
}

export function findNode(db: Db, id: string): Node | undefined {
  const row = db.get<NodeRow>(`SELECT ${NODE_COLUMNS} FROM nodes WHERE id = ?`, checkName("id", id));
  return row && toNode(row);
}

export function requireNode(db: Db, id: string): Node {
  const node = findNode(db, id);
  if (node) return node;
  // A caller who knows a symbol's name seldom knows its whole id.
  const alike = db.column("SELECT id FROM nodes WHERE name = ?1 COLLATE NOCASE OR id = ?1 COLLATE NOCASE LIMIT 5", id);
  const hint = didYouMean(id, alike, "Find its id with beacon_search or query_find, or add it");
  throw new ToolError("not_found", `The graph has no node with the id ${quote(id)}`, { hint });
}

function checkedMetadata(metadata: Metadata | undefined): string | null {
  if (metadata === undefined) return null;
  if (!isRecord(metadata)) throw invalid(`"metadata" must be an object`);
  return toJson("metadata", metadata);
}
