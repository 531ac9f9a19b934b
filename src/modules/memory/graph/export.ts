import type { Cut, Paging } from "../../../core/paging.ts";
import type { Db } from "../../../store/db.ts";
import { pagingOf } from "../../../store/pages.ts";
import { toDot, toMermaid } from "./drawings.ts";
import { pageOfGraph } from "./graph_page.ts";
import { findNode } from "./rows.ts";
import { selectIds, type Selection } from "./select.ts";
import type { Graph } from "./types.ts";

export interface ExportOptions extends Selection, Partial<Paging> {
  format: "dot" | "json" | "mermaid";
  /** By default JSON has metadata, and a drawing has none. */
  includeMetadata?: boolean;
}

interface Counts extends Cut {
  format: string;
  count: number;
  total: number;
  notes?: string[];
}

/** What Mermaid draws unless it is configured otherwise. */
const MERMAID_LIMITS = { edges: 500, characters: 50_000 };

/** The selected nodes, and the edges among them. */
export function exportGraph(db: Db, options: ExportOptions): Counts & (Graph | { output: string }) {
  const { format, relationship, includeMetadata = format === "json" } = options;
  const trim = <Item extends object>(item: Item) => includeMetadata ? item : { ...item, metadata: undefined };
  const ids = selectIds(db, options);
  const { nodes, edges, ...cut } = pageOfGraph(db, ids, pagingOf(options), { relationship, trim });
  if (format === "json") return { format, nodes, edges, ...cut };
  // A drawing stands alone, so it repeats the nodes of earlier pages that its edges lead to.
  const earlier = new Set(edges.flatMap(({ from, to }) => [from, to])).difference(
    new Set(nodes.map(({ id }) => id)),
  );
  const drawn = { nodes: [...nodes, ...[...earlier].map((id) => trim(findNode(db, id)!))], edges };
  if (format === "dot") return { format, output: toDot(drawn), ...cut };
  const output = toMermaid(drawn);
  if (edges.length <= MERMAID_LIMITS.edges && output.length <= MERMAID_LIMITS.characters) {
    return { format, output, ...cut };
  }
  return { format, output, ...cut, notes: ["This is more than Mermaid draws by default. Select less, or use dot"] };
}
