import * as z from "zod";
import { defineTool } from "../../../../core/module.ts";
import { pagingInput } from "../../../../core/paging.ts";
import { directionInput, type PatternsContext } from "../inputs.ts";

const relationship = z.string().optional();

export const query = defineTool({
  name: "patterns_query",
  description: "With nodeId: that node, its edges and its notes. Otherwise with relationship: those edges. " +
    "Otherwise the nodes. `type` keeps nodes of that type, or edges that touch one.",
  effect: "read",
  input: z.strictObject({
    nodeId: z.string().optional(),
    type: z.string().optional(),
    relationship,
    ...pagingInput(100),
  }),
  run: (args, { patterns }: PatternsContext) => patterns.query(args),
});

export const neighbors = defineTool({
  name: "patterns_neighbors",
  description: "List the nodes one edge away from a node.",
  effect: "read",
  input: z.strictObject({
    id: z.string(),
    direction: directionInput.default("both"),
    relationship,
    ...pagingInput(100),
  }),
  run: ({ id, ...options }, { patterns }: PatternsContext) => patterns.neighbors(id, options),
});

export const traverse = defineTool({
  name: "patterns_traverse",
  description: "List the nodes within maxDepth edges of a start, itself included, and the edges followed.",
  effect: "read",
  input: z.strictObject({
    startId: z.string(),
    direction: directionInput.default("outgoing"),
    relationship,
    maxDepth: z.int().min(0).default(10),
    mode: z.enum(["bfs", "dfs"]).default("bfs"),
    ...pagingInput(100),
  }),
  run: ({ startId, ...options }, { patterns }: PatternsContext) => patterns.traverse(startId, options),
});

export const shortestPath = defineTool({
  name: "patterns_shortest_path",
  description: "Find a path with the fewest edges between two nodes. `length` is -1 if there is none.",
  effect: "read",
  input: z.strictObject({
    fromId: z.string(),
    toId: z.string(),
    direction: directionInput.default("both"),
    relationship,
  }),
  run: ({ fromId, toId, ...way }, { patterns }: PatternsContext) => patterns.shortestPath(fromId, toId, way),
});
