import type { Db } from "../../../store/db.ts";
import { checkName } from "../../../store/values.ts";
import { edgeVersions, nodeVersions } from "./origins.ts";
import type { Graph, Metadata } from "./types.ts";

/**
 * Makes these all that a source file gives the graph. Only differences are written, and a list that is left out stays.
 *
 * - Nothing that someone saved is ever touched. Saved notes and edges outlast a symbol, and show again when it is back.
 * - An edge may name nodes that are not written yet. It shows while both ends exist.
 * - Any number of files may give the same node or edge, such as a package. It lasts until the last of them drops it.
 * - Search is kept current. No event is emitted.
 */
export function replaceFile(db: Db, file: string, { nodes, edges }: Partial<Graph>): void {
  checkName("file", file);
  const nodeRows = nodes?.map(({ id, type, name, metadata }) => ({ id, type, name, metadata: json(metadata) }));
  const edgeRows = edges?.map((
    { from, to, relationship, metadata },
  ) => ({ source: from, target: to, relationship, metadata: json(metadata) }));
  if (nodeRows) nodeVersions.replace(db, file, nodeRows);
  if (edgeRows) edgeVersions.replace(db, file, edgeRows);
}

export function isScanned(db: Db): boolean {
  return db.get("SELECT 1 FROM code_folders LIMIT 1") !== undefined;
}

function json(metadata: Metadata | undefined): string | null {
  return metadata ? JSON.stringify(metadata) : null;
}
