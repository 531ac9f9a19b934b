// What a plug-in that depends on a memory module sees as `ctx.<name>`. Every method is synchronous.
import { invalid } from "../../core/errors.ts";
import type { StoreContext } from "./graph/store.ts";
import type { Edge, Metadata, Node, Way } from "./graph/types.ts";
import * as memory from "./service.ts";

type Method = (ctx: StoreContext, ...args: never[]) => unknown;

const METHODS = {
  recall: { set: memory.saveMemory, get: memory.getMemory, delete: memory.deleteMemory, query: memory.listMemories },
  patterns: {
    addNode: (ctx, id: Node | string, type: string, name: string, metadata?: Metadata) =>
      memory.addNode(ctx, typeof id === "object" ? id : { id, type, name, metadata }),
    addEdge: (ctx, from: Edge | string, to: string, relationship: string, metadata?: Metadata) =>
      memory.addEdge(ctx, typeof from === "object" ? from : { from, to, relationship, metadata }),
    addNote: memory.addNote,
    deleteNode: memory.deleteNode,
    deleteEdge: memory.deleteEdge,
    deleteNote: memory.deleteNote,
    getNode: memory.getNode,
    query: memory.lookUp,
    neighbors: (ctx, id: string, way?: Way) => memory.neighbors(ctx, id, checked(way)),
    traverse: (ctx, id: string, way?: Way) => memory.traverse(ctx, id, checked(way)),
    shortestPath: (ctx, from: string, to: string, way?: Way) => memory.shortestPath(ctx, from, to, checked(way)),
  },
  beacon: { search: memory.search, reindex: memory.reindex },
  query: { find: memory.findNodes },
  export: { graph: memory.exportGraph },
  diff: {
    snapshot: memory.takeSnapshot,
    deleteSnapshot: memory.deleteSnapshot,
    diff: memory.diffSince,
    snapshots: memory.listSnapshots,
  },
  stats: { compute: memory.graphStats },
} satisfies Record<string, Record<string, Method>>;

export type ApiName = keyof typeof METHODS;

export function apiFor(name: ApiName, ctx: StoreContext): object {
  return Object.fromEntries(
    Object.entries<Method>(METHODS[name]).map(([key, method]) => [key, method.bind(null, ctx)]),
  );
}

/** `neighbors(id, "incoming")` would otherwise go both ways. */
function checked(options: Way = {}): Way {
  if (typeof options === "object") return options;
  throw invalid(`The options must be an object, such as {direction: "incoming"}`);
}
