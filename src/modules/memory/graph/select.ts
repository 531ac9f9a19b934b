import type { Db } from "../../../store/db.ts";
import type { Direction } from "./types.ts";
import { reach } from "./walk.ts";

export interface Selection {
  type?: string;
  near?: { node: string; maxDepth?: number; direction?: Direction };
  /** Limits the edges that `near` follows or, without `near`, keeps the nodes that have such an edge either way. */
  relationship?: string;
}

/** The ids of the selected nodes: nearest first with `near`, and otherwise in order. */
export function selectIds(db: Db, { type, near, relationship }: Selection): string[] {
  if (near) {
    const ids = [...reach(db, near.node, { direction: near.direction, relationship }, near.maxDepth ?? 3).keys()];
    return type === undefined ? ids : ids.filter((id) => db.value("SELECT type FROM nodes WHERE id = ?", id) === type);
  }
  const linked = (end: string) => `EXISTS (SELECT 1 FROM live_edges WHERE ${end} = node.id AND relationship = ?2)`;
  return db.column(
    `SELECT id FROM nodes AS node WHERE ${type === undefined ? "?1 IS NULL" : "type = ?1"}
      AND (?2 IS NULL OR ${linked("source")} OR ${linked("target")}) ORDER BY id`,
    type ?? null,
    relationship ?? null,
  );
}
