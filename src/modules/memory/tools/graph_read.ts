import * as z from "zod";
import { defineTool } from "../../../core/module.ts";
import { pagingInput } from "../../../core/paging_input.ts";
import { needsTypes } from "../../code/fresh_graph.ts";
import { directionInput, relationshipInput as relationship } from "./inputs.ts";
import { onGraph } from "./on_graph.ts";

export const lookUp = defineTool({
  name: "patterns_query",
  description: "With nodeId: that node, its edges and its notes. Otherwise with relationship: those edges. " +
    "Otherwise the nodes. `type` keeps nodes of that type, or edges that touch one.",
  effect: "read",
  whole: true,
  input: z.strictObject({
    nodeId: z.string().optional(),
    type: z.string().optional(),
    relationship,
    ...pagingInput(100),
  }),
  run(args, call) {
    const typed = (args.nodeId ?? args.relationship) !== undefined && needsTypes(args.relationship);
    return onGraph(call, { typed }, (graph) => graph.lookUp({ ...args, budget: call.budget }));
  },
});

export const neighbors = defineTool({
  name: "patterns_neighbors",
  description: "List the nodes one edge away from a node.",
  effect: "read",
  whole: true,
  input: z.strictObject({
    id: z.string(),
    direction: directionInput.default("both"),
    relationship,
    ...pagingInput(100),
  }),
  run: ({ id, ...way }, call) =>
    onGraph(
      call,
      { typed: needsTypes(way.relationship) },
      (graph) => graph.neighbors(id, { ...way, budget: call.budget }),
    ),
});

export const traverse = defineTool({
  name: "patterns_traverse",
  description: "List the nodes within maxDepth edges of a start, itself included, and the edges followed.",
  effect: "read",
  whole: true,
  input: z.strictObject({
    startId: z.string(),
    direction: directionInput.default("outgoing"),
    relationship,
    maxDepth: z.int().min(0).default(10),
    mode: z.enum(["bfs", "dfs"]).default("bfs").describe("The order of the nodes"),
    ...pagingInput(100),
  }),
  run: ({ startId, ...way }, call) =>
    onGraph(
      call,
      { typed: needsTypes(way.relationship) },
      (graph) => graph.traverse(startId, { ...way, budget: call.budget }),
    ),
});

export const shortestPath = defineTool({
  name: "patterns_shortest_path",
  description: "Find a path with the fewest edges between two nodes. `length` is -1 if there is none.",
  effect: "read",
  paged: ["nodes", "edges"],
  input: z.strictObject({
    fromId: z.string(),
    toId: z.string(),
    direction: directionInput.default("both"),
    relationship,
    offset: pagingInput(1).offset,
  }),
  run: ({ fromId, toId, offset, ...way }, call) =>
    onGraph(call, { typed: needsTypes(way.relationship) }, async (graph) => {
      const { nodes, edges, ...rest } = await graph.shortestPath(fromId, toId, way);
      return { nodes: nodes.slice(offset), edges: edges.slice(offset), ...rest };
    }),
});
