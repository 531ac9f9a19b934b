import type { Cut, Paging } from "../../core/paging.ts";
import type { Db } from "../store/db.ts";
import { fill, pagingOf } from "../store/pages.ts";
import { findNode, toEdge } from "./rows.ts";
import type { Edge, Graph, Way } from "./types.ts";
import { reach, stepsFrom } from "./walk.ts";

export interface TraverseOptions extends Way, Partial<Paging> {
  maxDepth?: number;
  /** The order of the nodes. Both modes reach the same ones. */
  mode?: "bfs" | "dfs";
}

export interface Traversal extends Graph, Cut {
  /** The distance of the furthest node. */
  depth: number;
  count: number;
  total: number;
}

/** Pages by node. An edge comes with the later of its ends, so it comes once and names no node that is yet to come. */
export function traverse(db: Db, start: string, options: TraverseOptions): Traversal {
  const { direction = "outgoing", relationship, maxDepth = 10, mode = "bfs" } = options;
  const followed = new Map<string, string[]>();
  const distances = reach(db, start, { direction, relationship }, maxDepth, (id, steps) => {
    followed.set(id, mode === "dfs" ? steps.map(({ next }) => next) : []);
  });
  const order = mode === "dfs" ? depthFirst(start, followed) : [...distances.keys()];
  const places = new Map(order.map((id, place) => [id, place]));
  const wasFollowed = ({ from, to }: Edge) =>
    (direction !== "incoming" && followed.has(from)) || (direction !== "outgoing" && followed.has(to));

  const paging = pagingOf(options);
  const { results, ...cut } = fill(order.slice(paging.offset), paging, (id) => ({
    node: findNode(db, id)!,
    edges: stepsFrom(db, id, { relationship })
      .filter(({ next }) => (places.get(next) ?? Infinity) <= places.get(id)!)
      .map(({ edge }) => toEdge(edge))
      .filter(wasFollowed),
  }));
  return {
    nodes: results.map(({ node }) => node),
    edges: results.flatMap(({ edges }) => edges),
    depth: [...distances.values()].at(-1)!,
    total: order.length,
    ...cut,
  };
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
