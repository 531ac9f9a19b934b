import type { Db } from "../../../store/db.ts";
import { beside, fill, type PageRequest, pagingOf } from "../../../store/pages.ts";
import { depthOf, type Links, loopThrough, stronglyConnected } from "./cycles.ts";

export interface GraphStats {
  totalNodes: number;
  totalEdges: number;
  nodesByType: Record<string, number>;
  edgesByRelationship: Record<string, number>;
  /** Over the nodes that have a complexity. */
  avgComplexity: number;
  maxComplexity: { id: string; value: number } | null;
  mostConnected: { id: string; degree: number }[];
  hotspots: { id: string; score: number; complexity: number; degree: number }[];
  /** The most imports that lie between two nodes, going by the shortest way. */
  maxDepth: number;
  /** One loop from each group of nodes that import each other, largest group first. Each id imports the next. */
  cycles: string[][];
  totalCycles: number;
  /** What was cut. */
  notes?: string[];
}

const MOST_KINDS = 100;
const LONGEST_LOOP = 50;

/** `limit` is the length of each ranking. */
export function graphStats(db: Db, { limit = 10, budget }: Partial<PageRequest> = {}): GraphStats {
  const notes: string[] = [];
  const [totalNodes, nodesByType] = countBy(db, "nodes", "type", notes);
  const [totalEdges, edgesByRelationship] = countBy(db, "live_edges", "relationship", notes);
  const counts = { totalNodes, totalEdges, nodesByType, edgesByRelationship, ...rankings(db, limit) };
  const cycles = imports(db, beside(counts, pagingOf({ limit, budget })), notes);
  return { ...counts, ...cycles, ...notes.length ? { notes } : {} };
}

function countBy(db: Db, table: string, column: string, notes: string[]): [number, Record<string, number>] {
  const rows = db.all<{ kind: string; count: number }>(
    `SELECT ${column} AS kind, count(*) AS count FROM ${table} GROUP BY 1 ORDER BY 2 DESC, 1`,
  );
  if (rows.length > MOST_KINDS) notes.push(`Of ${rows.length} ${column}s, the ${MOST_KINDS} most common are listed`);
  const total = rows.reduce((sum, { count }) => sum + count, 0);
  return [total, Object.fromEntries(rows.slice(0, MOST_KINDS).map(({ kind, count }) => [kind, count]))];
}

function rankings(
  db: Db,
  limit: number,
): Pick<GraphStats, `${"avg" | "max"}Complexity` | "mostConnected" | "hotspots"> {
  const edgesAt = (here: string, there: string) =>
    `(SELECT count(*) FROM edges WHERE ${here} = node.id AND EXISTS (SELECT 1 FROM nodes WHERE id = ${there}))`;
  const nodes = db.all<{ id: string; degree: number; complexity: number | null }>(
    `SELECT id, ${edgesAt("source", "target")} + ${edgesAt("target", "source")} AS degree,
      iif(json_type(metadata, '$.complexity') IN ('integer', 'real'), (metadata ->> 'complexity') * 1.0) AS complexity
      FROM nodes AS node ORDER BY id`,
  );
  const measured = nodes.flatMap(({ id, degree, complexity }) =>
    complexity === null ? [] : [{ id, score: complexity * (degree + 1), complexity, degree }]
  );
  const top = <Item>(items: Item[], by: (item: Item) => number) =>
    items.filter((item) => by(item) > 0).sort((a, b) => by(b) - by(a)).slice(0, limit);
  const [hardest = measured[0]] = top(measured, ({ complexity }) => complexity);
  const mean = measured.reduce((sum, { complexity }) => sum + complexity, 0) / (measured.length || 1);
  return {
    avgComplexity: Math.round(mean * 100) / 100,
    maxComplexity: hardest ? { id: hardest.id, value: hardest.complexity } : null,
    mostConnected: top(nodes, ({ degree }) => degree).map(({ id, degree }) => ({ id, degree })),
    hotspots: top(measured, ({ score }) => score),
  };
}

function imports(
  db: Db,
  paging: PageRequest,
  notes: string[],
): Pick<GraphStats, "maxDepth" | "cycles" | "totalCycles"> {
  const edges = db.all<{ source: string; target: string }>(
    "SELECT source, target FROM live_edges WHERE relationship = 'imports' ORDER BY source, target",
  );
  const ids = [...new Set(edges.flatMap(({ source, target }) => [source, target]))];
  const numbers = new Map(ids.map((id, number) => [id, number]));
  const links: Links = ids.map(() => []);
  for (const { source, target } of edges) links[numbers.get(source)!].push(numbers.get(target)!);

  const groups = stronglyConnected(links);
  const { depth, exact } = depthOf(links, groups);
  if (!exact) notes.push("The imports are too tangled to search in full, so the depth is at least maxDepth");
  const tangles = groups.filter(([node, other]) => other !== undefined || links[node].includes(node));
  const { results } = fill(tangles.sort((a, b) => b.length - a.length), paging, (group) => {
    const loop = loopThrough(links, group[0], group).map((node) => ids[node]), remarks = [];
    if (loop.length > LONGEST_LOOP) remarks.push(`is cut to ${LONGEST_LOOP} of its ${loop.length} nodes`);
    if (group.length > loop.length) remarks.push(`is one loop of ${group.length} entangled nodes`);
    return { loop: loop.slice(0, LONGEST_LOOP), remarks };
  });
  if (tangles.length > results.length) {
    notes.push(`Of ${tangles.length} cycles, the ${results.length} largest are listed. Raise limit`);
  }
  notes.push(...results.flatMap(({ remarks }, at) => remarks.map((remark) => `cycles[${at}] ${remark}`)));
  return { maxDepth: depth, cycles: results.map(({ loop }) => loop), totalCycles: tangles.length };
}
