import type { Cut } from "../../../core/paging.ts";
import type { Db } from "../../../store/db.ts";
import { type PageRequest, pagingOf, roomFor } from "../../../store/pages.ts";
import { toDot, toMermaid } from "./drawings.ts";
import { pageOfGraph } from "./graph_page.ts";
import { findNode } from "./rows.ts";
import { selectIds, type Selection } from "./select.ts";
import type { Graph, Node } from "./types.ts";
import { whyNone } from "./why_none.ts";

export interface ExportOptions extends Selection, Partial<PageRequest> {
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
  const paging = pagingOf(options), why = ids.length > 1 ? {} : whyNone(db, options);
  if (format === "json") return { format, ...pageOfGraph(db, ids, paging, { relationship, trim }), ...why };
  // A drawing's size is known only once it is drawn.
  for (let budget = paging.budget;; budget *= 0.7) {
    const { nodes, edges, ...cut } = pageOfGraph(db, ids, { ...paging, budget }, { relationship, trim });
    const drawing = draw(format, { nodes, edges }, (id) => trim(findNode(db, id)!));
    const isLeast = budget === Infinity || (nodes.length <= 1 && edges.length <= 1);
    if (isLeast || roomFor(paging)(drawing)) return { format, ...drawing, ...cut, ...why };
  }
}

function draw(
  format: string,
  { nodes, edges }: Graph,
  load: (id: string) => Node,
): { output: string; notes?: string[] } {
  // A drawing stands alone, so it repeats the nodes of earlier pages that its edges lead to.
  const earlier = new Set(edges.flatMap(({ from, to }) => [from, to])).difference(
    new Set(nodes.map(({ id }) => id)),
  );
  const drawn = { nodes: [...nodes, ...[...earlier].map(load)], edges };
  if (format === "dot") return { output: toDot(drawn) };
  const output = toMermaid(drawn);
  if (edges.length <= MERMAID_LIMITS.edges && output.length <= MERMAID_LIMITS.characters) return { output };
  return { output, notes: ["This is more than Mermaid draws by default. Select less, or use dot"] };
}
