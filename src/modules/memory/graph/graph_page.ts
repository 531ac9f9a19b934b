import { type Cut, cut } from "../../../core/paging.ts";
import type { Db } from "../../../store/db.ts";
import { type PageRequest, roomFor } from "../../../store/pages.ts";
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

/** Where one node's edges take several pages, the offset counts those already given in these units. */
const PER_EDGE = 1e9;

/**
 * One page of the nodes `ids`, and of the edges among them. An edge comes with the later of its ends, so it comes once
 * and names no node that is yet to come.
 */
export function pageOfGraph(db: Db, ids: string[], paging: PageRequest, options: Options): GraphPage {
  const { relationship, keep = () => true, trim = (item) => item } = options;
  const first = paging.offset % PER_EDGE, end = Math.min(first + paging.limit, ids.length);
  const places = new Map(ids.slice(0, end).map((id, place) => [id, place]));
  const nodes: Node[] = [], edges: Edge[] = [], fits = roomFor(paging);
  const page = (cut: Cut) => ({ nodes, edges, total: ids.length, count: nodes.length, ...cut });
  for (let place = first; place < end; place++) {
    const given = place === first ? Math.floor(paging.offset / PER_EDGE) : 0;
    const node = given ? [] : [trim(findNode(db, ids[place])!)];
    const own = stepsFrom(db, ids[place], { relationship })
      .filter(({ next }) => (places.get(next) ?? Infinity) <= place)
      .map(({ edge }) => trim(toEdge(edge))).filter(keep).slice(given);
    const surplus = [...node, ...own].findIndex((item) => !fits(item));
    if (surplus >= 0 && place > first) return page({ truncated: true, nextOffset: place });
    const kept = surplus < 0 ? own.length : Math.max(1, surplus - node.length);
    nodes.push(...node);
    for (const edge of own.slice(0, kept)) edges.push(edge);
    if (kept < own.length) return page({ truncated: true, nextOffset: place + (given + kept) * PER_EDGE });
  }
  return page(cut(0, end, end < ids.length));
}
