import * as z from "zod";
import { invalid } from "../../../core/errors.ts";
import { defineTool } from "../../../core/module.ts";
import { objectInput } from "./inputs.ts";
import { onGraph } from "./on_graph.ts";

const metadata = objectInput.optional().describe("Any fields");
const edgeKey = {
  from: z.string().describe("A node's id"),
  to: z.string().describe("A node's id"),
  relationship: z.string().describe("The edge's kind, such as depends_on"),
};

export const addNode = defineTool({
  name: "patterns_add_node",
  description: "Add a node to the graph, or replace the one with this id. Its edges and notes stay.",
  effect: "destroy",
  input: z.strictObject({
    id: z.string(),
    type: z.string().describe("Any word, such as service"),
    name: z.string(),
    metadata,
  }),
  run: (node, call) =>
    onGraph(call, { typed: false }, async (graph) => ({ ok: true, previous: await graph.addNode(node) })),
});

export const addEdge = defineTool({
  name: "patterns_add_edge",
  description: "Link two existing nodes by id. Adding the same edge again replaces its metadata.",
  effect: "destroy",
  input: z.strictObject({ ...edgeKey, metadata }),
  run: (edge, call) =>
    onGraph(call, { typed: false }, async (graph) => ({ ok: true, previous: await graph.addEdge(edge) })),
});

export const addNote = defineTool({
  name: "patterns_add_note",
  description: "Attach a note to a node. Notes on code survive rescans.",
  effect: "write",
  input: z.strictObject({ entity: z.string().describe("The node's id"), note: z.string() }),
  run: ({ entity, note }, call) =>
    onGraph(call, { typed: false }, async (graph) => ({ ok: true, noteId: await graph.addNote(entity, note) })),
});

export const deleteFromGraph = defineTool({
  name: "patterns_delete",
  description:
    "Delete one of: a node with its edges and notes (id), an edge (from, to, relationship), a note (noteId).",
  effect: "destroy",
  input: z.strictObject({
    id: z.string(),
    ...edgeKey,
    noteId: z.int(),
  }).partial(),
  run: (args, call) =>
    onGraph(call, { typed: args.from !== undefined }, async (graph) => {
      const { id, from, to, relationship, noteId } = args;
      const given = Object.keys(args).length;
      if (given === 1 && id !== undefined) return graph.deleteNode(id);
      if (given === 1 && noteId !== undefined) return { deleted: await graph.deleteNote(noteId) };
      if (given === 3 && from && to && relationship) {
        return { deleted: await graph.deleteEdge({ from, to, relationship }) };
      }
      throw invalid(
        "The arguments do not name exactly one node, edge or note",
        "Give id alone, or noteId alone, or all of from, to and relationship",
      );
    }),
});
