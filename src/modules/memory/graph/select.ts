import { invalid } from "../../../core/errors.ts";
import { quote } from "../../../core/json.ts";
import type { Db } from "../../../store/db.ts";
import { findSymbolId } from "../../code/for_graph.ts";
import { findNode, requireNode } from "./rows.ts";
import { isScanned } from "./scanned.ts";
import type { Direction } from "./types.ts";
import { reach } from "./walk.ts";

const MOST_LISTED = 20;

export interface Selection {
  type?: string;
  near?: { node: string; maxDepth?: number; direction?: Direction };
  /** Limits the edges that `near` follows or, without `near`, keeps the nodes that have such an edge either way. */
  relationship?: string;
}

/** The ids of the selected nodes: nearest first with `near`, and otherwise in order. */
export function selectIds(db: Db, { type, near, relationship }: Selection): string[] {
  if (near) {
    const ids = [
      ...reach(db, idOf(db, near.node), { direction: near.direction, relationship }, near.maxDepth ?? 3).keys(),
    ];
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

/** The node that an id, a name or `file:line` stands for. */
function idOf(db: Db, given: string): string {
  if (findNode(db, given)) return given;
  const named = db.column(`SELECT id FROM nodes WHERE name = ? ORDER BY id LIMIT ${MOST_LISTED + 1}`, given);
  if (named.length > 1) {
    const listed = named.slice(0, MOST_LISTED).map((id) => quote(id)).join(", ");
    const more = named.length > MOST_LISTED ? " and more" : "";
    throw invalid(`The name ${quote(given)} is ambiguous: ${listed}${more}`, "Pass one of the ids, or file:line");
  }
  return named[0] ?? (isScanned(db) ? findSymbolId(db, given) : requireNode(db, given).id);
}
