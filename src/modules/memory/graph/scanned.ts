import type { Store } from "../../../store/store.ts";
import { checkName } from "../../../store/values.ts";
import { edgeVersions, nodeVersions } from "./origins.ts";
import type { Graph, Metadata } from "./types.ts";

/**
 * The part of the graph that comes from source files, as `ctx.patterns.scanned`.
 *
 * - Nothing that someone saved is ever touched. Saved notes and edges outlast a symbol, and show again when it is back.
 * - An edge may name nodes that are not written yet. It shows while both ends exist.
 * - Any number of files may give the same node or edge, such as a package. It lasts until the last of them drops it.
 * - Search is kept current. No event is emitted.
 *
 * Each call is one transaction, or joins the one around it. So a file's rows can commit with its hash, and several
 * files together, which is quicker:
 *
 * ```ts
 * ctx.patterns.store.writeDerived((db) => {
 *   ctx.patterns.scanned.replaceFile("a.ts", { nodes, edges });
 *   db.run("UPDATE code_files SET hash = ? WHERE id = ?", hash, "a.ts");
 * });
 * ```
 *
 * To read with SQL, use the table `nodes` and the view `live_edges` (see store/schema.ts). Write them only from here.
 */
export class Scanned {
  constructor(private store: Store) {}

  /** Makes these all that `file` gives. Only differences are written, and a list that is left out stays as it is. */
  replaceFile(file: string, { nodes, edges }: Partial<Graph>): void {
    checkName("file", file);
    const nodeRows = nodes?.map(({ id, type, name, metadata }) => ({ id, type, name, metadata: json(metadata) }));
    const edgeRows = edges?.map((
      { from, to, relationship, metadata },
    ) => ({ source: from, target: to, relationship, metadata: json(metadata) }));
    this.store.writeDerived((db) => {
      if (nodeRows) nodeVersions.replace(db, file, nodeRows);
      if (edgeRows) edgeVersions.replace(db, file, edgeRows);
    });
  }

  removeFile(file: string): void {
    this.replaceFile(file, { nodes: [], edges: [] });
  }
}

function json(metadata: Metadata | undefined): string | null {
  return metadata ? JSON.stringify(metadata) : null;
}
