import type { Cut, Paging } from "../../../core/paging.ts";
import type { Db } from "../../../store/db.ts";
import { fill } from "../../../store/pages.ts";
import { findNode, toEdge } from "./rows.ts";
import type { Edge, Graph, Node } from "./types.ts";
import { stepsFrom } from "./walk.ts";

/** `count` and `total` are of nodes. */
export interface GraphPage extends Graph, Cut {
  count: number;
  total: number;
}

interface Options {
  relationship?: string;
  keep?(edge: Edge): boolean;
  trim?<Item extends Node | Edge>(item: Item): Item;
}

/**
 * One page of the nodes `ids`, and of the edges among them. An edge comes with the later of its ends, so it comes once
 * and names no node that is yet to come.
 */
export function pageOfGraph(db: Db, ids: string[], paging: Paging, options: Options): GraphPage {
  const { relationship, keep = () => true, trim = (item) => item } = options;
  const places = new Map(ids.slice(0, paging.offset + paging.limit).map((id, place) => [id, place]));
  const { results, ...cut } = fill(ids.slice(paging.offset), paging, (id) => ({
    node: trim(findNode(db, id)!),
    edges: stepsFrom(db, id, { relationship })
      .filter(({ next }) => (places.get(next) ?? Infinity) <= places.get(id)!)
      .map(({ edge }) => trim(toEdge(edge)))
      .filter(keep),
  }));
  return {
    nodes: results.map(({ node }) => node),
    edges: results.flatMap(({ edges }) => edges),
    total: ids.length,
    ...cut,
  };
}
