// Walks the graph through its indexes, so that a walk costs what it visits.
import { invalid } from "../../../core/errors.ts";
import type { Db } from "../../../store/db.ts";
import { EDGE_COLUMNS, type EdgeRow, findNode, requireNode, toEdge } from "./rows.ts";
import { DIRECTIONS, type Graph, type Way } from "./types.ts";
import { whyNone } from "./why_none.ts";

export interface Step {
  edge: EdgeRow;
  /** The node at the edge's other end. */
  next: string;
}

const stepsSql = (here: string, there: string) =>
  `SELECT ${EDGE_COLUMNS} FROM edges WHERE ${here} = ?1 AND (?2 IS NULL OR relationship = ?2)
    AND EXISTS (SELECT 1 FROM nodes WHERE id = ${there}) ORDER BY ${there}, relationship`;
const OUTGOING = stepsSql("source", "target");
const INCOMING = stepsSql("target", "source");
const REVERSE = { outgoing: "incoming", incoming: "outgoing", both: "both" } as const;

export function stepsFrom(db: Db, id: string, { direction = "both", relationship }: Way): Step[] {
  if (!DIRECTIONS.includes(direction)) {
    throw invalid(`"direction" must be one of ${DIRECTIONS.join(", ")}`);
  }
  const edges = (sql: string) => db.all<EdgeRow>(sql, id, relationship ?? null);
  const out = direction === "incoming" ? [] : edges(OUTGOING).map((edge) => ({ edge, next: edge.target }));
  const back = direction === "outgoing" ? [] : edges(INCOMING).map((edge) => ({ edge, next: edge.source }));
  // A loop is among both.
  return out.concat(direction === "both" ? back.filter(({ next }) => next !== id) : back);
}

/** Each node's distance from `start`, nearest first. `onSteps` hears of the steps from each one short of the limit. */
export function reach(
  db: Db,
  start: string,
  way: Way,
  maxDepth: number,
  onSteps?: (id: string, steps: Step[]) => void,
): Map<string, number> {
  requireNode(db, start);
  const distances = new Map([[start, 0]]);
  // A Map's loop also meets what is added meanwhile, so it is its own queue.
  for (const [id, distance] of distances) {
    if (distance >= maxDepth) break;
    const steps = stepsFrom(db, id, way);
    onSteps?.(id, steps);
    for (const { next } of steps) if (!distances.has(next)) distances.set(next, distance + 1);
  }
  return distances;
}

/** One end of a search for a path. `trail` holds, for each node found, the step back towards that end. */
interface Side {
  way: Way;
  frontier: string[];
  trail: Map<string, Step | undefined>;
}

/** Searches from both ends, widening the smaller side by one level at a time. */
export function shortestPath(db: Db, from: string, to: string, way: Way): Graph & { length: number } {
  const side = (id: string, way: Way): Side => ({ way, frontier: [id], trail: new Map([[id, undefined]]) });
  const ahead = side(requireNode(db, from).id, way);
  const behind = side(requireNode(db, to).id, { ...way, direction: REVERSE[way.direction ?? "both"] });
  let meeting = from === to ? from : undefined;
  while (meeting === undefined && ahead.frontier.length && behind.frontier.length) {
    meeting = ahead.frontier.length <= behind.frontier.length ? widen(db, ahead, behind) : widen(db, behind, ahead);
  }
  if (meeting === undefined) return { nodes: [], edges: [], length: -1, ...whyNone(db, way) };
  const [before, after] = [stepsBack(ahead, meeting).reverse(), stepsBack(behind, meeting)];
  const ids = [...before.map(({ next }) => next), meeting, ...after.map(({ next }) => next)];
  const edges = [...before, ...after].map(({ edge }) => toEdge(edge));
  return { nodes: ids.map((id) => findNode(db, id)!), edges, length: edges.length };
}

/** Gives the node where the sides meet, if they now do. */
function widen(db: Db, side: Side, other: Side): string | undefined {
  for (const id of side.frontier.splice(0)) {
    for (const { edge, next } of stepsFrom(db, id, side.way)) {
      if (side.trail.has(next)) continue;
      side.trail.set(next, { edge, next: id });
      if (other.trail.has(next)) return next;
      side.frontier.push(next);
    }
  }
}

function stepsBack({ trail }: Side, id: string): Step[] {
  const steps = [];
  for (let step = trail.get(id); step; step = trail.get(step.next)) steps.push(step);
  return steps;
}
