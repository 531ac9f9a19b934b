import type { Db } from "../../../store/db.ts";
import { type PageRequest, pagingOf } from "../../../store/pages.ts";
import { type GraphPage, pageOfGraph } from "./graph_page.ts";
import type { Edge, Way } from "./types.ts";
import { reach } from "./walk.ts";
import { whyNone } from "./why_none.ts";

export interface TraverseOptions extends Way, Partial<PageRequest> {
  maxDepth?: number;
  /** The order of the nodes. Both modes reach the same ones. */
  mode?: "bfs" | "dfs";
}

export interface Traversal extends GraphPage {
  /** The distance of the furthest node. */
  depth: number;
}

export function traverse(db: Db, start: string, options: TraverseOptions): Traversal {
  const { direction = "outgoing", relationship, maxDepth = 10, mode = "bfs" } = options;
  const followed = new Map<string, string[]>();
  const distances = reach(db, start, { direction, relationship }, maxDepth, (id, steps) => {
    followed.set(id, mode === "dfs" ? steps.map(({ next }) => next) : []);
  });
  const order = mode === "dfs" ? depthFirst(start, followed) : [...distances.keys()];
  const wasFollowed = ({ from, to }: Edge) =>
    (direction !== "incoming" && followed.has(from)) || (direction !== "outgoing" && followed.has(to));
  const page = pageOfGraph(db, order, pagingOf(options), { relationship, keep: wasFollowed });
  return { ...page, depth: [...distances.values()].at(-1)!, ...order.length > 1 ? {} : whyNone(db, options) };
}

function depthFirst(start: string, followed: Map<string, string[]>): string[] {
  const seen = new Set<string>();
  for (const stack = [start]; stack.length;) {
    const id = stack.pop()!;
    if (seen.has(id)) continue;
    seen.add(id);
    for (const next of followed.get(id)?.toReversed() ?? []) stack.push(next);
  }
  return [...seen];
}
